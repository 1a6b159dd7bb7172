"""Real servers, killed and starved."""

import gzip
import json
import os
import resource
import shutil
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from game.clubs.outages import JUMP_SECONDS
from retriever_site import health
from retriever_site.start_up import one_line_if_the_database_fails
from tests.hands import command
from tests.processes import RETRIEVER, deployed, run, serving, wait_until
from tests.visitors import Person, Trainee


def keep_clicking(player, is_done=lambda: False):
    with suppress(OSError, HTTPException):
        while not is_done():
            assert player.click().status == 200


@pytest.mark.long
def test_killed_in_play_in_an_import_and_in_a_club_hand_it_loses_nothing_acknowledged(tmp_path):
    command("simulate", "--hands", 300, "--hero", "rock", "--export", tmp_path / "hands.txt")
    with deployed(tmp_path) as (address, server), ThreadPoolExecutor() as pool:
        players, host = [Trainee(address) for _ in range(3)], Person(address)
        club = host.post("/clubs/", name="Club", player="Host", welcome=5000)
        table = club.find(r'href="([^"]*/tables/\d+/)"')
        host.post(
            f"{club.path}bots/", brain="station", count=1, chips=5000, table=table.split("/")[-2]
        )
        host.post(f"{table}sit/", chips=500)
        turn = wait_until(lambda: host.post(f"{table}poll/").find(r'name="turn" value="([\d.]+)'))
        job = host.post(
            host.upload("/import/", "files", (tmp_path / "hands.txt").read_bytes()).path
        )
        clicking = [pool.submit(keep_clicking, player) for player in players]
        wait_until(lambda: min(player.version for player in players) > 3)
        pool.submit(host.post, job.path)
        wait_until(lambda: min(player.version for player in players) > 4)
        os.killpg(server.pid, signal.SIGKILL)
        for each in clicking:
            each.result()
    with deployed(tmp_path) as (address, _):
        for person in (*players, host):
            person.go_to(address)
        assert {player.stored_version() - player.version for player in players} <= {0, 1}
        assert host.post(f"{table}act/", turn=turn, move="call").status == 200
        assert host.work_through(host.get(job.path)).find(r"added</dt><dd><b>(\d+)") == "300"
        assert "300 hands" in host.get("/leaks/").text


@pytest.mark.long
def test_with_postgresql_stopped_there_is_a_clear_page_and_play_goes_on_after(tmp_path, postgres):
    with deployed(tmp_path, DATABASE_URL=postgres.url) as (address, _):
        player = Trainee(address)
        player.click()
        postgres.stop()
        page = player.click()
        assert (page.status, "The database is not answering" in page.text) == (503, True)
        assert player.get("/healthz").status == 503
        postgres.start()
        assert (player.click().status, player.version, player.get("/healthz").status) == (
            200,
            2,
            200,
        )
        assert (
            "pg_dump" in run(*RETRIEVER, "backup", tmp_path / "x", DATABASE_URL=postgres.url).stderr
        )


@pytest.mark.long
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_with_no_room_to_write_pages_still_read_health_fails_and_play_goes_on_after(tmp_path):
    with serving(tmp_path) as (address, server):
        player = Trainee(address)
        with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database, database:
            database.execute("UPDATE game_browser SET renewed = '2020-01-01'")  # a write is due
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        page = player.click()
        assert (page.status, "out of disk space" in page.text) == (503, True)
        assert player.get("/healthz").status == 503
        for path in (player.table, "/leaks/", "/calculator/?p=AA&p=KK", "/data/"):
            assert player.get(path).status == 200, path
        assert gzip.decompress(player.get("/data/download/").body).endswith(b'{"end":true}\n')
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert (player.click().status, player.version) == (200, 1)
        assert player.get("/healthz").status == 200


