import gzip
import json
import random
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from bots.profile import parse_profile
from game.data_files import saving
from game.drills.models import answer_mistake, mistakes
from game.models import Appearance, MeasuredRead, Mode, PlayedHand, Session, Visitor
from game.sharing import links
from game.table import play
from holdem.rules import CALL
from tests.examples import tries
from tests.factories import SessionFactory, sign_in, visitor_at
from tests.game.imports.test_imports import upload
from tests.holdem.test_pokerstars import SAMPLE
from tests.nights import Night
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(client):
    session = play_hands(SessionFactory(mode=Mode.SILENT), 4)
    play.next_hand(session, session.version)
    session.refresh_from_db()
    play.act(session, session.version, CALL)
    visitor = session.visitor
    visitor.saved_tables.create(name="Mine", layout=session.layout)
    work_through(sign_in(client, visitor), upload(client, SAMPLE))
    work_through(client, client.post("/opponents/", {"name": "Cy", "preset": "rock"}).url)
    answer_mistake(visitor, mistakes(visitor).first(), True, timezone.now())
    return client


def download(client, part=1):
    return client.get(f"/data/download/?part={part}").getvalue()


def load(client, data):
    reply = client.post("/data/load/", {"file": SimpleUploadedFile("data.gz", data)})
    return work_through(client, reply.url) if reply.status_code == 302 else reply


def test_download_delete_and_load_gives_the_same_report_and_the_same_file(owner):
    before, data = owner.get("/leaks/").context["report"], download(owner)
    assert "Nothing was deleted" in owner.post("/data/delete/").text
    owner.post("/data/delete/", {"sure": "on"})
    assert not Visitor.objects.exists()
    assert load(owner, data).context["job"].added == 7
    after = owner.get("/leaks/").context["report"]
    assert (after.summary, after.curve) == (before.summary, before.curve)
    assert download(owner) == data
    assert play_hands(Session.objects.at_tables().get(), 1).hands_finished == 5
    assert Visitor.objects.count() == 1


def test_the_sliders_that_grades_used_come_back_with_the_counts_and_nothing_is_regraded(owner):
    def people():
        rows = Appearance.objects.values_list("hand__number", "name", "read", "tendencies")
        measured = MeasuredRead.objects.values_list("name", "sliders")
        return sorted((*row[:3], bytes(row[3])) for row in rows), dict(measured)

    other = Appearance.objects.exclude(name="Cy").first()
    used = parse_profile(other.read)
    other.read = str(replace(used, position=used.position + 9))  # too little to be graded again
    other.save()
    before, data = people(), download(owner)
    owner.post("/data/delete/", {"sure": "on"})
    load(owner, data)
    assert people() == before


def test_loading_twice_adds_nothing(owner):
    data = download(owner)
    job = load(owner, gzip.decompress(data)).context["job"]
    assert (job.added, job.known, PlayedHand.objects.count()) == (0, 7, 8)
    assert download(owner) == data


def test_a_session_played_on_elsewhere_extends_its_earlier_self_and_a_fork_is_kept(owner):
    mine, other = Session.objects.at_tables().get(), Client()
    load(other, download(owner))
    theirs = play_hands(Session.objects.at_tables().exclude(id=mine.id).get(), 2)
    owner.post(f"{mine.get_absolute_url()}rename/", {"name": "Renamed"})
    mistakes(mine.visitor).update(drill_tries=7)
    load(owner, download(other))
    mine.refresh_from_db()
    assert (mine.hands_finished, mine.net, mine.name) == (6, theirs.net, "Renamed")
    assert mine.hands.filter(decisions__drill_tries=7).exists()
    assert owner.get("/leaks/").context["summary"] == other.get("/leaks/").context["summary"]
    play_hands(mine, 1)
    play_hands(theirs, 1, lambda analysis: analysis.legal[-1])
    for _ in range(2):
        load(owner, download(other))
    assert mine.visitor.sessions.at_tables().count() == 2


