import logging
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path
from django.utils import timezone

from game.clubs.models import Club, Entry
from game.models import PlayedHand, Visitor
from game.sharing import links
from game.sharing.shared_hands import SharedHands
from game.table.training_table import TrainingTable
from holdem.errors import PokerError
from retriever_site import health, limits, urls
from retriever_site.settings import Discreet
from tests.factories import SessionFactory, sign_in
from tests.game.sharing.test_links import signed
from tests.hands import command_json
from tests.nights import Night
from tests.players import play_hands

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    now = [6_000_000.0]
    monkeypatch.setattr(limits, "time", lambda: now[0])
    monkeypatch.setitem(limits.A_MINUTE, "new games", 2)
    return now


def starts(client, **headers):
    return client.post("/play/", headers=headers).status_code == 302


def test_a_client_is_limited_for_the_rest_of_the_minute_and_others_are_not(client, clock):
    assert [starts(Client()) for _ in range(3)] == [True, True, False]
    page = client.post("/play/")
    assert (page.status_code, page["Retry-After"]) == (429, "60")
    assert "limit of 2 new games a minute" in page.text
    assert starts(Client(REMOTE_ADDR="10.0.0.2"))
    clock[0] += 60
    assert starts(client)


urlpatterns = [path("new/", lambda request: HttpResponse()), *urls.urlpatterns]


@pytest.mark.urls(__name__)
def test_a_view_that_declares_nothing_is_limited_and_a_free_one_is_not(client, clock, monkeypatch):
    monkeypatch.setitem(limits.A_MINUTE, "calculations", 2)
    assert [client.get("/new/").status_code for _ in range(3)] == [200, 200, 429]
    assert (client.get("/chart/").status_code, client.get("/play/").status_code) == (200, 405)


def test_a_forwarded_address_is_believed_only_behind_a_proxy_and_only_the_last(
    client, clock, settings
):
    assert [starts(client, x_forwarded_for=f"1.1.1.{n}") for n in range(3)] == [True, True, False]
    settings.HTTPS = True
    assert [starts(client, x_forwarded_for=f"1.1.1.{n}") for n in range(3)] == [True] * 3
    assert [starts(client, x_forwarded_for=f"1.1.1.{n}, 2001:db8::{n}") for n in range(3)] == [
        True,
        True,
        False,
    ]


def test_a_client_has_only_so_many_calculations_at_once(client):
    sign_in(client, SessionFactory().visitor)
    downloads = [client.get("/data/download/") for _ in range(limits.AT_ONCE)]
    assert "calculations at once" in client.get("/calculator/").text
    downloads.pop().getvalue()
    assert [client.get("/calculator/").status_code for _ in range(5)] == [200] * 5


@pytest.mark.parametrize(("address", "field"), [("/import/", "files"), ("/data/load/", "file")])
def test_an_upload_just_under_just_over_and_far_over_the_limit(client, monkeypatch, address, field):
    for module in ("game.imports.views", "game.data_files.views", "retriever_site.limits"):
        monkeypatch.setattr(f"{module}.LARGEST_UPLOAD", limit := 3 * 2**20)
    for size, is_refused in (
        (limit, False),
        (limit + 1, True),
        (limit + 2**24, True),
    ):
        page = client.post(address, {field: SimpleUploadedFile("x", b"x" * size)}, follow=True)
        assert ("limit of 250 MB" in page.text) == is_refused


def test_a_link_just_under_and_just_over_its_limits():
    table = TrainingTable(SessionFactory().table.bots)
    run = SharedHands(table, 1, 1, 5000, table.fresh_stacks, "")
    room = links.LARGEST_BODY - len(links._as_text(run.to_json()))
    text = links._as_text(run.to_json()).replace(b'"",', b'"' + b"f" * room + b'",')
    assert links.open_link(signed(text)).shared.count == 5000
    for stored, reason in (
        (text + b" ", "64 KB"),
        (text.replace(b",5000,", b",5001,"), "5,000 hands"),
    ):
        with pytest.raises(PokerError, match=reason):
            links.open_link(signed(stored))