@pytest.mark.long
def test_a_backup_taken_under_load_restores_whole(tmp_path):
    live, restored, backup = tmp_path / "live", tmp_path / "restored", tmp_path / "backup.sqlite3"
    with serving(live) as (address, _), ThreadPoolExecutor() as pool:
        players, is_done = [Trainee(address) for _ in range(3)], []
        for player in players:
            pool.submit(keep_clicking, player, lambda: is_done)
        wait_until(lambda: min(player.version for player in players) > 3)
        before = [player.version for player in players]
        is_done.append(run(*RETRIEVER, "backup", backup, RETRIEVER_DATA_DIR=str(live)))
    assert is_done[0].returncode == 0
    assert (
        "in use"
        in run(*RETRIEVER, "backup", live / "db.sqlite3", RETRIEVER_DATA_DIR=str(live)).stderr
    )
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("PRAGMA foreign_key_check").fetchall() == []
    restored.mkdir()
    shutil.copy(backup, restored / "db.sqlite3")
    shutil.copy(live / "secret_key", restored)
    with serving(restored) as (address, _):
        for player, version in zip(players, before, strict=True):
            player.go_to(address)
            player.page = player.get(player.table)
            assert player.version >= version
            assert player.click().status == 200


@pytest.mark.long
def test_behind_a_proxy_it_insists_on_https_and_limits_hold_across_workers(tmp_path):
    proxy = {"Host": "poker.test", "X-Forwarded-Proto": "https", "Origin": "https://poker.test"}
    with deployed(tmp_path, RETRIEVER_HTTPS="on", ALLOWED_HOSTS="poker.test") as (address, _):
        assert Person(address, Host="poker.test").get("/").status == 301
        assert Trainee(address, **proxy).click().status == 200

        def uploads(client):
            return Person(address, **proxy, **{"X-Forwarded-For": client}).post("/import/").status

        answers = [uploads("10.0.0.1") for _ in range(61)]  # enough even if the minute turns
        assert (set(answers[:30]), 429 in answers, uploads("10.0.0.2")) == ({400}, True, 400)


@pytest.mark.long
@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "mysql://a/b",
        "postgres://me:hush@127.0.0.1:x/b",
        "postgres://me:hush@127.0.0.1:{port}/b",
        "sqlite:////no/such/folder/db",
    ],
)
@pytest.mark.parametrize("arguments", [["--port", "0"], ["migrate"]])
def test_a_bad_database_url_gets_one_line_without_its_password(url, arguments):
    with socket.socket() as closed:  # bound and not listening, so the port is ours and refuses
        closed.bind(("127.0.0.1", 0))
        result = run(*RETRIEVER, *arguments, DATABASE_URL=url.format(port=closed.getsockname()[1]))
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "DATABASE_URL" in result.stderr
    assert "hush" not in result.stderr


def test_a_command_that_fails_on_a_full_disk_says_so(monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", "db.sqlite3")
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(health, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with pytest.raises(SystemExit, match="disk is full"), one_line_if_the_database_fails():
        raise OperationalError("disk I/O error")


@pytest.mark.long
def test_uploads_that_stall_time_out_and_give_their_slots_back(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import socket\n"
        "real = socket.socket.settimeout\n"
        "socket.socket.settimeout = lambda it, seconds: real(it, seconds and seconds / 10)\n"
    )
    with deployed(tmp_path, PYTHONPATH=str(tmp_path), WEB_CONCURRENCY="1") as (address, _):
        stalled = [Person(address).connection for _ in range(3)]
        for each in stalled:
            headers = {"Content-Length": "9999", "Content-Type": "multipart/form-data; boundary=x"}
            each.request("POST", "/import/", b"--x", headers)
        person = Person(address)
        assert [each.getresponse().status for each in stalled] == [408] * 3
        wait_until(lambda: person.get("/calculator/").status == 200, seconds=20)


@pytest.mark.long
def test_a_server_that_is_stopped_and_woken_gives_the_turn_back(tmp_path):
    with serving(tmp_path) as (address, server):
        host = Person(address)
        club = host.post("/clubs/", name="Club", player="Host", welcome=5000)
        table = club.find(r'href="([^"]*/tables/\d+/)"')
        bots = {"brain": "station", "count": 1, "chips": 5000, "table": table.split("/")[-2]}
        host.post(f"{club.path}bots/", **bots)
        host.post(f"{table}sit/", chips=500)
        wait_until(lambda: host.post(f"{table}poll/").find(r'name="turn" value="([\d.]+)'))
        server.send_signal(signal.SIGSTOP)
        time.sleep(JUMP_SECONDS + 1)
        woken = time.time()
        server.send_signal(signal.SIGCONT)
        host.post(f"{table}say/", text="Back")
        with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
            ((stored,),) = database.execute("SELECT stored FROM clubs_table")
    assert json.loads(stored)["turn_ends"] >= woken + 30
