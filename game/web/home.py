"""The front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from bots.tables import TABLES, title_of
from coach.web.policy import Cost, serves
from game.models import Visitor
from game.pages.visitors import visitor_of
from game.study import course, grading
from game.study.next_step import next_step
from game.study.report import report

_RECENT = 5


@serves(get=Cost.ACTION)
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context = {"tables": [(name, title_of(name), lineup.about) for name, lineup in TABLES.items()]}
    return render(request, "game/home.html", context | (_own(visitor) if visitor else {}))


def _own(visitor: Visitor) -> dict[str, Any]:
    own: dict[str, Any] = {"saved": visitor.saved_tables.all()}
    if not (visitor.sessions.exists() or visitor.progress.exists()):
        return own
    found, standings = report(visitor.sessions.all()), course.standings(visitor, timezone.now())
    return own | {
        "sessions": visitor.sessions.at_tables()[:_RECENT],
        "waiting": grading.waiting(visitor).count(),
        "step": next_step(standings, found.summary.habits),
        "is_placed": any(each.was_missed or each.progress.is_known for each in standings),
        "report": found,
    }
