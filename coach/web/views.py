"""The pages that only explain."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bots.profile import ABOUT
from coach.preflop.chart import ROWS
from coach.preflop.groups import GROUP_OF, GROUPS
from coach.web import measurements
from coach.web.policy import Cost, serves
from holdem.holdings import GRID


@serves(get=Cost.FREE)
def chart(request: HttpRequest) -> HttpResponse:
    cells = [(hand, GROUP_OF[hand]) for hand in GRID]
    grid = [cells[start : start + 13] for start in range(0, len(cells), 13)]
    return render(request, "coach/chart.html", {"grid": grid, "groups": GROUPS, "rows": ROWS})


@serves(get=Cost.FREE)
def how_it_works(request: HttpRequest) -> HttpResponse:
    context = {
        "band_rows": measurements.band_rows(),
        "audit": measurements.audit(),
        "people": measurements.people(),
        "bots": ABOUT,
    }
    return render(request, "coach/how.html", context)
