"""The pages that look back on play: the leak report, the list of hands and the list of sessions."""

from collections.abc import Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from coach.chart import POSITIONS
from core.forms import number_in
from core.limits import Cost, serves
from game.imports import opponents
from game.models import LONGEST_NAME, PlayedHand
from game.report import grading
from game.report.deleting import delete_sessions
from game.report.exporting import HANDS_A_FILE, as_text, history_file, record_of
from game.report.filters import HandFilter
from game.report.tallies import Report, report_of
from game.visitors import owned_session, reader, sessions_of
from holdem.histories import Record, writable
from holdem.money import Currency
from holdem.stored import one_line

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
        "money": [
            Currency(symbol).text(int(net) if net == int(net) else net, signed=True)
            + ("" if symbol else " chips")
            for symbol, net in summary.money.items()
        ],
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
    if request.method == "POST":
        grading.grade_some(visitor, waiting)
        return redirect(f"{request.path}?of={total}")
    return render(request, "report/regrade.html", {"done": total - left, "total": total})


@serves(get=Cost.FREE)
def hand_list(request: HttpRequest) -> HttpResponse:
    form = HandFilter(request.GET, reader(request))
    found = form.hands()
    total = found.count()
    pages = max(-(-total // _A_PAGE), 1)
    page = min(number_in(request, "page", 1), pages) or 1
    context = {
        "form": form,
        "rows": form.rows((page - 1) * _A_PAGE, page * _A_PAGE),
        "total": total,
        "matching": form.totals(),
        "page": page,
        "pages": pages,
        "parts": range(1, -(-total // HANDS_A_FILE) + 1),
        "is_narrowed": any(value for key, value in request.GET.items() if key != "sort"),
    }
    return render(request, "report/hands.html", context)


@serves(get=Cost.CALCULATION)
def export(request: HttpRequest) -> HttpResponseBase:
    format, part = request.GET.get("format", "phh"), number_in(request, "part", 1) or 1
    found = HandFilter(request.GET, reader(request)).hands().order_by("id")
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
        hands = PlayedHand.objects.filter(id__in=ids[start : start + 200]).order_by("id")
        yield from map(record_of, hands.prefetch_related("session"))


@serves(get=Cost.FREE)
def session_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(sessions_of(request), 30).get_page(request.GET.get("page"))
    return render(request, "report/sessions.html", {"sessions": page})


@serves(post=Cost.ACTION)
def rename_session(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, name = owned_session(request, session_id), one_line(request.POST.get("name", ""))
    if 0 < len(name) <= LONGEST_NAME:
        sessions_of(request).filter(id=session.id).update(name=name, renamed=timezone.now())
    else:
        messages.error(
            request, f"A name has 1 to {LONGEST_NAME} characters, so “{name}” was not saved."
        )
    return redirect("sessions")


@serves(post=Cost.CALCULATION)
def delete_session(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_session(request, session_id)
    visitor = session.visitor
    delete_sessions(visitor.sessions.filter(id=session.id))
    if session.is_imported:
        opponents.refresh_reads(visitor)
    messages.success(request, f"“{session.name}” is deleted.")
    return redirect("sessions")
