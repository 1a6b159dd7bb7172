"""The table of sessions, and renaming and deleting one."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from msgspec import Raw, json

from coach.report.counts import LUCK, Counts, added_up
from coach.report.summary import Summary
from core.limits import Cost, serves
from game.imports import opponents
from game.models import LONGEST_NAME, Session, Tally
from game.report import grading
from game.report.deleting import delete_sessions
from game.report.luck import LuckGroup, luck_groups, sound_rates_for
from game.visitors import owned_session, reader, sessions_of
from holdem.lazy import cached_property
from holdem.stored import one_line

_A_PAGE = 30
_WANTED = ("hands", "result/", "money/", LUCK)  # of a tally's rows


@dataclass(frozen=True)
class SessionRow:
    session: Session
    summary: Summary
    groups: list[LuckGroup]

    @cached_property
    def net(self) -> float:
        return self.summary.net

    @property
    def adjusted(self) -> float | None:
        return sum(each.total.mean for each in self.groups) if self.groups else None


# By the name in the address: its heading, and what it sorts by.
_COLUMNS: dict[str, tuple[str, Callable[[SessionRow], Any]]] = {
    "name": ("Session", lambda row: row.session.name.casefold()),
    "played": ("Last played", lambda row: row.session.last_played),
    "hands": ("Hands", lambda row: row.session.hands_finished),
    "result": ("Result", lambda row: row.net),
    "adjusted": ("Adjusted", lambda row: row.adjusted),
    "errors": ("Errors", lambda row: row.summary.totals.cost),
}


@serves(get=Cost.CALCULATION)
def table(request: HttpRequest) -> HttpResponse:
    sort = request.GET.get("sort", "")
    sort = sort if sort.removeprefix("-") in _COLUMNS else "-played"
    column, is_falling = sort.removeprefix("-"), sort.startswith("-")
    rows, key = _rows(request), _COLUMNS[column][1]
    ranked = sorted((row for row in rows if key(row) is not None), key=key, reverse=is_falling)
    ranked += [row for row in rows if key(row) is None]
    headings = [
        {
            "name": name,
            "title": title,
            "order": ("descending" if is_falling else "ascending") if name == column else "",
            "sort": name if (is_falling if name == column else name == "name") else f"-{name}",
        }
        for name, (title, _) in _COLUMNS.items()
    ]
    context = {
        "rows": Paginator(ranked, _A_PAGE).get_page(request.GET.get("page")),
        "headings": headings,
        "waiting": grading.waiting(reader(request)).count(),
    }
    return render(request, "report/sessions.html", context)


def _rows(request: HttpRequest) -> list[SessionRow]:
    sessions, tallies = sessions_of(request), defaultdict[UUID, list[Counts]](list)
    stored = Tally.objects.filter(session__in=sessions.values("id"))
    for session, text in stored.values_list("session", Cast("counts", TextField())).iterator():
        rows = json.decode(text, type=dict[str, Raw]).items()
        tallies[session].append({k: json.decode(row) for k, row in rows if k.startswith(_WANTED)})
    counts = {each: added_up(tallies[each.id]) for each in sessions}
    rates = sound_rates_for(counts.values(), sessions)
    return [SessionRow(s, Summary(own), luck_groups(own, [], rates)) for s, own in counts.items()]


@serves(post=Cost.ACTION)
def rename(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, name = owned_session(request, session_id), one_line(request.POST.get("name", ""))
    if 0 < len(name) <= LONGEST_NAME:
        sessions_of(request).filter(id=session.id).update(name=name, renamed=timezone.now())
    else:
        messages.error(
            request, f"A name has 1 to {LONGEST_NAME} characters, so “{name}” was not saved."
        )
    return redirect("sessions")


@serves(post=Cost.CALCULATION)
def delete(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_session(request, session_id)
    visitor = session.visitor
    delete_sessions(visitor.sessions.filter(id=session.id))
    if session.is_imported:
        opponents.refresh_reads(visitor)
    messages.success(request, f"“{session.name}” is deleted.")
    return redirect("sessions")
