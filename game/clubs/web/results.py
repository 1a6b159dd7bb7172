"""A club's results, its ledger, and a member's own hands."""

import csv
import re
from collections.abc import Iterable
from io import BytesIO, StringIO
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render

from core.forms import number_in
from core.limits import Cost, serves
from core.responses import attachment
from game.clubs import histories, ledger, tables
from game.clubs.models import Member, Role
from game.clubs.web.access import for_role
from game.clubs.web.club import club_context
from game.imports import uploads
from game.imports.play_against import against_hands
from game.report.exporting import as_text, history_file
from game.visitors import ensure_visitor
from holdem.histories import writable

_HANDS_TO_READ = 1_000
_FORMULA = re.compile(r'(?:^|;)(?=[ "]*[=+@-])')


def _results(request: HttpRequest, me: Member) -> dict[str, Any]:
    club, context = me.club, club_context(me)
    (at_tables, last_line), nights = tables.holdings(club), ledger.nights(club)
    latest = nights[0][0] if nights else 0
    night = number_in(request, "night", latest)
    held = at_tables if night == latest else {}
    rows = ledger.results(club, night, held, last_line) if night else []
    start = dict(nights).get(night)
    return context | {"nights": nights[:30], "night": night, "rows": rows, "start": start}


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def page(request: HttpRequest, me: Member) -> HttpResponse:
    context, lines = _results(request, me), ledger.entries(me.club)
    given, taken_back = ledger.credited(lines)
    pages = Paginator(lines.select_related("member", "table"), 30)
    context |= {
        "ledger": pages.get_page(request.GET.get("page")),
        "pool": {
            "given": given,
            "taken_back": taken_back,
            "out": given - taken_back,
            "removed": sum(member.balance for member in me.club.removed_with_chips),
        },
        "hands": me.hands.count(),
        "limit_hands": me.hands.filter(table__settings__no_limit=False).count(),
    }
    return render(request, "clubs/results.html", context)


def _spreadsheet(name: str, header: str, rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    text = StringIO()
    csv.writer(text).writerow(header.split())
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in rows)
    # The mark tells Excel that it is UTF-8.
    return attachment(["\ufeff" + text.getvalue()], f"{name}.csv", "text/csv; charset=utf-8")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that starts like a formula.

    One that splits lines at semicolons takes no notice of quotes in mid-line, so a cell can start
    after a semicolon too.
    """
    return _FORMULA.sub(r"\g<0>'", cell) if isinstance(cell, str) else cell


def _who(member: Member) -> tuple[str, str]:
    return member.name, "yes" if member.brain else "no"


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def night_csv(request: HttpRequest, me: Member) -> StreamingHttpResponse:
    found = _results(request, me)
    rows = ([*_who(row.member), *row[1:], row.net] for row in found["rows"])
    return _spreadsheet(f"night-{found['night']}", "name bot buy_ins cash_outs at_tables net", rows)


@serves(get=Cost.CALCULATION)
@for_role(Role.PLAYER)
def ledger_csv(request: HttpRequest, me: Member) -> StreamingHttpResponse:
    rows = (
        [
            line.at.isoformat(timespec="seconds"),
            *_who(line.member),
            line.movement,
            line.table and line.table.name,
            line.chips,
        ]
        for line in ledger.entries(me.club).reverse().prefetch_related("member", "table")
    )
    return _spreadsheet("ledger", "time name bot movement table chips", rows)


@serves(get=Cost.CALCULATION)
@for_role(Role.PLAYER)
def export(request: HttpRequest, me: Member) -> StreamingHttpResponse:
    if (format := request.GET.get("format", "phh")) not in writable():
        raise Http404
    return history_file(as_text(histories.own_hands(me), format), "club-hands", format)


@serves(post=Cost.UPLOAD)
@for_role(Role.PLAYER)
def send_to_coach(request: HttpRequest, me: Member) -> HttpResponse:
    if not (text := "".join(as_text(histories.own_hands(me, fixed_limit_only=True), "phh"))):
        messages.error(request, "The coach grades fixed limit, and you have played none here yet.")
        return redirect("clubs:results", me.club_id)
    return redirect(
        uploads.begin(ensure_visitor(request), [(me.club.name, BytesIO(text.encode()))])
    )


@serves(post=Cost.NEW_GAME)
@for_role(Role.PLAYER)
def play_against(request: HttpRequest, me: Member) -> HttpResponse:
    if not (records := list(histories.own_hands(me, fixed_limit_only=True, most=_HANDS_TO_READ))):
        messages.error(request, "Training tables are fixed limit, and you have played none here.")
        return redirect("clubs:results", me.club_id)
    session, about = against_hands(ensure_visitor(request), me.club.name, records[::-1])
    messages.info(request, about)
    return redirect(session)
