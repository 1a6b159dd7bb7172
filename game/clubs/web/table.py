"""A club table's page, its poll, and the posts that move it on."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.vary import vary_on_headers

from bots.style import HUMAN
from core.limits import Cost, serves
from game.clubs import tables
from game.clubs.histories import seen_by
from game.clubs.models import Member, Role, Table
from game.clubs.room import Refused
from game.clubs.room.cash import CashGame
from game.clubs.room.sit_and_go import SitAndGo
from game.clubs.web.access import for_role, now
from game.clubs.web.club import club_context
from game.clubs.web.forms import CLOCKS, ClockForm, as_one_line, valid
from game.clubs.web.table_context import table_context
from game.table.felt import Absence, scene
from game.visitors import visitor_id_of
from holdem.errors import PokerError, quoted
from holdem.money import plain_number
from holdem.rules import RAISE, Move

_Change = Callable[[HttpRequest, Member, Table], None]


def _table(me: Member, table_id: int) -> Table:
    return get_object_or_404(me.club.tables, id=table_id)


def _closed(request: HttpRequest, table: Table) -> HttpResponse:
    if request.headers.get("HX-Request"):
        raise Http404
    messages.info(request, f"{table.name} is closed.")
    return redirect(table.club)


def _render(
    request: HttpRequest, me: Member, table: Table, template: str, notice: str = ""
) -> HttpResponse:
    context = table_context(table, me, now()) | {"notice": notice, "clocks": CLOCKS}
    return render(request, template, context, status=400 if notice else 200)


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def page(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
    if (table := _table(me, table_id)).is_closed:
        return _closed(request, table)
    try:
        tables.poll(table, me, now())
    except OperationalError:  # a full disk: show it as it is stored, and let its polls say why
        table = _table(me, table_id)
    return _render(request, me, table, "clubs/table.html")


@serves(post=Cost.FREE, is_quick=True)
def poll(request: HttpRequest, club_id: UUID, table_id: int) -> HttpResponseBase:
    version, is_hidden = request.POST.get("version", ""), request.POST.get("hidden") == "true"
    if tables.is_idle(visitor_id_of(request), club_id, table_id, version, is_hidden, now()):
        return HttpResponse(status=204)
    return _busy_poll(request, club_id, table_id=table_id, is_hidden=is_hidden)


@for_role(Role.PLAYER)
def _busy_poll(request: HttpRequest, me: Member, table_id: int, is_hidden: bool) -> HttpResponse:
    if (table := _table(me, table_id)).is_closed:
        raise Http404
    tables.poll(table, me, now(), is_hidden)
    if request.POST.get("version") == f"{table.version}.{me.balance}":
        return HttpResponse(status=204)
    return _render(request, me, table, "clubs/_table.html")


def _changes(
    least: Role, is_quick: bool = False
) -> Callable[[_Change], Callable[..., HttpResponse]]:
    """A post that changes the table, and is answered with the table as it then stands."""

    def decorate(change: _Change) -> Callable[..., HttpResponse]:
        @serves(post=Cost.ACTION, is_quick=is_quick)
        @vary_on_headers("HX-Request")
        @for_role(least)
        @wraps(change)
        def view(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
            table, notice = _table(me, table_id), ""
            if table.is_closed:
                return _closed(request, table)
            tables.poll(table, me, now())  # apart, so that a refusal does not undo what was due
            try:
                change(request, me, table)
            except PokerError as error:
                table, notice = _table(me, table_id), str(error)
            if request.headers.get("HX-Request"):
                me.refresh_from_db(fields=["balance"])
                return _render(request, me, table, "clubs/_table.html", notice)
            if notice:
                messages.error(request, notice)
            return redirect(table)

        return view  # type: ignore[return-value]

    return decorate


def _number(request: HttpRequest, name: str) -> int | None:
    typed = request.POST.get(name, "")
    digits = plain_number(typed)
    if digits and not (digits.isdecimal() and len(digits) < 15):
        raise Refused(f"{quoted(typed)} is not a whole number of chips.")
    return int(digits) if digits else None


@_changes(Role.PLAYER)
def sit(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        if table.is_closed or not me.club.members.filter(id=me.id, is_removed=False).exists():
            raise Refused("This table is closed to you.")
        room.sit(me.guest, _number(request, "chips"), _number(request, "chair"))


@_changes(Role.PLAYER, is_quick=True)
def act(request: HttpRequest, me: Member, table: Table) -> None:
    if (move := Move.__members__.get(request.POST.get("move", "").upper())) is None:
        raise Refused("Choose fold, call or raise.")
    to = _number(request, "to") if move is RAISE else None
    if move is RAISE and to is None and "to" in request.POST:
        raise Refused("Say how much to bet.")
    with tables.running(table, now()) as room:
        room.act(me.id, request.POST.get("turn", ""), move, to)


@_changes(Role.PLAYER)
def leave(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        room.leave(me.id)
        if me.manages:
            room.let_go_of_pause()


@_changes(Role.PLAYER)
def sit_out(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        room.sit_out(me.id, request.POST.get("out") == "true")


@_changes(Role.PLAYER)
def top_up(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        if not isinstance(room, CashGame):
            raise Refused("There are no top-ups in a sit-and-go.")
        if _number(request, "balance") != room.house.balance(me.id):  # a double click
            raise Refused("Your balance has just changed, so nothing more was added.")
        room.top_up(me.id, _number(request, "chips") or 0)


@_changes(Role.PLAYER)
def start(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        if not isinstance(room, SitAndGo):
            raise Refused("A cash game starts by itself.")
        room.start(me.id)


@_changes(Role.PLAYER)
def say(request: HttpRequest, me: Member, table: Table) -> None:
    tables.say(table, me, as_one_line(request.POST.get("text", "")), now())


@serves(post=Cost.ACTION)
def pause(request: HttpRequest, **ids: UUID | int) -> HttpResponse:
    return (_pause if request.POST.get("paused") == "true" else _resume)(request, **ids)


@_changes(Role.MANAGER)
def _pause(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        room.pause(True)
        if not room.state.is_seated(me.id):  # Their page will not renew it, so it lasts longer.
            room.hold_pause(is_hidden=True)


@_changes(Role.PLAYER)
def _resume(request: HttpRequest, me: Member, table: Table) -> None:
    with tables.running(table, now()) as room:
        if me.manages:
            room.pause(False)
        elif room.state.may_resume(me.id):
            room.pause(False)
            room.house.announce(f"{me.name} resumes the game.")
        elif room.state.wants_pause:
            raise Refused("Only a manager can resume, or a seated player once the managers leave.")


@_changes(Role.MANAGER)
def set_clock(request: HttpRequest, me: Member, table: Table) -> None:
    tables.set_clock(table, valid(ClockForm(request.POST))["clock"], now())


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def log(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
    table, context = _table(me, table_id), club_context(me)
    hands = Paginator(table.hands.order_by("-id"), 20).get_page(request.GET.get("page"))
    rows = []
    for hand in hands:
        record, seat = seen_by(hand, me)
        view, styles = record.hand.view(seat), (HUMAN,) * len(record.names)
        absences = dict.fromkeys(record.unchosen, Absence.UNKNOWN)
        felt = scene(view, record.names, styles, record.currency, record.outcome, None, absences)
        rows.append((record, view, felt))
    context |= {"table": table, "hands": hands, "rows": rows}
    return render(request, "clubs/log.html", context)
