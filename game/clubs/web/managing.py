"""What owners and managers do: to tables, and to a member, who may be a person or a bot."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from core.limits import Cost, serves
from game.clubs import membership, tables
from game.clubs.models import Member, Role
from game.clubs.room import Refused
from game.clubs.web.access import for_role, now
from game.clubs.web.club import club_context
from game.clubs.web.forms import (
    AddBotsForm,
    AssignForm,
    CashForm,
    CorrectionForm,
    CreditForm,
    SitAndGoForm,
    valid,
)

_Change = Callable[[HttpRequest, Member, Member], str]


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
    table = get_object_or_404(me.club.tables, id=table_id)
    try:
        tables.close(table, now())
        messages.success(request, f"{table.name} is closed.")
    except Refused as error:
        messages.error(request, str(error))
    return redirect(me.club)


@serves(get=Cost.FREE, post=Cost.ACTION)
@for_role(Role.MANAGER)
def bots(request: HttpRequest, me: Member) -> HttpResponse:
    club, context = me.club, club_context(me)
    open_tables = list(club.tables.filter(is_closed=False))
    roster = list(club.members.filter(is_removed=False).exclude(brain=""))
    likeliest = [*(bot.table_id for bot in reversed(roster)), *(each.id for each in open_tables)]
    table = request.GET.get("table", next(filter(None, likeliest), None))
    initial = {"table": table, "chips": club.welcome or 10_000}
    form = AddBotsForm(club, request.POST or None, initial=initial)
    if form.is_valid():
        count, home, chips = (form.cleaned_data[key] for key in ("count", "table", "chips"))
        try:
            added = membership.add_bots(club, count, form.style, home, chips, now())
            messages.success(request, f"Added {', '.join(bot.name for bot in added)}.")
            query = {"table": home.id if home else ""}
            return redirect(reverse("clubs:bots", args=[club.id], query=query))
        except Refused as error:
            form.add_error(None, str(error))
    context |= {
        "form": form,
        "tables": open_tables,
        "bots": [(bot, membership.whereabouts(bot, open_tables)) for bot in roster],
    }
    return render(request, "clubs/bots.html", context, status=400 if form.errors else 200)


def _changes(
    least: Role, bots_only: bool = False, removed_too: bool = False
) -> Callable[[_Change], Callable[..., HttpResponse]]:
    """A post that says what it did, or why it did nothing, on the page that lists the member."""

    def decorate(change: _Change) -> Callable[..., HttpResponse]:
        @serves(post=Cost.ACTION)
        @for_role(least)
        @wraps(change)
        def view(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
            members = me.club.members.exclude(brain="") if bots_only else me.club.members.all()
            member = get_object_or_404(members, id=member_id)
            is_listed_as_removed = member.is_removed and removed_too
            try:
                if member.is_removed and not removed_too:
                    messages.info(request, f"{member.name} has already been removed.")
                else:
                    messages.success(request, change(request, me, member))
            except Refused as error:
                messages.error(request, str(error))
            page = "clubs:bots" if member.brain and not is_listed_as_removed else "clubs:people"
            # The query holds the table that the Add bots form is set to.
            return redirect(reverse(page, args=[me.club_id], query=request.GET))

        return view  # type: ignore[return-value]

    return decorate


@_changes(Role.MANAGER)
def credit(request: HttpRequest, me: Member, member: Member) -> str:
    membership.credit(member, chips := valid(CreditForm(request.POST))["chips"], now())
    return f"{member.name} is credited {chips:,} chips."


@_changes(Role.MANAGER, removed_too=True)
def correct(request: HttpRequest, me: Member, member: Member) -> str:
    membership.correct(member, chips := valid(CorrectionForm(request.POST))["chips"], now())
    return f"{chips:,} chips are taken back from {member.name}. The ledger shows the correction."


@_changes(Role.OWNER)
def appoint(request: HttpRequest, me: Member, member: Member) -> str:
    membership.appoint(member, is_manager := request.POST.get("role") == Role.MANAGER)
    return f"{member.name} is now a {'manager' if is_manager else 'player'}."


@_changes(Role.OWNER)
def hand_on(request: HttpRequest, me: Member, member: Member) -> str:
    membership.hand_on(me, member)
    return f"{member.name} now owns the club, and you are a manager."


@_changes(Role.OWNER)
def remove(request: HttpRequest, me: Member, member: Member) -> str:
    membership.remove(member, now())
    return f"{member.name} is removed. To keep them out, replace the invitation too."


@_changes(Role.MANAGER, bots_only=True)
def remove_bot(request: HttpRequest, me: Member, bot: Member) -> str:
    membership.remove(bot, now())
    return f"{bot.name} is removed."


@_changes(Role.MANAGER, bots_only=True)
def assign(request: HttpRequest, me: Member, bot: Member) -> str:
    """Giving a bot the table that it has already is what seats it now."""
    membership.assign(bot, valid(AssignForm(me.club, request.POST))["table"], now())
    bot.refresh_from_db()
    where = membership.whereabouts(bot, list(me.club.tables.filter(is_closed=False)))
    return f"{bot.name} is {where.text[0].lower()}{where.text[1:]}."
