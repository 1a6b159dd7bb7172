"""The front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from bots.tables import TABLES, title_of
from core.limits import Cost, serves
from game.course.models import lesson_standings, next_step
from game.models import Visitor
from game.report import grading
from game.report.luck import groups_in
from game.report.tallies import report_of
from game.visitors import visitor_of

_RECENT = 5


@serves(get=Cost.ACTION)
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context = {"tables": [(name, title_of(name), lineup.about) for name, lineup in TABLES.items()]}
    return render(request, "home/home.html", context | (_own(visitor) if visitor else {}))


def _own(visitor: Visitor) -> dict[str, Any]:
    own: dict[str, Any] = {"saved": visitor.saved_tables.all()}
    if not (visitor.sessions.exists() or visitor.progress.exists()):
        return own
    found, standings = report_of(visitor.sessions.all()), lesson_standings(visitor, timezone.now())
    groups = groups_in(found, visitor.sessions.all())
    return own | {
        "sessions": visitor.sessions.at_tables()[:_RECENT],
        "waiting": grading.waiting(visitor).count(),
        "step": next_step(standings, found.summary.habits),
        "is_placed": any(each.was_missed or each.progress.is_known for each in standings),
        "report": found,
        "group": next((each for each in groups if each.rates["adjusted"]), None),
    }
