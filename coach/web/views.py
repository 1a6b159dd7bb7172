"""The pages that only explain."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bots.profile import ABOUT
from coach.chart import ROWS
from coach.groups import GROUP_OF, GROUPS
from coach.web import measurements
from holdem.holdings import GRID


@require_safe
def chart(request: HttpRequest) -> HttpResponse:
    cells = [(hand, GROUP_OF[hand]) for hand in GRID]
    grid = [cells[start : start + 13] for start in range(0, len(cells), 13)]
    return render(request, "coach/chart.html", {"grid": grid, "groups": GROUPS, "rows": ROWS})


@require_safe
def how_it_works(request: HttpRequest) -> HttpResponse:
    context = {"band_rows": measurements.band_rows(), "audit": measurements.audit(), "bots": ABOUT}
    return render(request, "coach/how.html", context)
