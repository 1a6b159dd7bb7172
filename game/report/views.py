"""The pages that look back on play: the leak report and the list of hands."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from coach.chart import POSITIONS
from core.forms import number_in
from core.limits import Cost, serves
from core.pacing import Pace, time_left
from game.models import PlayedHand
from game.report import grading
from game.report.exporting import HANDS_A_FILE, as_text, history_file, record_of
from game.report.filters import HandFilter
from game.report.listing import query_of, rows_of
from game.report.luck import groups_in
from game.report.notes import remarks_on, tags_of
from game.report.tallies import Report, report_of
from game.visitors import reader
from holdem.histories import Record, writable

_A_PAGE = 40


@serves(get=Cost.CALCULATION)
def leaks(request: HttpRequest) -> HttpResponse:
    visitor = reader(request)
    form = HandFilter(request.GET, visitor)
    found = report_of(form.sessions(), form.assisted)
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
        "groups": groups_in(found, form.sessions()),
        "positions": [(at, summary.win_rate(at), summary.statistics(at)) for at in POSITIONS],
    }
    return render(request, "report/leaks.html", context)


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
    pace = Pace.read(request.GET.get("graded", ""))
    if request.method == "POST":
        pace = pace.after(lambda: grading.grade_some(visitor, waiting))
        return redirect(f"{request.path}?of={total}&graded={pace}")
    context = {"done": total - left, "total": total, "time_left": time_left(pace.seconds_for(left))}
    return render(request, "report/regrade.html", context)


@serves(get=Cost.ACTION)
def hand_list(request: HttpRequest) -> HttpResponse:
    form = HandFilter(request.GET, reader(request))
    found = form.hands()
    total = found.count()
    pages = max(-(-total // _A_PAGE), 1)
    page = min(number_in(request, "page", 1), pages) or 1
    context = {
        "form": form,
        "rows": rows_of(form, (page - 1) * _A_PAGE, page * _A_PAGE),
        "total": total,
        "tags": tags_of(form.visitor),
        "matching": form.totals(),
        "page": page,
        "pages": pages,
        "parts": range(1, -(-total // HANDS_A_FILE) + 1),
        "is_narrowed": any(request.GET.get(key) for key in form.fields if key != "sort"),
        "query": query_of(form),
    }
    return render(request, "report/hands.html", context, status=400 if form.problems else 200)


@serves(get=Cost.CALCULATION)
def export(request: HttpRequest) -> HttpResponseBase:
    format, part = request.GET.get("format", "phh"), number_in(request, "part", 1) or 1
    found = HandFilter(request.GET, reader(request)).hands().order_by("played", "number")
    ids = list(found.values_list("id", flat=True)[(part - 1) * HANDS_A_FILE : part * HANDS_A_FILE])
    if format not in writable() or not ids:
        raise Http404
    texts = as_text(_records(ids), format)
    if not (first := next(texts, "")):
        title = writable()[format].title
        messages.error(request, f"{title} cannot hold a hand that stops early. Choose PHH.")
        return redirect("hands")
    return history_file(chain([first], texts), f"hands-{part}" if part > 1 else "hands", format)


def _records(ids: list[int]) -> Iterator[Record]:
    for start in range(0, len(ids), 200):
        hands = PlayedHand.objects.filter(id__in=ids[start : start + 200]).order_by(
            "played", "number"
        )
        for hand in hands.prefetch_related("session", "note__tags"):
            yield replace(record_of(hand), remarks=remarks_on(hand))