def test_a_range_a_name_and_a_chat_line_just_under_and_just_over(client):
    night = Night()
    sign_in(client, night.host.browsers.get())
    say = f"{night.table.get_absolute_url()}say/"
    for over in (0, 1):
        pages = [
            client.post(
                "/calculator/", {"p": ["AA" + " " * (39_996 + over) + "KK", "QQ"]}, follow=True
            ),
            client.post(
                "/clubs/", {"name": "x" * (40 + over), "player": "A", "welcome": 0}, follow=True
            ),
            client.post(say, {"text": "x" * (500 + over)}, HTTP_HX_REQUEST="true"),
        ]
        assert [page.status_code for page in pages] == [400 if over else 200] * 3


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(KeyError, 500, "fault is ours"), (OperationalError, 503, "database is stopped")],
)
def test_a_fault_gets_the_apps_own_page(monkeypatch, fault, status, words):
    def fail(*arguments):
        raise fault

    monkeypatch.setattr("game.table.play.start", fail)
    page = Client(raise_request_exception=False).post("/play/")
    assert (page.status_code, words in page.text, "Retriever" in page.text) == (status, True, True)


def test_a_wrong_host_is_refused_but_may_ask_for_health(client):
    assert "ALLOWED_HOSTS" in client.get("/", headers={"host": "elsewhere"}).text
    assert client.get("/healthz", headers={"host": "elsewhere"}).text == "ok\n"


def test_logs_hold_no_token():
    record = logging.makeLogRecord(
        {"msg": "Error: %s", "args": ("/replay/eNsecret.sig/hand/ /clubs/me/abc/ /me/abc/",)}
    )
    assert Discreet().format(record) == "Error: /replay/…/hand/ /clubs/me/…/ /me/…/"


def test_prune_deletes_only_what_has_been_idle_that_long():
    old, recent = play_hands(SessionFactory(), 1), play_hands(SessionFactory(), 1)
    gone, kept = Night(), Night()
    gone.bot()
    gone.sit(gone.host)
    gone.wait(100)
    for days, visitor, club in ((31, old.visitor, gone.club), (30, recent.visitor, kept.club)):
        then = timezone.localdate() - timedelta(days=days)
        Visitor.objects.filter(id=visitor.id).update(last_seen=then)
        Club.objects.filter(id=club.id).update(last_seen=then)
    assert command_json("prune")["visitors"] == 0
    for flags in (["--dry-run"], []):
        report = command_json("prune", "--older-than", 30, *flags)
        assert (report["visitors"], report["clubs"]) == (1, 1)
    assert (PlayedHand.objects.get().session, Club.objects.get(), Entry.objects.count()) == (
        recent,
        kept.club,
        1,
    )


def test_requests_are_counted_afresh_each_minute():
    with CaptureQueriesContext(connection) as queries:
        counts = [limits.count_request("actions", "Ann", minute) for minute in (7, 7, 7, 8, 8)]
    assert counts == [1, 2, 3, 1, 2]
    assert not any("RETURNING" in each["sql"] for each in queries)  # SQLite 3.31 lacks it


@pytest.mark.skipif(connection.vendor != "sqlite", reason="its disk may be on another machine")
def test_health_fails_when_the_disk_is_nearly_full(client, monkeypatch):
    monkeypatch.setattr(health, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert client.get("/healthz").status_code == 503


def test_a_fault_after_the_view_gives_the_slot_back(monkeypatch):
    def fail(request):
        raise OperationalError

    client = Client(raise_request_exception=False)
    monkeypatch.setattr("game.visitors.keys_to_send", fail)
    assert [client.get("/calculator/").status_code for _ in range(4)] == [503] * 4
    monkeypatch.undo()
    assert client.get("/calculator/").status_code == 200
