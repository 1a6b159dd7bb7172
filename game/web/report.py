"""The leak report, and bringing its grades up to date."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.preflop.chart import POSITIONS
from coach.web.policy import Cost, serves
from game.pages.fields import number_in
from game.pages.visitors import reader
from game.study import grading
from game.study.report import Report, report
from game.web.filters import HandFilter
from holdem.money import Currency


@serves(get=Cost.CALCULATION)
def leaks(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    form = HandFilter(request.GET, visitor)
    found = report(form.sessions(), form.assisted)
    summary = found.summary
    context = {
        "form": form,
        "report": found,
        "summary": summary,
        "advice": "seen" if found.is_assisted else "unseen",
        "waiting": grading.waiting(visitor).count(),
        "habits": _habits(found),
        "rate": (rate := summary.win_rate()),
        "is_losing": rate and rate.mean < -rate.band,
        "money": [
            Currency(symbol).text(int(net) if net == int(net) else net, signed=True)
            + ("" if symbol else " chips")
            for symbol, net in summary.money.items()
        ],
        "positions": [(at, summary.win_rate(at), summary.statistics(at)) for at in POSITIONS],
    }
    return render(request, "study/leaks.html", context)


def _habits(found: Report) -> list[dict[str, Any]]:
    habits = found.summary.habits
    return [
        habit._asdict()
        | {
            "size": habit.cost / habits[0].cost,
            "rates": found.rates(habit.key),
            "trend": found.trend(habit.key),
        }
        for habit in habits
    ]


@serves(get=Cost.FREE, post=Cost.CALCULATION)
def regrade(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    waiting = grading.waiting(visitor)
    left = waiting.count()
    total = max(number_in(request, "of"), left)
    if request.method == "POST":
        grading.grade_some(visitor, waiting)
        return redirect(f"{request.path}?of={total}")
    return render(request, "study/regrade.html", {"done": total - left, "total": total})
