"""The Chart page: a sheet of ranges for a table, and the book's chart where that applies."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.chart import GROUP_OF, GROUPS, POSITIONS, ROWS, chart_applies, position_of
from coach.people import bot_kind
from core.forms import number_in
from core.limits import Cost, serves
from core.words import listed
from game.analysis.drawing import DrawnRange
from game.analysis.models import cells_so_far, fill_some
from game.analysis.ranges import RangeMix
from game.analysis.sheet import Grid, grids_for, mixes
from game.analysis.tags import address_of
from game.table.lobby import table_choices
from game.visitors import ensure_visitor, reader
from holdem.holdings import GRID
from holdem.positions import EARLY_SEATS, names_at, short_name
from holdem.rules import FOLD, RAISE, Betting, Seat, Setup


@serves(get=Cost.FREE, post=Cost.CALCULATION)
def chart(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    chosen, choices = table_choices(visitor, request.GET.get("table", ""))
    table, setup = chosen.table, chosen.table.setup()
    grids = grids_for(table, seat := _seat(request, setup))
    if request.method == "POST":
        fill_some(ensure_visitor(request), grids)
        return redirect(request.get_full_path())
    cells, names = cells_so_far(visitor, grids), names_at(setup)
    context = {
        "chosen": chosen,
        "choices": choices,
        "seats": [names[each] for each in Betting.start(setup).waiting],
        "seat": names[seat],
        "done": sum(map(len, cells.values())),
        "total": len(GRID) * len(grids),
    }
    if context["done"] == context["total"]:
        context["sheet"] = [_drawn(grid, mix) for grid, mix in mixes(cells).items()]
    if chart_applies(table.size, table.rake):
        groups = [(hand, GROUP_OF[hand]) for hand in GRID]
        book = [groups[start : start + 13] for start in range(0, len(groups), 13)]
        context |= {"book": book, "groups": GROUPS, "rows": ROWS}
    return render(request, "analysis/chart.html", context)


def _seat(request: HttpRequest, setup: Setup) -> Seat:
    """By its name, which means the same at another table, by its row in the book, or by number."""
    names, order = names_at(setup), Betting.start(setup).waiting
    asked = request.GET.get("seat", "").capitalize().replace("Utg", "UTG")
    if asked in names:
        return names.index(asked)
    row, _, place = asked.lower().partition(" ")
    if row in POSITIONS or asked in (*EARLY_SEATS, "Lojack", "Hijack"):
        alike = [seat for seat in order if position_of(setup, seat) == row] or [order[0]]
        return alike[min(int(place), len(alike)) - 1] if place in list("123") else alike[0]
    return seat if (seat := number_in(request, "seat", -1)) in order else setup.button


def _drawn(grid: Grid, mix: RangeMix) -> dict[str, Any]:
    drawn = DrawnRange(mix, grid.spot.betting, ())
    return {
        "opening": grid.opening,
        "title": grid.title,
        "story": _story(grid),
        "drawn": drawn,
        "grid": drawn.grid(has_buttons=False),
        "url": address_of(grid.spot, view="coach"),
    }


def _story(grid: Grid) -> str:
    table, raises, doing = grid.spot.table, 0, dict[str, list[str]]()
    for action in (each for each in grid.spot.betting.log if each.move is not FOLD):
        raises += action.move is RAISE
        style, name = table.styles[action.seat], short_name(table.names[action.seat])
        name += "" if style.is_human else f" ({bot_kind(style)})"
        verb = ("limp", "raise", "three-bet")[raises]
        doing.setdefault(verb, []).append("You" if action.seat == grid.seat else name)
    said = [
        f"{listed(names, 'and')} {verb}{'' if names[1:] or names == ['You'] else 's'}"
        for verb, names in doing.items()
    ]
    return (", and ".join(said) or "Nobody is in yet") + "."
