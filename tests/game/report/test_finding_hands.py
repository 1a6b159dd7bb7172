"""Searching hands, writing on them, and drilling or exporting what is found."""

import re
import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from game.models import Decision, Mode, PlayedHand
from game.report.models import Note
from game.report.notes import remarks_on
from holdem.histories.remarks import Remarks
from holdem.holdings import starting_hand
from tests import players
from tests.factories import SessionFactory, sign_in, visitor_at
from tests.game.imports.test_imports import upload
from tests.holdem.samples import CLEAN
from tests.years import session_records, session_text

pytestmark = pytest.mark.django_db
NASTY = "<script>alert(1)</script> '''\"\"\"\n[2]\nvariant = 'NT'\nPokerStars Hand #9: \\ ♠ {{ 7 }}"
NASTY += ' Élan <game gamecode=1 {"ohh": ('


def found(client, **query):
    page = client.get("/hands/", query)
    assert len(page.context["rows"]) == min(page.context["total"], 40)
    return page.context["form"].hands()


def write_on(client, hand, **fields):
    return client.post(f"{hand.get_absolute_url()}note/", fields)


def remarks_of(client):
    hands = PlayedHand.objects.filter(session__visitor=visitor_at(client), note__isnull=False)
    return [remarks_on(hand) for hand in hands.order_by("played")]


def copy(source, target):
    file = SimpleUploadedFile("data", source.get("/data/download/").getvalue())
    players.work_through(target, target.post("/data/load/", {"file": file}).url)


def test_each_search_finds_what_a_reading_of_the_hands_does(client):
    players.work_through(
        client, upload(client, session_text(0, 45, hero="lag") + session_text(1, 45, hero="lag"))
    )
    records = [*session_records(0, 45, hero="lag"), *session_records(1, 45, hero="lag")]

    def own(record, street):
        return [
            a.verb for a in record.hand.betting.log if (a.seat, a.street) == (record.hero, street)
        ]

    def on_the_flop(record):
        return len({a.seat for a in record.hand.betting.log if a.street == 1})

    def pot(record):
        return sum(record.hand.outcome().won) / 8

    for query, test in (
        (
            {"cards": "a2+, 77+"},
            lambda r: re.match(r"A|([7-9TJQK])\1", starting_hand(r.hand.holes[r.hero])),
        ),
        ({"pot_from": "4,5", "pot_to": 8}, lambda r: 4.5 <= pot(r) <= 8),
        ({"flop": "2"}, lambda r: on_the_flop(r) == 2),
        ({"flop": "multiway"}, lambda r: on_the_flop(r) > 2),
        ({"flop": "none"}, lambda r: not r.hand.board),
        ({"opponent": " PLAYER 2-1 "}, lambda r: "Player 2-1" in r.names),
        ({"opponent": "3-0"}, lambda r: "Player 3-0" in r.names),
        ({"did": "raised-before-the-flop"}, lambda r: "raise" in own(r, 0)),
        (
            {"did": "check-raised"},
            lambda r: any(own(r, n)[:2] == ["check", "raise"] for n in (1, 2, 3)),
        ),
        ({"did": "called-the-river"}, lambda r: "call" in own(r, 3)),
        ({"did": "won"}, lambda r: r.net[r.hero] > 0),
        ({"since": "2025-01-02"}, lambda r: r.played.day == 2),
        ({"until": "2025-01-01", "did": "lost"}, lambda r: r.played.day == 1 and r.net[r.hero] < 0),
        ({"street": "turn"}, lambda r: own(r, 2)),
    ):
        expected = [each.id for each in reversed(records) if test(each)]
        assert 0 < len(expected) < len(records), query
        assert [hand.record["id"] for hand in found(client, **query)] == expected, query
    errors = Decision.objects.filter(street=1).exclude(leak="")
    assert {*found(client, street="flop", grade="error")} == {each.hand for each in errors}


def test_a_row_shows_the_line_and_the_pot(client):
    players.work_through(client, upload(client, CLEAN))
    hand, page = PlayedHand.objects.get(), client.get("/hands/").text
    assert hand.line.startswith("raise / ")
    assert f"{hand.line}</span>" in page
    assert "Pot of 5.3 big bets" in page


