"""The page that explains the coach."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bots.profile import ABOUT
from coach.web import measurements
from coach.web.policy import Cost, serves


@serves(get=Cost.FREE)
def how_it_works(request: HttpRequest) -> HttpResponse:
    presets = measurements.presets()
    context = {
        "band_rows": measurements.band_rows(),
        "audit": measurements.audit(),
        "people": measurements.people(),
        "bots": [(name, about, presets["seats"][name]) for name, about in ABOUT.items()],
        "preset_hands": presets["hands"],
    }
    return render(request, "coach/how.html", context)
