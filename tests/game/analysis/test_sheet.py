"""Ranges for your table, on the Chart page."""

import re
from itertools import islice

import pytest
from django.test import Client

from bots.brains import SLIDERS_1
from bots.style import parse_style
from bots.tables import TABLES
from core import pacing
from game.analysis.sheet import Grid, grids_for, ready_made
from game.table.training_table import TrainingTable
from holdem.holdings import GRID
from scripts.shipped.sheet import every_grid
from tests.factories import SessionFactory, sign_in
from tests.game.analysis.pages import cells_in, totals_in
from tests.players import work_through

pytestmark = pytest.mark.django_db
READY = [grid for name in TABLES for grid in every_grid(TrainingTable.ready_made(name))]


def sheet_of(client, table, seat):
    page = client.get("/chart/", {"table": table, "seat": seat})
    return {each["opening"]: each for each in page.context["sheet"]}


@pytest.mark.long
@pytest.mark.sqlite_only
def test_the_shipped_grids_are_whole_and_are_what_the_coach_now_says():
    assert {key: len(cells) for key, cells in ready_made().items()} == {g.key: 169 for g in READY}
    for place, grid in enumerate(READY):
        first = 17 * place % (len(GRID) - 2)
        assert "".join(islice(grid.cells(first), 2)) == ready_made()[grid.key][first : first + 2]


def test_a_ready_made_tables_ranges_appear_at_once_and_widen_toward_the_button(client):
    early, button = (sheet_of(client, "six-max", seat)["first-in"] for seat in (2, 5))
    assert [cells_in(early["grid"])[hand].mix for hand in ("AA", "72o")] == [
        {"raise": 100},
        {"fold": 100},
    ]
    assert totals_in(early)["raise"] + 10 < totals_in(button)["raise"]


def test_it_covers_limpers_raises_and_three_bets_and_says_who_did_what(client):
    assert {key: each["story"] for key, each in sheet_of(client, "six-max", "Button").items()} == {
        "first-in": "Nobody is in yet.",
        "limper": "HJ (station) limps.",
        "limpers": "LJ (lag), HJ (station) and CO (regular) limp.",
        "raise": "LJ (lag) raises.",
        "steal": "CO (regular) raises.",
        "three-bet": "LJ (lag) raises, and CO (regular) three-bets.",
        "re-raised": "You raise, and SB (regular) three-bets.",
    }


def test_each_cell_names_the_advice_that_the_board_gives_for_that_hand(client):
    seen = set()
    for each in sheet_of(client, "card-room", "Cutoff").values():
        cells = {hand: cell for hand, cell in cells_in(each["grid"]).items() if cell.mix}
        starred = [hand for hand, cell in cells.items() if cell.is_adjustment]
        for hand in [*starred[:2], *list(cells)[::60]]:
            analysis = client.get(f"{each['url']}&co_hand={hand}").context["coach"]["analysis"]
            verb = analysis.view.betting.verb(analysis.advice)
            assert (cells[hand].verb, cells[hand].is_adjustment) == (verb, analysis.is_adjustment)
            seen.add(analysis.is_adjustment)
    assert seen == {True, False}


def test_a_raise_that_is_three_bet_has_the_hands_that_the_sheet_raises(client):
    sheet = sheet_of(client, "default", "Cutoff")
    raised = sheet["first-in"]["drawn"].totals[0]["combos"]
    assert sheet["re-raised"]["drawn"].combos == pytest.approx(raised)


@pytest.mark.parametrize(
    ("table", "named", "has_book"),
    [
        ("default", "Default: 10-handed $4/$8, with no rake.", True),
        ("card-room", "9-handed $4/$8, with a rake of 10% up to $4, plus $1.", False),
        ("six-max", "Six-max: 6-handed $4/$8, with no rake.", False),
    ],
)
def test_it_names_its_table_and_has_the_book_only_where_that_applies(
    client, table, named, has_book
):
    page = client.get("/chart/", {"table": table}).text
    assert (named in page, "Sklansky" in page) == (True, has_book)


def test_a_grid_may_suppose_a_limp_by_a_bot_that_never_limps():
    table = TrainingTable((parse_style("100/100/100/60"),)).with_brain(SLIDERS_1)
    assert next(Grid(table, 0, "limper").cells()) == "r"  # with aces


def test_a_sheet_for_ones_own_table_is_filled_in_steps_and_kept(client, monkeypatch):
    session = SessionFactory(table=TrainingTable((parse_style("13/99/71/4"),)))
    sign_in(client, session.visitor)
    with monkeypatch.context() as patch:
        patch.setattr(pacing, "STEP_SECONDS", 0)
        assert [client.post("/chart/", follow=True).context["done"] for _ in range(2)] == [1, 2]
    assert len(work_through(client, "/chart/").context["sheet"]) == 2
    assert dict(session.visitor.grids.values_list("key", "cells")) == {
        grid.key: "".join(grid.cells()) for grid in grids_for(session.table, 1)
    }
    assert Client().get(f"/chart/?table={session.id}").status_code == 404


@pytest.mark.parametrize(
    ("seat", "table", "found"),
    [
        *(("cutoff", name, "Cutoff") for name in ("default", "card-room", "six-max")),
        ("UTG+2", "default", "UTG+2"),
        ("UTG+2", "six-max", "Lojack"),
        ("middle 3", "six-max", "Hijack"),
        ("early 1", "six-max", "Lojack"),
        ("big blind", "heads-up", "Big blind"),
        ("4", "six-max", "Cutoff"),
        ("7", "heads-up", "Button"),
    ],
)
def test_a_seat_is_the_same_at_another_table(client, db, seat, table, found):
    assert (
        f"<option selected>{found}<" in client.get("/chart/", {"table": table, "seat": seat}).text
    )


def test_no_two_sessions_look_alike_in_a_menu(client, db):
    visitor = SessionFactory().visitor
    sessions = [visitor.sessions.get(), SessionFactory(visitor=visitor)]
    for path in ("/chart/", "/drills/", "/hands/?session=training"):
        text = sign_in(client, visitor).get(path).text
        first, second = (re.search(rf'"{each.id}"[^>]*>(.*?)<', text)[1] for each in sessions)
        assert second == first.replace("table,", "table (2),")