@pytest.mark.parametrize(
    ("name", "typed", "other"),
    [
        ("Élodie", "éLO", "elo"),
        ("жук77", "ЖУК77", "ЖУК78"),
        ("Straße", "STRAßE", "Strase"),
        ("a^b-c.\\d", "A^B-C.\\D", "a.b"),
    ],
)
def test_a_name_is_found_in_any_case_on_any_database(client, name, typed, other):
    players.work_through(client, upload(client, CLEAN.replace("Cy", name)))
    for text, expected in ((typed, [name]), (other, [])):
        people = client.get("/opponents/", {"name": text}).context["people"]
        assert [each.name for each in people] == expected
        assert found(client, opponent=text).count() == len(expected)


def test_a_bot_is_an_opponent_too(client):
    session = players.play_hands(SessionFactory(mode=Mode.SILENT), 2)
    sign_in(client, session.visitor)
    assert [found(client, opponent=name).count() for name in (session.names[3], "Nobody")] == [2, 0]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"cards": "AKx"}, "AKx"),
        ({"pot_from": "big"}, "number of big bets"),
        ({"since": "05/09/2026"}, "year first"),
        ({"since": "2026-05-09", "until": "2026-01-01"}, "Swap them"),
        ({"opponent": "a\0"}, "Null"),
    ],
)
def test_a_search_that_cannot_be_read_says_why_and_finds_nothing(client, query, words):
    players.work_through(client, upload(client, CLEAN))
    page = client.get("/hands/", query)
    assert (page.status_code, page.context["total"], words in page.context["form"].problems[0]) == (
        400,
        0,
        True,
    )
    assert client.get("/hands/?since=0001-01-01&until=9999-12-31").context["total"] == 1


def test_a_note_stays_text_on_pages_in_an_export_and_in_a_data_file(client):
    players.work_through(client, upload(client, CLEAN))
    hand = PlayedHand.objects.get()
    for _ in range(2):
        write_on(client, hand, star="1")
        write_on(client, hand, tags=" #River  Call,<b>x</b>, river call ;", note=f"{NASTY}\0\r\n")
    written = [Remarks(True, ("<b>x</b>", "river call"), NASTY)]
    assert (remarks_of(client), len(Note.objects.get().edits)) == (written, 2)
    for address in ("/hands/", hand.get_absolute_url(), "/hands/?tag=<b>x</b>"):
        page = client.get(address).text
        assert ("<script>alert" in page, "<b>x" in page, "&lt;script&gt;" in page) == (
            False,
            False,
            True,
        )
    for query in (
        {"tag": "#RIVER call"},
        {"starred": "on"},
        {"words": "ALERT"},
        {"words": "élan <"},
    ):
        assert found(client, **query).count() == 1
    assert not found(client, tag="river call, other")
    assert not found(client, pot_to=0)

    exported = client.get("/hands/export/?tag=river+call&format=phh").getvalue()
    assert [each["_note"] for each in tomllib.loads(exported.decode()).values()] == [NASTY]
    assert b"script" not in client.get("/hands/export/?format=pokerstars").getvalue()
    by_export, by_file = Client(), Client()
    players.work_through(by_export, upload(by_export, exported))
    copy(client, by_file)
    assert remarks_of(by_export) == remarks_of(by_file) == written
    assert found(by_file, tag="river call").count() == 1


def test_an_export_adds_its_notes_to_a_hand_that_is_here_already(client):
    for each, tag in ((client, "mine"), (other := Client(), "theirs")):
        players.work_through(each, upload(each, CLEAN))
        write_on(each, PlayedHand.objects.latest("id"), tags=tag, note=tag.title(), star="1")
    for _ in range(2):
        exported = other.get("/hands/export/?format=phh").getvalue()
        players.work_through(client, upload(client, exported))
        assert remarks_of(client) == [Remarks(True, ("mine", "theirs"), "Mine\n\nTheirs")]


def test_a_form_in_an_old_tab_changes_only_what_was_changed_in_it(client):
    players.work_through(client, upload(client, CLEAN))
    write_on(client, hand := PlayedHand.objects.get(), tags="a, b", note="One\r\nTwo")
    old_tab = client.get(hand.get_absolute_url()).context["typed"]
    write_on(client, hand, tags="a, b, c", note="Longer")
    write_on(client, hand, **old_tab | {"tags": "a, d"})
    assert remarks_of(client) == [Remarks(False, ("a", "c", "d"), "Longer")]
    write_on(client, hand, note="Longer still")
    page = write_on(client, hand, **old_tab | {"tags": "a, b", "note": "Other"}, star="1")
    assert (page.status_code, "changed to “Longer still”" in page.text) == (400, True)
    write_on(client, hand, **page.context["typed"])
    assert remarks_of(client) == [Remarks(True, ("a", "c", "d"), "Other")]


