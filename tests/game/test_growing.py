"""What the next brain, history format or stored field has to do, and what it gets for that."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from django.test import Client
from django.utils.html import strip_tags

from bots import brains
from bots.brains.brain import Brain
from bots.style import parse_style
from coach.report.counts import HandsRow, added_up, row_of
from game.clubs.room import Rules, State
from game.data_files import lines, loading
from game.imports import importing
from game.imports.models import Job, Piece
from game.models import PlayedHand, Session
from game.sharing import links, shared_hands
from game.sharing.challenge import Rivals
from game.sharing.shared_hands import VERSION
from game.table.training_table import StoredTable, TrainingTable
from holdem import histories
from holdem.errors import NewerVersion
from holdem.histories import packed
from holdem.histories.formats import FORMATS
from holdem.holdings import COUNT
from holdem.rules import CALL, FixedLimit, NoLimit
from tests.factories import SessionFactory, VisitorFactory, sign_in
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.hands import played
from tests.holdem import made_up_format
from tests.holdem.test_pokerstars import SAMPLE
from tests.players import play_hands, work_through

RELEASE_1 = Path(__file__).parents[1] / "stored" / "1"
LAYOUT = {"bots": [["sliders-1", "55/30/42/50"]], "small_bet": 4, "buy_in": 25}
RIVAL = {"net": 0, "line": ""}
COLUMNS = [
    (StoredTable, LAYOUT),
    (packed.PackedHand, packed.pack_hand(played(2, "call"))),
    (Rules, Rules().dump()),
    (State, State().dump()),
    (Rivals, {"friend": RIVAL, "coach": RIVAL, "next": [2, [8, 8], 1], "stacks": [8, 8]}),
]


def always_calls(public, profile):
    policy = np.zeros((3, COUNT))
    policy[CALL] = 1
    return policy


def test_a_brain_takes_one_registration(client, db, monkeypatch):
    monkeypatch.setattr(brains, "REGISTRY", dict(brains.REGISTRY))
    brains.register(Brain("caller", 1, always_calls, has_sliders=False))

    table = TrainingTable((parse_style("caller"),) * 2)
    session = play_hands(SessionFactory(table=table), 3)
    assert {each.move for hand in session.hands.all() for each in hand.replay().betting.log} == {
        CALL
    }
    assert "caller" in sign_in(client, session.visitor).get(session.get_absolute_url()).text
    assert "caller" in strip_tags(client.get(f"/replay/{links.share(session)[0].token}/").text)
    assert load(Client(), download(client)).context["job"].added == 3
    other = Client()
    work_through(other, upload(other, client.get("/hands/export/").getvalue().decode()))
    assert table.bots[0] in PlayedHand.objects.filter(session__is_imported=True)[0].coached().styles


def test_a_brain_cannot_take_the_name_of_another():
    with pytest.raises(ValueError, match="sliders-1 already"):
        brains.register(Brain("sliders", 1, always_calls))
    assert brains.named("sliders-1") is brains.SLIDERS_1


def test_a_history_format_takes_one_module(client, db, monkeypatch):
    monkeypatch.setitem(FORMATS, "napkin", made_up_format.FORMAT)

    good = "Napkin 7: Ann AhKh 40, Bo 2c2d 40: Bo raises, Ann folds\n"
    job = work_through(client, upload(client, good + good.replace("Bo r", "Ann r"))).context["job"]
    assert (job.added, job.reasons[0][1]) == (1, "Line 2, “Ann raises”: It is the turn of Bo.")
    assert PlayedHand.objects.get().worst == "blunder"
    assert ">Napkin notes</a>" in client.get("/hands/").text
    exported = client.get("/hands/export/?format=napkin")
    assert (exported.getvalue().decode(), "hands.nap" in exported["Content-Disposition"]) == (
        good,
        True,
    )
    assert "Napkin notes" in next(histories.read(b"Hello", "file")).reason


def test_a_format_that_is_only_read_is_not_offered_for_export(client, db, monkeypatch):
    monkeypatch.setitem(FORMATS, "napkin", made_up_format.FORMAT._replace(write=None))
    work_through(client, upload(client, SAMPLE))
    assert "Napkin" not in client.get("/hands/").text
    assert client.get("/hands/export/?format=napkin").status_code == 404


@pytest.mark.parametrize(("schema", "stored"), COLUMNS)
def test_a_column_refuses_a_newer_version_and_a_key_it_does_not_know_by_name(schema, stored):
    assert schema.load(schema.load(stored).dump()) == schema.load(stored)
    with pytest.raises(
        NewerVersion, match=f"version 9, and this install reads up to {schema.VERSION}"
    ):
        schema.load(stored | {"version": 9})
    with pytest.raises(NewerVersion, match="“unheard_of”"):
        schema.load(stored | {"unheard_of": 1})


def test_a_column_that_gains_a_field_opens_its_older_rows():
    class Grown(StoredTable):
        VERSION = StoredTable.VERSION + 1
        tip: int = 0

    assert Grown.load(LAYOUT).tip == 0
    with pytest.raises(NewerVersion):
        StoredTable.load(Grown.load(LAYOUT).dump())


def test_a_row_of_counts_with_more_numbers_than_are_known_is_refused():
    with pytest.raises(NewerVersion, match="hands, with 99 numbers"):
        row_of({"hands": [1] * 99}, "hands", HandsRow)


def test_a_row_of_counts_that_gains_a_number_adds_up_with_older_ones():
    assert row_of(added_up([{"hands": [1, 2]}, {"hands": [1, 3, 1]}]), "hands", HandsRow)[:4] == (
        2,
        5,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("numbers", "structure"),
    [([10], NoLimit(10)), ([10, 20, 5, True], FixedLimit(10, 20, 5, True))],
)
def test_a_hand_names_its_structure_and_one_from_before_that_still_opens(numbers, structure):
    old = {"structure": numbers, "stacks": [50, 50], "blinds": [10, 5], "antes": [0, 0]}
    old |= {"big_blind": 0, "holes": ["AhKh", "2c2d"], "board": "", "actions": "20 f0"}
    hand = packed.unpack_hand(old)
    assert hand.betting.setup.structure == structure
    assert packed.pack_hand(hand) == old | {"kind": structure.kind, "version": 2}
    with pytest.raises(NewerVersion, match="“pot-limit”"):
        packed.unpack_hand(packed.pack_hand(hand) | {"kind": "pot-limit"})


def test_release_1s_link_and_data_file_open_after_their_versions_rise(client, db, monkeypatch):
    monkeypatch.setattr(shared_hands, "VERSION", VERSION + 1)
    monkeypatch.setattr(loading, "VERSION", lines.VERSION + 1)
    address = json.loads((RELEASE_1 / "facts.json").read_text())["addresses"]["replay"]
    assert links.open_link(links.token_in(address), accept_unverified=True).shared.count == 8
    job = load(client, (RELEASE_1 / "data.jsonl.gz").read_bytes()).context["job"]
    assert (job.error, job.added) == ("", 13)


@pytest.mark.parametrize("beside", ["end", "buy_in", "mode", "assisted", "grade", "board"])
def test_a_data_file_with_a_key_that_would_be_lost_is_refused(client, db, beside):
    text = gzip.decompress((RELEASE_1 / "data.jsonl.gz").read_bytes()).decode()
    text = text.replace(f'"{beside}":', f'"unheard_of":1,"{beside}":') + '{"end":true}'
    page = load(client, text.encode())
    assert ("“unheard_of”" in page.text, Session.objects.exists()) == (True, False)


def test_a_row_from_a_newer_release_gets_a_page_that_says_so(db):
    session = SessionFactory()
    Session.objects.update(layout=session.layout | {"version": 9})
    client = sign_in(Client(raise_request_exception=False), session.visitor)
    assert "Its format is version 9" in client.get(session.get_absolute_url()).text


def test_an_import_that_release_1_began_goes_on(db):
    first = next(histories.split(SAMPLE.encode(), "file"))
    job = Job(visitor=VisitorFactory(), name="file", total=1)
    job.save_with([Piece.holding([["pokerstars", first.text, "file, line 1", "", 1]])])
    importing.read_some(job)
    assert PlayedHand.objects.count() == 1
