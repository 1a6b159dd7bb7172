"""Real processes, and the ways in which a database, its key or its backup could be harmed."""

import json
import os
import pty
import re
import signal
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from shutil import copy, which

import psycopg
import pytest
from django.db.utils import ConnectionHandler

from retriever_site import sqlite, storage
from tests.processes import RETRIEVER, ROOT, deployed, run, running, serving, wait_until
from tests.stored.databases import rows, unpack_database
from tests.stored.make import KEY
from tests.visitors import Person, Trainee

RELEASE_2 = ROOT / "tests/stored/4"
SERVE = ("--port", "0", "--no-browser")


def retriever(folder, *arguments, **environment):
    return run(*RETRIEVER, *arguments, RETRIEVER_DATA_DIR=str(folder), **environment)


def refusal(folder, *arguments, **environment):
    result = retriever(folder, *arguments, **environment)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    return result.stderr


def zero_the_table(file, table="game_playedhand"):
    ((page,),) = rows(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    rows(file, "PRAGMA wal_checkpoint(TRUNCATE)")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))


@pytest.fixture
def old(tmp_path):
    """A data folder as release 2 left it."""
    (folder := tmp_path / "data").mkdir()
    rows(unpack_database(RELEASE_2, folder), "PRAGMA user_version")
    (folder / "secret_key").write_text(KEY)
    return folder


@pytest.mark.long
def test_the_file_is_copied_once_before_it_is_migrated(old):
    with closing(sqlite3.connect(old / "db.sqlite3")) as database:
        before = list(database.iterdump())
    with serving(old):
        (made,) = old.glob("db-before-*")
    assert not retriever(old, "migrate").stderr
    assert list(old.glob("db-before-*")) == [made]
    assert "Name another file" in refusal(old, "backup", made)
    with closing(sqlite3.connect(made)) as database:
        assert list(database.iterdump()) == before
    assert {stat.S_IMODE(each.stat().st_mode) for each in old.glob("db*")} == {0o600}


@pytest.mark.long
def test_a_database_with_an_unknown_migration_is_refused_and_left_alone(old):
    row = "(app, name, applied) VALUES ('game', '0099_later', '2030-01-01')"
    rows(file := old / "db.sqlite3", f"INSERT INTO django_migrations {row}")
    before = file.read_bytes()
    for arguments in (SERVE, ["migrate"], ["prune"], ["runserver", "0"]):
        assert "game.0099_later" in refusal(old, *arguments)
    assert file.read_bytes() == before


@pytest.mark.long
def test_no_key_is_invented_beside_visitors_and_new_key_keeps_their_histories(old):
    (old / "secret_key").unlink()
    assert retriever(old, "equity", "--help").returncode == 0
    for arguments in (SERVE, ["migrate"]):
        assert "`retriever new_key`" in refusal(old, *arguments)
    assert not (old / "secret_key").exists()
    assert retriever(old, "new_key").returncode == 0
    assert "already" in refusal(old, "new_key")
    rows(old / "db.sqlite3", "UPDATE django_session SET expire_date = '2001-01-01'")
    with serving(old) as (address, _):
        person = Person(address)
        person.cookies["retriever_session"] = json.loads((RELEASE_2 / "facts.json").read_text())[
            "cookie"
        ]
        assert "Very private" in person.get("/sessions/").text
        del person.cookies["retriever_session"]  # as an install of release 2 would do
        assert "Very private" in person.get("/sessions/").text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_key_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "secret_key").write_bytes(f"{KEY}\r\n".encode(encoding))
    assert storage.stored_key(tmp_path) == KEY


def test_a_key_that_is_not_text_is_named(tmp_path):
    (tmp_path / "secret_key").write_bytes(b"\x81\x82\x83")
    with pytest.raises(SystemExit, match="secret_key is not text"):
        storage.stored_key(tmp_path)


