"""The table of sessions and that of an import's days, and renaming and deleting a session."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from msgspec import Raw, json

from coach.report.counts import LUCK, Counts, added_up
from coach.report.summary import Summary
from core.limits import Cost, serves
from game.imports import opponents
from game.models import LONGEST_NAME, PlayedHand, Session
from game.report import grading
from game.report.deleting import delete_sessions
from game.report.luck import LuckGroup, luck_groups, sound_rates_for
from game.report.models import Tally
from game.visitors import owned_session, reader, sessions_of
from holdem.histories.times import eastern
from holdem.lazy import cached_property
from holdem.stored import one_line

_A_PAGE = 30
_WANTED = ("hands", "result/", "money/", LUCK)  # of a tally's rows
_ROWS = json.Decoder(dict[str, Raw])


@dataclass(frozen=True)
class Row:
    """A session, or one day of it."""

    session: Session
    name: str
    played: datetime | date
    hands: int
    summary: Summary
    groups: list[LuckGroup]

    @cached_property
    def net(self) -> float:
        return self.summary.net

    @property
    def is_win_rate(self) -> bool:
        return any(each.is_win_rate for each in self.groups)

    @property
    def adjusted(self) -> float | None:
        return sum(each.total.mean for each in self.groups) if self.groups else None


# By the name in the address: its heading, and what it sorts by.
_COLUMNS: dict[str, tuple[str, Callable[[Row], Any]]] = {
    "name": ("Session", lambda row: row.name.casefold()),
    "played": ("Last played", lambda row: row.played),
    "hands": ("Hands", lambda row: row.hands),
    "result": ("Result", lambda row: row.net),
    "adjusted": ("Adjusted", lambda row: row.adjusted),
    "errors": ("Errors", lambda row: row.summary.totals.cost),
}


@serves(get=Cost.CALCULATION)
def table(request: HttpRequest) -> HttpResponse:
    sessions, tallies = sessions_of(request), defaultdict[UUID, list[Counts]](list)
    stored = Tally.objects.filter(session__in=sessions.values("id"))
    for session, text in stored.values_list("session", Cast("counts", TextField())).iterator():
        tallies[session].append(_wanted_in(text))
    newest = PlayedHand.objects.filter(session=OuterRef("id"), played__isnull=False)
    dated = sessions.annotate(newest=Subquery(newest.order_by("-played").values("played")[:1]))
    counts = {each: added_up(tallies[each.id]) for each in dated}
    rates, rows = sound_rates_for(counts.values(), sessions), []
    for each, own in counts.items():
        played = (each.is_imported and each.newest) or each.last_played
        figures = each.hands_finished, Summary(own), luck_groups(own, [], rates)
        rows.append(Row(each, each.name, played, *figures))
    return _show(request, rows, {})


@serves(get=Cost.CALCULATION)
def days(request: HttpRequest, session_id: UUID) -> HttpResponse:
    """One import may hold a year of play."""
    session, counts, sizes = owned_session(request, session_id), {}, {}
    hands = session.hands.filter(played__isnull=False).order_by("played")
    found = hands.values_list("played", Cast("counts", TextField())).iterator()
    for day, some in groupby(found, key=lambda hand: eastern(hand[0]).date()):
        each = [_wanted_in(text) for _, text in some]
        counts[day], sizes[day] = added_up(each), len(each)
    rates = sound_rates_for(counts.values(), sessions_of(request))
    rows = [
        Row(session, str(day), day, sizes[day], Summary(own), luck_groups(own, [], rates))
        for day, own in counts.items()
    ]
    return _show(request, rows, {"batch": session})


def _wanted_in(text: str) -> Counts:
    return {
        key: json.decode(row) for key, row in _ROWS.decode(text).items() if key.startswith(_WANTED)
    }


def _show(request: HttpRequest, rows: list[Row], context: dict[str, Any]) -> HttpResponse:
    titles = {name: title for name, (title, _) in _COLUMNS.items()}
    if "batch" in context:
        del titles["name"]
        titles["played"] = "Day"
    if any(row.groups for row in rows) and not any(row.is_win_rate for row in rows):
        titles["adjusted"] = "Vs. sound"
    sort = request.GET.get("sort", "")
    sort = sort if sort.removeprefix("-") in titles else "-played"
    column, is_falling = sort.removeprefix("-"), sort.startswith("-")
    key = _COLUMNS[column][1]
    ranked = sorted((row for row in rows if key(row) is not None), key=key, reverse=is_falling)
    if column == "adjusted":  # A gain on sound play is not a result, so it does not rank with them.
        ranked.sort(key=lambda row: not row.is_win_rate)
    ranked += [row for row in rows if key(row) is None]
    headings = [
        {
            "name": name,
            "title": title,
            "order": ("descending" if is_falling else "ascending") if name == column else "",
            "sort": name if (is_falling if name == column else name == "name") else f"-{name}",
        }
        for name, title in titles.items()
    ]
    context |= {
        "rows": Paginator(ranked, _A_PAGE).get_page(request.GET.get("page")),
        "headings": headings,
        "has_win_rates": titles["adjusted"] == "Adjusted",
        "waiting": grading.waiting(reader(request)).count(),
    }
    return render(request, "report/sessions.html", context)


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
