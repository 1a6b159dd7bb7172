"""A club's front page, its people and its ledger."""

import csv
from io import StringIO
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from coach.web.policy import Cost, serves
from game.clubs import histories, ledger, membership, tables
from game.clubs.models import Member, Role
from game.clubs.room import Refused
from game.clubs.web.access import for_role, now
from game.clubs.web.forms import CreditForm
from game.imports import importing
from game.pages.downloads import attachment, history_file
from game.pages.fields import first_error, number_in
from game.pages.sharing import address_for_friends, is_local_only
from game.pages.visitors import ensure_visitor
from game.study.exporting import as_text
from holdem.histories import writable


def club_context(me: Member) -> dict[str, Any]:
    """Someone on the club's other pages is still here, as if their table's page were hidden."""
    tables.catch_up(me.club, now())
    seats = [
        each
        for each in me.club.tables.filter(is_closed=False)
        if (player := each.presence_of(me)) and not player.has_left
    ]
    for table in seats:
        tables.poll(table, me, now(), is_hidden=True)
    me.refresh_from_db(fields=["balance"])
    return {"me": me, "club": me.club, "seats": seats}


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def front(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    context = club_context(me) | {
        "tables": [(table, table.presence_of(me)) for table in club.tables.filter(is_closed=False)],
        "invitation": address_for_friends(request, reverse("clubs:join", args=[club.invitation]))
        if me.manages
        else "",
        "private_link": address_for_friends(request, reverse("clubs:device", args=[me.key])),
        "is_local": is_local_only(request),
        "closed": club.tables.filter(is_closed=True, hands__isnull=False).distinct(),
    }
    return render(request, "clubs/club.html", context)


@serves(post=Cost.ACTION)
@for_role(Role.OWNER)
def replace_invitation(request: HttpRequest, me: Member) -> HttpResponse:
    membership.replace_invitation(me.club)
    messages.success(request, "The old invitation no longer works. This is the new one.")
    return redirect(me.club)


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def people(request: HttpRequest, me: Member) -> HttpResponse:
    context = club_context(me) | {"people": me.club.members.filter(is_removed=False, brain="")}
    return render(request, "clubs/people.html", context)


def _fellow(me: Member, member_id: int) -> Member:
    return get_object_or_404(me.club.members, id=member_id, is_removed=False)


def _back_to(member: Member) -> HttpResponse:
    return redirect("clubs:bots" if member.brain else "clubs:people", member.club_id)


@serves(post=Cost.ACTION)
@for_role(Role.MANAGER)
def credit(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member, form = _fellow(me, member_id), CreditForm(request.POST)
    if form.is_valid():
        membership.credit(member, chips := form.cleaned_data["chips"], now())
        messages.success(request, f"{member.name} is credited {chips:,} chips.")
    else:
        messages.error(request, first_error(form))
    return _back_to(member)


@serves(post=Cost.ACTION)
@for_role(Role.OWNER)
def appoint(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = _fellow(me, member_id)
    try:
        membership.appoint(member, request.POST.get("role") == Role.MANAGER)
    except Refused as error:
        messages.error(request, str(error))
    return _back_to(member)


@serves(post=Cost.ACTION)
@for_role(Role.OWNER)
def remove(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = _fellow(me, member_id)
    try:
        membership.remove(member, now())
        messages.success(
            request, f"{member.name} is removed. To keep them out, replace the invitation too."
        )
    except Refused as error:
        messages.error(request, str(error))
    return _back_to(member)


def _results(request: HttpRequest, me: Member) -> dict[str, Any]:
    club = me.club
    with transaction.atomic():  # so that no chip is counted both at a table and in a balance
        club.lock()
        at_tables, nights = tables.holdings(club, now()), ledger.nights(club)
        latest = nights[0][0] if nights else 0
        night = number_in(request, "night", latest)
        rows = ledger.results(club, night, at_tables if night == latest else {}) if night else []
    return {"nights": nights[:30], "night": night, "rows": rows, "start": dict(nights).get(night)}


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def results(request: HttpRequest, me: Member) -> HttpResponse:
    lines = Paginator(ledger.entries(me.club).select_related("member", "table"), 30)
    context = _results(request, me) | club_context(me)
    context |= {
        "ledger": lines.get_page(request.GET.get("page")),
        "hands": me.hands.count(),
        "limit_hands": me.hands.filter(table__settings__no_limit=False).count(),
    }
    return render(request, "clubs/results.html", context)


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def results_csv(request: HttpRequest, me: Member) -> StreamingHttpResponse:
    found, text = _results(request, me), StringIO("\ufeff")  # the mark tells Excel that it is UTF-8
    text.seek(1)
    writer = csv.writer(text)
    writer.writerow(["name", "bot", "buy_ins", "cash_outs", "at_tables", "net"])
    for row in found["rows"]:
        name = row.member.name
        name = f"'{name}" if name[0] in "=+-@" else name  # or a spreadsheet would run it
        writer.writerow([name, "yes" if row.member.brain else "no", *row[1:], row.net])
    return attachment([text.getvalue()], f"night-{found['night']}.csv", "text/csv; charset=utf-8")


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
    return redirect(importing.begin(ensure_visitor(request), [(me.club.name, text.encode())]))
