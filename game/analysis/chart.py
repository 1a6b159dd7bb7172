"""The Chart page: the book's chart, and ranges for the player's own table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.chart import GROUP_OF, GROUPS, POSITIONS, ROWS
from coach.people import bot_kind
from core.forms import number_in
from core.limits import Cost, serves
from core.words import listed
from game.analysis.grids import OPENINGS, Grid, openings_at, seats_at
from game.analysis.models import cells_so_far, fill_some
from game.table.lobby import table_choices
from game.visitors import ensure_visitor, reader
from holdem.holdings import CELL_SIZES, COUNT, GRID
from holdem.rules import RAISE


@serves(get=Cost.FREE, post=Cost.CALCULATION)
def chart(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    chosen, choices = table_choices(visitor, request.GET.get("table", ""))
    seats = seats_at(chosen.table)
    seat = _seat(request, seats)
    openings = openings_at(chosen.table, seat)
    opening = asked if (asked := request.GET.get("situation")) in openings else openings[0]
    grid = Grid(chosen.table, seat, opening)
    if request.method == "POST":
        fill_some(ensure_visitor(request), grid)
        return redirect(f"{request.get_full_path()}#ranges")
    cells = cells_so_far(visitor, grid)
    context = {
        "grid": _in_rows([(hand, GROUP_OF[hand]) for hand in GRID]),
        "groups": GROUPS,
        "rows": ROWS,
        "chosen": chosen,
        "choices": choices,
        "seats": seats,
        "seat": seat,
        "openings": {key: OPENINGS[key] for key in openings},
        "opening": opening,
        "story": _story(grid, seats),
        "done": len(cells),
        "total": len(GRID),
        **(_ranges(grid, cells) if len(cells) == len(GRID) else {}),
    }
    return render(request, "analysis/chart.html", context)


def _seat(request: HttpRequest, seats: dict[int, str]) -> int:
    """By its name, which means the same at another table, or by its number."""
    by_name, asked = {name: seat for seat, name in seats.items()}, request.GET.get("seat", "")
    if asked in by_name:
        return by_name[asked]
    if (position := asked.rstrip(" 0123456789")) in POSITIONS:  # which this table has fewer of
        alike = [seat for seat, name in seats.items() if name.startswith(position)]
        return alike[-1] if alike else next(iter(seats))
    return seat if (seat := number_in(request, "seat", -1)) in seats else by_name["button"]


def _in_rows(cells: list[Any]) -> list[list[Any]]:
    return [cells[start : start + 13] for start in range(0, len(cells), 13)]


def _story(grid: Grid, seats: dict[int, str]) -> str:
    def name(seat: int) -> str:
        style = grid.start.styles[seat]
        return "a typical player" if style.is_human else f"the {bot_kind(style)} bot"

    who = [
        f"{name(seat)} ({seats[seat]}) {'raises' if move is RAISE else 'limps'}"
        for seat, move in grid.entered.items()
    ]
    before = listed(who or ["nobody is in yet"], "and")
    return f"{seats[grid.seat].capitalize()}: {before}."


def _ranges(grid: Grid, cells: str) -> dict[str, Any]:
    is_free = seats_at(grid.table)[grid.seat] == "big blind" and grid.opening == "limpers"
    verbs = {"r": "raise", "c": "check" if is_free else "call", "f": "fold"}
    moves = [verbs[letter.lower()] for letter in cells]
    shares = {
        verb: CELL_SIZES[[move == verb for move in moves]].sum() / COUNT for verb in verbs.values()
    }
    return {
        "ranges": _in_rows(list(zip(GRID, moves, map(str.islower, cells), strict=True))),
        "shares": {verb: float(share) for verb, share in shares.items() if share},
    }