def test_data_too_large_for_one_file_comes_in_parts_that_load(owner, monkeypatch):
    monkeypatch.setattr(saving, "LARGEST_PART", 1000)
    other = Client()
    for part in (1, 2):
        load(other, download(owner, part))
    assert other.get("/leaks/").context["summary"] == owner.get("/leaks/").context["summary"]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda data, text: data[:-9], "damaged or cut short"),
        (lambda data, text: data[:900] + b"\0" + data[901:], "damaged"),
        (lambda data, text: text[:-14], "damaged or cut short"),
        (lambda data, text: text.replace(b'"version":5', b'"version":6', 1), "newer version"),
        (lambda data, text: text.replace(b'"moves":"c', b'"moves":"ffff'), "damaged after"),
        (lambda data, text: text.replace(b"sliders-2", b"sliders-7"), "no brain called"),
        (lambda data, text: text.replace(b'"buy_in":25', b'"buy_in":2.5'), "value in “buy_in”"),
        (lambda data, text: text.replace(b'"cost":0.0,', b'"cost":1e9,'), "damaged after"),
        (lambda data, text: text.replace(b'"Cy":"23/', b'"Cy":"230/'), "Looseness is a whole"),
        (lambda data, text: SAMPLE.encode(), "goes on the Import page"),
    ],
)
def test_a_bad_file_changes_nothing_and_says_why(owner, damage, reason):
    data, other = download(owner), Client()
    assert reason in load(other, damage(data, gzip.decompress(data))).text
    assert (Session.objects.count(), Visitor.objects.count(), download(owner)) == (2, 2, data)


@pytest.mark.sqlite_only
def test_a_file_with_any_field_spoiled_loads_or_is_refused_and_breaks_no_page(owner):
    lines, dice = gzip.decompress(download(owner)).decode().splitlines(), random.Random(3)
    for attempt in range(tries(120)):
        parsed = [json.loads(line) for line in lines]
        node = dice.choice(parsed[1:-1])
        while True:
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], (dict, list)) and dice.random() < 0.8):
                break
            node = node[key]
        node[key] = dice.choice([None, -1, 0, 1.5, 10**30, "", "x", "\0", "\ud800", [], {}, True])
        other = Client(REMOTE_ADDR=f"10.0.0.{attempt}")
        text = "\n".join(json.dumps(line, separators=(",", ":")) for line in parsed)
        if not load(other, text.encode()).context["job"].error:
            for address in ("/leaks/", "/hands/", "/table/", "/opponents/"):
                assert other.get(address, follow=True).status_code == 200
            assert other.get("/hands/export/?format=pokerstars").getvalue()


def test_the_private_link_to_a_club_is_shown_before_everything_is_deleted(client):
    night = Night()
    page = sign_in(client, night.host.browsers.get()).get("/data/").text
    assert page.index(night.host.key) < page.index("Delete everything")


def test_training_hands_replace_an_export_of_them_that_was_imported_first(owner):
    other = Client()
    work_through(other, upload(other, owner.get("/hands/export/").getvalue().decode()))
    load(other, download(owner))
    assert other.get("/hands/").context["total"] == owner.get("/hands/").context["total"] == 7


def rename(client, name, /, **which):
    session = visitor_at(client).sessions.get(**which)
    client.post(f"/sessions/{session.id}/rename/", {"name": name})


@pytest.mark.parametrize("is_imported", [False, True])
def test_the_later_rename_stands_whichever_way_a_file_goes(owner, is_imported):
    load(other := Client(), first := download(owner))
    rename(owner, "Earlier", is_imported=is_imported)
    rename(other, "Later", is_imported=is_imported)
    for data in (download(owner), download(other), first):
        for browser in (owner, other):
            load(browser, data)
    assert [each.name for each in Session.objects.filter(is_imported=is_imported)] == ["Later"] * 2