def test_a_note_that_is_corrected_after_back_replaces_itself(client):
    players.work_through(client, upload(client, CLEAN))
    form = client.get((hand := PlayedHand.objects.get()).get_absolute_url()).context["typed"]
    for tags, note in (("blfu", "The rivr"), ("bluff", "The river")):
        write_on(client, hand, **form | {"tags": tags, "note": note})
    assert remarks_of(client) == [Remarks(False, ("bluff",), "The river")]


def test_an_export_brings_back_the_note_on_a_training_hand(client):
    sign_in(client, players.play_hands(SessionFactory(mode=Mode.SILENT), 1).visitor)
    write_on(client, hand := PlayedHand.objects.get(), note="Mine")
    exported = client.get("/hands/export/?format=phh").getvalue()
    write_on(client, hand, note="")
    players.work_through(client, upload(client, exported))
    assert remarks_of(client) == [Remarks(note="Mine")]


@pytest.mark.parametrize(
    ("did", "streets"), [("called-the-river", {3}), ("limped", {0}), ("saw-the-flop", {1, 2, 3})]
)
def test_a_drill_of_what_the_player_did_asks_about_its_streets(client, did, streets):
    players.work_through(client, upload(client, session_text(2, 30, hero="station")))
    asked, page = set(), client.get(f"/drills/list/?did={did}", follow=True)
    while "original" in page.context:
        asked.add(page.context["original"].street)
        page = client.get(page.context["next"], follow=True)
    assert asked == streets


def test_a_refused_note_keeps_what_was_typed_and_a_stranger_cannot_write(client):
    players.work_through(client, upload(client, CLEAN))
    hand = PlayedHand.objects.get()
    for fields, words in (
        ({"tags": "t" * 31, "note": "Keep me"}, "limit of 30"),
        ({"tags": ",".join(map(str, range(21))), "note": "Keep me"}, "20 tags"),
        ({"note": "Keep me" * 300}, "2,000 characters"),
    ):
        page = write_on(client, hand, **fields)
        assert (page.status_code, words in page.text, "Keep me" in page.text) == (400, True, True)
    assert write_on(Client(), hand, star="1").status_code == 404
    assert (
        write_on(client, hand, star="0", back="//elsewhere.example").url == hand.get_absolute_url()
    )
    assert not Note.objects.exists()


@pytest.mark.parametrize("is_imported", [True, False])
def test_two_copies_keep_the_later_note_or_else_both(client, is_imported):
    if is_imported:
        players.work_through(client, upload(client, CLEAN))
    else:
        sign_in(client, players.play_hands(SessionFactory(mode=Mode.SILENT), 1).visitor)
    write_on(client, own := PlayedHand.objects.get(), tags="old", note="First")
    copy(client, other := Client())
    theirs = PlayedHand.objects.exclude(id=own.id).get()

    write_on(client, own, tags="", note="")
    copy(other, client)
    assert remarks_of(client) == [Remarks()]
    copy(client, other)
    assert remarks_of(other) == [Remarks()]

    write_on(client, own, tags="a", note="Mine")
    write_on(other, theirs, tags="b", note="Theirs")
    for _ in range(2):
        copy(other, client)
        copy(client, other)
        assert (
            remarks_of(client)
            == remarks_of(other)
            == [Remarks(False, ("a", "b"), "Mine\n\nTheirs")]
        )


def test_a_list_is_drilled_through_its_errors_or_else_every_decision(client):
    players.work_through(client, upload(client, session_text(2, 30, hero="lag")))
    clean = next(h for h in PlayedHand.objects.filter(worst="best") if h.decisions.count() > 1)
    flawed = PlayedHand.objects.filter(cost__gt=0).first()
    for hand in (clean, flawed):
        write_on(client, hand, tags="study")
    asked, page = [], client.get("/drills/list/?tag=study", follow=True)
    while "original" in page.context:
        asked.append(page.context["original"])
        address = page.redirect_chain[-1][0]
        page = client.post(address, {"answer": "call", "tries": "0"}, follow=True)
        assert "of 2</h1>" in page.text
        page = client.get(page.context["next"], follow=True)
    assert sorted(each.id for each in asked) == sorted(
        each.id for each in [*clean.decisions.all(), *flawed.decisions.exclude(leak="")]
    )
    assert "That was the whole list" in page.text
    assert {each.hand for each in Decision.objects.filter(drill_tries=1)} == {flawed}
    assert Client().get(address).status_code == 404
    assert "Nothing to drill" in client.get("/drills/list/?tag=none").text
