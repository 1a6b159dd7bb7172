"""Ranges for your table, on the Chart page."""

import re
from itertools import islice

import pytest
from django.test import Client

from bots.brains import SLIDERS_1
from bots.style import parse_style
from bots.tables import TABLES
from core import pacing
from game.analysis.grids import Grid, ready_made
from game.table.training_table import TrainingTable
from holdem.holdings import GRID
from scripts.shipped.grids import every_grid
from tests.factories import SessionFactory, sign_in
from tests.players import work_through

pytestmark = pytest.mark.django_db
READY = [grid for name in TABLES for grid in every_grid(TrainingTable.ready_made(name))]


def plays(page):
    return {hand: verb for row in page.context["ranges"] for hand, verb, _ in row}


@pytest.mark.long
@pytest.mark.sqlite_only
def test_the_shipped_grids_are_whole_and_are_what_the_coach_now_says():
    assert {key: len(cells) for key, cells in ready_made().items()} == {g.key: 169 for g in READY}
    for place, grid in enumerate(READY):
        first = 17 * place % (len(GRID) - 2)
        assert "".join(islice(grid.cells(first), 2)) == ready_made()[grid.key][first : first + 2]


def test_a_ready_made_tables_ranges_appear_at_once_and_widen_toward_the_button(client):
    early, button = (client.get(f"/chart/?table=six-max&seat={seat}") for seat in (2, 5))
    assert (plays(early)["AA"], plays(early)["72o"]) == ("raise", "fold")
    assert early.context["shares"]["raise"] + 0.1 < button.context["shares"]["raise"]


def test_a_grid_may_suppose_a_limp_by_a_bot_that_never_limps():
    table = TrainingTable((parse_style("100/100/100/60"),)).with_brain(SLIDERS_1)
    assert next(Grid(table, 0, "limpers").cells()) == "R"  # with aces


def test_a_grid_for_ones_own_table_is_filled_in_steps_and_kept(client, monkeypatch):
    session = SessionFactory(table=TrainingTable((parse_style("13/99/71/4"),)))
    sign_in(client, session.visitor)
    with monkeypatch.context() as patch:
        patch.setattr(pacing, "STEP_SECONDS", 0)
        assert [client.post("/chart/", follow=True).context["done"] for _ in range(2)] == [1, 2]
    page = work_through(client, "/chart/")
    assert session.visitor.grids.get().cells == "".join(Grid(session.table, 1, "first-in").cells())
    assert plays(client.get("/chart/")) == plays(page)
    assert Client().get(f"/chart/?table={session.id}").status_code == 404


def test_a_seat_or_situation_that_the_table_lacks_gives_the_button_first_in(client):
    page = client.get("/chart/?table=heads-up&seat=7&situation=limpers")
    assert (page.context["seat"], page.context["opening"]) == (1, "first-in")


@pytest.mark.parametrize(
    ("seat", "table", "found"),
    [
        *(("cutoff", name, "cutoff") for name in ("default", "card-room", "six-max")),
        ("middle 3", "six-max", "middle 2"),
        ("early 1", "six-max", "middle 1"),
        ("big blind", "heads-up", "big blind"),
        ("4", "six-max", "cutoff"),
    ],
)
def test_a_seat_is_the_same_at_another_table(client, db, seat, table, found):
    page = client.get("/chart/", {"table": table, "seat": seat})
    assert f'<option value="{found}" selected>' in page.text


def test_no_two_sessions_look_alike_in_a_menu(client, db):
    visitor = SessionFactory().visitor
    sessions = [visitor.sessions.get(), SessionFactory(visitor=visitor)]
    for path in ("/chart/", "/drills/", "/hands/?session=training"):
        text = sign_in(client, visitor).get(path).text
        first, second = (re.search(rf'"{each.id}"[^>]*>(.*?)<', text)[1] for each in sessions)
        assert second == first.replace("table,", "table (2),")