def test_a_key_is_made_where_there_are_no_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    assert storage.store_new_key(tmp_path) == storage.stored_key(tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["secret_key"]


@pytest.mark.long
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_first_starts_at_the_same_moment_all_succeed_with_one_key(tmp_path, kind, request):
    url = request.getfixturevalue("postgres").url if kind == "postgres" else ""
    code = "import retriever_site.wsgi as w, django.conf as c; print(c.settings.SECRET_KEY)"
    starts = [(*RETRIEVER, "migrate")] * 3 + [(sys.executable, "-c", code)] * 2
    environment = {"RETRIEVER_DATA_DIR": str(tmp_path), "DATABASE_URL": url}
    environment["DJANGO_SETTINGS_MODULE"] = "retriever_site.settings"
    with ThreadPoolExecutor(5) as pool:
        results = list(pool.map(lambda each: run(*each, **environment), starts))
    assert [(each.returncode, each.stderr) for each in results] == [(0, "")] * 5
    assert {each.stdout.strip() for each in results[3:]} == {storage.stored_key(tmp_path)}


@pytest.mark.long
def test_postgresql_in_another_encoding_is_refused(tmp_path, postgres):
    with psycopg.connect(postgres.url, autocommit=True) as database:
        database.execute("CREATE DATABASE old ENCODING 'SQL_ASCII' TEMPLATE template0")
    url = postgres.url.removesuffix("postgres") + "old"
    assert "--encoding UTF8" in refusal(tmp_path, *SERVE, DATABASE_URL=url)


@pytest.mark.long
def test_damage_spares_the_last_backup_and_is_told_to_everyone(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup.sqlite3"
    with serving(live) as (address, _):
        player = Trainee(address)
        assert (retriever(live, "backup", backup).returncode, player.click().status) == (0, 200)
        good = backup.read_bytes()
        zero_the_table(live / "db.sqlite3")
        assert "is damaged" in refusal(live, "backup", backup)
        assert (backup.read_bytes(), {*tmp_path.iterdir()}) == (good, {live, backup})
        assert player.get("/healthz")[::2] == (503, b"The database is damaged.\n")
    with serving(live) as (address, _):
        player.go_to(address)
        assert (player.get("/healthz").status, player.get("/data/").status) == (503, 200)
        for page in (player.get(player.table), player.post("/clubs/", name="A", player="B")):
            assert (page.status, "The database is damaged" in page.text) == (503, True)
            assert "is saved" not in page.text


def test_a_file_that_is_no_database_is_not_told_to_migrate(old):
    (old / "db.sqlite3").write_bytes(b"not a database" * 1000)
    for arguments in (SERVE, ["migrate"], ["backup", old / "copy"]):
        said = refusal(old, *arguments)
        assert ("is damaged" in said, "backup" in said, "migrate" in said) == (True, True, False)


def test_a_damaged_database_is_not_migrated(old):
    zero_the_table(old / "db.sqlite3")
    result = retriever(old, "migrate")
    assert (result.returncode, "is damaged" in result.stderr) == (1, True)
    assert not rows(old / "db.sqlite3", "SELECT 1 FROM django_migrations WHERE name LIKE '0010%'")


@pytest.mark.long
def test_a_deleted_database_comes_back_private_and_does_not_replace_its_backup(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup.sqlite3"
    with serving(live) as (address, _):
        player = Trainee(address)
        retriever(live, "backup", backup)
        for file in live.glob("db.sqlite3*"):
            file.unlink()
        for page in [player.click() for _ in range(15)]:  # more than the server has threads
            assert (page.status, "The database is missing" in page.text) == (503, True)
        assert player.get("/healthz").status == 503
    assert retriever(live, "migrate").returncode == 0
    assert {stat.S_IMODE(each.stat().st_mode) for each in live.iterdir()} == {0o600}
    assert "a different database" in refusal(live, "backup", backup)
    assert rows(backup, "SELECT count(*) FROM game_session") == [(1,)]


@pytest.mark.long
def test_a_database_that_is_moved_away_and_put_back_loses_nothing(tmp_path):
    with serving(tmp_path) as (address, _):
        player = Trainee(address)
        player.click()
        aside = (tmp_path / "db.sqlite3").rename(tmp_path / "aside")
        assert {player.get("/sessions/").status for _ in range(15)} == {503}
        assert "Put the file back" in refusal(tmp_path, "visitors")
        aside.rename(tmp_path / "db.sqlite3")
        assert (player.click().status, player.version) == (200, 2)


@pytest.mark.long
def test_a_backup_put_in_place_after_a_crash_is_not_given_the_old_log(tmp_path):
    with serving(tmp_path) as (address, _):
        player = Trainee(address)
        retriever(tmp_path, "backup", backup := tmp_path / "backup")
        for _ in range(3):
            player.click()
    assert "in use" in refusal(
        tmp_path, "backup", tmp_path / "secret_key", DATABASE_URL=f"sqlite:///{backup}"
    )
    copy(backup, tmp_path / "db.sqlite3")
    assert "left by another database" in retriever(tmp_path, "visitors").stderr
    assert rows(tmp_path / "db.sqlite3", "SELECT version FROM game_session") == [(0,)]


@pytest.mark.long
@pytest.mark.skipif(not (which("sqlite3") or os.environ.get("CI")), reason="it needs sqlite3")
@pytest.mark.parametrize("table", ["game_playedhand", "game_decision"])
def test_the_guides_salvage_says_that_rows_are_lost_and_spares_the_backup(old, table):
    retriever(old, "backup", backup := old / "backup")
    good = backup.read_bytes()
    zero_the_table(old / "db.sqlite3", table)
    recipe = re.search(r"mkdir damaged[^`]+", (ROOT / "docs/running.md").read_text("utf-8"))[0]
    assert subprocess.check_output(["sh", "-c", recipe], cwd=old, text=True) == "Rows were lost.\n"
    assert "left as it was" in refusal(old, "backup", backup)
    assert backup.read_bytes() == good
    assert bool(sqlite.first_damage(old / "db.sqlite3")) == (table == "game_playedhand")


def test_an_index_that_disagrees_with_its_table_is_damage(old):
    cookie = json.loads((RELEASE_2 / "facts.json").read_text())["cookie"].encode()
    file = old / "db.sqlite3"
    assert not sqlite.first_damage(file)
    file.write_bytes(file.read_bytes().replace(cookie, cookie[:-1] + b"!", 1))
    assert sqlite.first_damage(file)


def test_an_upgrade_keeps_the_copy_that_another_database_left(old):
    copy(old / "db.sqlite3", earlier := old / "db-before-game-0010.sqlite3")
    rows(earlier, "UPDATE django_migrations SET applied = '2001-01-01'")
    before = earlier.read_bytes()
    assert retriever(old, "migrate").returncode == 0
    assert (earlier.read_bytes(), len(list(old.glob("db-before-*")))) == (before, 2)


@pytest.mark.long
@pytest.mark.parametrize(
    ("server", "number"),
    [(serving, signal.SIGTERM), (serving, signal.SIGHUP), (deployed, signal.SIGTERM)],
)
def test_once_it_is_stopped_the_file_alone_holds_everything(tmp_path, server, number):
    with server(tmp_path) as (address, process):
        player = Trainee(address)
        for _ in range(3):
            player.click()
        process.send_signal(number)
        assert process.wait(60) == 0
    assert not list(tmp_path.glob("*-wal"))
    copy(tmp_path / "db.sqlite3", alone := tmp_path / "alone")
    assert rows(alone, "SELECT version FROM game_session") == [(3,)]


def test_no_checkpoint_starts_while_a_commit_could_and_the_log_stays_short(
    tmp_path, monkeypatch, django_db_blocker
):
    file, connect, could_write = tmp_path / "db.sqlite3", sqlite3.connect, []

    def note(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(file, timeout=0, isolation_level=None)) as writer:
                try:
                    could_write.append(bool(writer.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    could_write.append(False)

    def traced(*arguments, **options):
        (made := connect(*arguments, **options)).set_trace_callback(note)
        return made

    monkeypatch.setattr(sqlite3, "connect", traced)
    ours, sizes = ConnectionHandler({"default": storage.database("", tmp_path)})["default"], []
    with django_db_blocker.unblock(), closing(ours), ours.cursor() as cursor:
        assert cursor.execute("PRAGMA wal_autocheckpoint").fetchall() == [(0,)]
        cursor.execute("CREATE TABLE filler (data)")
        for _ in range(20):
            cursor.execute("BEGIN IMMEDIATE")
            cursor.execute("INSERT INTO filler VALUES (randomblob(1000000))")
            ours.commit()
            sizes.append((tmp_path / "db.sqlite3-wal").stat().st_size)
    assert could_write == [False] * 4
    assert max(sizes) < sqlite.LOG_BYTES + 1_100_000
    assert not sqlite.first_damage(file)


@pytest.mark.parametrize(
    ("stored_in", "used"), [([], "Library"), (["xdg"], "xdg"), (["Library", "xdg"], "Library")]
)
def test_on_macos_xdg_data_home_hides_no_database(tmp_path, monkeypatch, stored_in, used):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delenv("RETRIEVER_DATA_DIR")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    folders = {"Library": tmp_path / "Library/Application Support", "xdg": tmp_path / "xdg"}
    for name, folder in folders.items():
        (folder / "holdem-retriever").mkdir(parents=True)
        (folder / "holdem-retriever/db.sqlite3").write_text("data" * (name in stored_in))
    assert storage.data_dir() == folders[used] / "holdem-retriever"


@pytest.mark.long
def test_the_owners_link_is_printed_at_each_start_and_follows_them_alone(tmp_path):
    def start():
        environment = {"RETRIEVER_DATA_DIR": str(tmp_path)}
        return running(*RETRIEVER, *SERVE, env=environment, stdout=subprocess.PIPE)

    seen = []
    for _ in range(2):
        with start() as server:
            address, link = (
                server.stdout.readline().split()[4],
                server.stdout.readline().split()[-1],
            )
            owner = Person(address)
            owner.get(link.removeprefix(address.rstrip("/")))
            owner.post("/play/")
            seen += [
                each.get("/sessions/").text.count("Resume") for each in (owner, Person(address))
            ]
    assert seen == [1, 0, 2, 0]


@pytest.mark.long
def test_in_a_terminal_it_opens_a_browser_at_the_owners_history(tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" >"$0.a"; mv "$0.a" "$0.b"')
    browser.chmod(0o700)
    environment = {"RETRIEVER_DATA_DIR": str(tmp_path), "BROWSER": str(browser)}
    screen, terminal = pty.openpty()
    with (
        os.fdopen(screen),
        os.fdopen(terminal, "w") as output,
        running(*RETRIEVER, "--port", "0", env=environment, stdout=output),
    ):
        wait_until((opened := tmp_path / "browser.b").exists)
        address, _, key = opened.read_text().strip().partition("/me/")
        owner = Person(address)
        owner.get(f"/me/{key}")
        lasting = rows(tmp_path / "db.sqlite3", "SELECT key FROM game_visitor WHERE is_owner")[0][0]
        assert (lasting in owner.get("/data/").text, lasting in key) == (True, False)
