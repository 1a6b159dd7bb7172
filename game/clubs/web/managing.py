"""What owners and managers set up: tables and bots."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from coach.web.policy import Cost, serves
from game.clubs import membership, tables
from game.clubs.models import Member, Role
from game.clubs.room import Refused
from game.clubs.web.access import for_role, now
from game.clubs.web.club import club_context
from game.clubs.web.forms import AddBotsForm, AssignForm, CashForm, SitAndGoForm
from game.pages.fields import first_error


@serves(get=Cost.FREE, post=Cost.ACTION)
@for_role(Role.MANAGER)
def new_table(request: HttpRequest, me: Member) -> HttpResponse:
    is_sit_and_go = request.GET.get("kind") == "sit-and-go"
    initial = {"name": "Sit-and-go" if is_sit_and_go else f"Table {me.club.tables.count() + 1}"}
    form = (SitAndGoForm if is_sit_and_go else CashForm)(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            membership.add_table(me.club, form.cleaned_data["name"], form.rules)
            return redirect(me.club)
        except Refused as error:
            form.add_error(None, str(error))
    context = club_context(me) | {"form": form, "is_sit_and_go": is_sit_and_go}
    return render(request, "clubs/new_table.html", context, status=400 if form.errors else 200)


@serves(post=Cost.ACTION)
@for_role(Role.MANAGER)
def close_table(request: HttpRequest, me: Member, table_id: int) -> HttpResponse:
    try:
        tables.close(get_object_or_404(me.club.tables, id=table_id, is_closed=False), now())
    except Refused as error:
        messages.error(request, str(error))
    return redirect(me.club)


@serves(get=Cost.FREE, post=Cost.ACTION)
@for_role(Role.MANAGER)
def bots(request: HttpRequest, me: Member) -> HttpResponse:
    club, context = me.club, club_context(me)
    open_tables = list(club.tables.filter(is_closed=False))
    table = request.GET.get("table") or next((each.id for each in open_tables), None)
    initial = {"table": table, "chips": club.welcome or 10_000}
    form = AddBotsForm(club, request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        try:
            added = [
                membership.add_bot(club, form.style, given["table"], given["chips"], now()).name
                for _ in range(given["count"])
            ]
            messages.success(request, f"Added {', '.join(added)}.")
            return redirect("clubs:bots", club.id)
        except Refused as error:
            form.add_error(None, str(error))
    roster = club.members.filter(is_removed=False).exclude(brain="")
    context |= {
        "form": form,
        "tables": open_tables,
        "bots": [(bot, membership.whereabouts(bot, open_tables)) for bot in roster],
    }
    return render(request, "clubs/bots.html", context, status=400 if form.errors else 200)


def _bot(me: Member, member_id: int) -> Member:
    return get_object_or_404(me.club.members.exclude(brain=""), id=member_id, is_removed=False)


@serves(post=Cost.ACTION)
@for_role(Role.MANAGER)
def assign(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    bot, form = _bot(me, member_id), AssignForm(me.club, request.POST)
    try:
        if not form.is_valid():
            raise Refused(first_error(form))
        membership.assign(bot, form.cleaned_data["table"], now())
    except Refused as error:
        messages.error(request, str(error))
    return redirect("clubs:bots", me.club_id)


@serves(post=Cost.ACTION)
@for_role(Role.MANAGER)
def remove_bot(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    membership.remove(_bot(me, member_id), now())
    return redirect("clubs:bots", me.club_id)