@pytest.mark.parametrize("names", [("Default table", "Mine"), ("Mine", "Default table")])
def test_a_rename_that_release_2_made_stands_too(owner, names):
    load(other := Client(), download(owner))
    for browser, name in zip((owner, other), names, strict=True):
        visitor_at(browser).sessions.at_tables().update(name=name)
    load(owner, download(other))
    assert visitor_at(owner).sessions.at_tables().get().name == "Mine"


def test_hands_added_are_the_finished_hands_gained_and_a_fork_counts_none_twice(owner):
    def loads(browser, data):
        before = browser.get("/hands/").context["total"]
        job = load(browser, data).context["job"]
        assert browser.get("/hands/").context["total"] - before == job.added
        return job.added, job.known

    other = Client()
    assert loads(other, download(owner)) == (7, 0)
    mine, theirs = (visitor_at(each).sessions.at_tables().get() for each in (owner, other))
    play.next_hand(play_hands(theirs, 2), theirs.version)
    assert loads(owner, download(other)) == (2, 7)
    play_hands(mine, 2, lambda analysis: analysis.legal[0])
    play_hands(theirs, 3, lambda analysis: analysis.legal[-1])
    ours = download(owner)
    assert [loads(owner, download(other)) for _ in range(2)] == [(3, 9), (0, 12)]
    assert [loads(other, data)[0] for data in (ours, download(owner))] == [2, 0]
    play_hands(theirs, 1)
    assert loads(owner, download(other))[0] == 1
    for browser in (owner, other):
        sessions = visitor_at(browser).sessions.at_tables()
        assert (len(sessions), browser.get("/leaks/").context["summary"].totals.hands) == (2, 15)
        for session in sessions:
            (run, _), nets = links.share(session)[0], session.hands.values_list("net", flat=True)
            assert sum(each.dealt.net for each in run.hands()) == sum(nets) == session.net


def test_a_fork_says_what_it_lacks_and_a_file_brings_back_only_what_was_deleted(owner):
    load(other := Client(), download(owner))
    mine, theirs = (visitor_at(each).sessions.at_tables().get() for each in (owner, other))
    for session, choice in ((mine, 0), (theirs, -1)):
        play_hands(play_hands(session, 1), 2, lambda analysis, at=choice: analysis.legal[at])
    load(owner, download(other))
    tables = visitor_at(owner).sessions.at_tables()
    assert tables.exclude(id=mine.id).get().name == "Test table, from hand 6"
    load(other, download(owner))
    rename(owner, "On the phone", name="Test table, from hand 6")
    load(other, download(owner))
    names = dict(visitor_at(other).sessions.at_tables().values_list("id", "name"))
    assert (names.pop(theirs.id), *names.values()) == ("On the phone", "Test table, from hand 6")
    Session.objects.filter(id__in=names).delete()
    owner.post(f"{mine.get_absolute_url()}delete/")
    assert load(owner, download(other)).context["job"].added == 5
    assert owner.get("/leaks/").context["summary"] == other.get("/leaks/").context["summary"]


def test_two_whole_copies_that_release_2_kept_load_whole(owner):
    mine = visitor_at(owner).sessions.at_tables().get()
    twin = play_hands(SessionFactory(visitor=mine.visitor, mode=Mode.SILENT), 6)
    Session.objects.filter(id=twin.id).update(origin=mine.origin)
    assert load(Client(), download(owner)).context["job"].added == 13


def test_the_later_choice_of_a_read_stands(owner):
    load(other := Client(), first := download(owner))
    owner.post("/opponents/", {"name": "Cy", "preset": "maniac"})
    for data in (download(owner), first):
        load(other, data)
    assert visitor_at(other).chosen_reads.get().preset == "maniac"


def test_the_page_of_a_file_whose_hands_are_deleted_says_so(owner):
    job = load(other := Client(), download(owner)).context["job"]
    visitor_at(other).sessions.all().delete()
    assert "have been deleted" in other.get(job.get_absolute_url()).text
