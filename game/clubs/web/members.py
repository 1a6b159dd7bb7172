"""What owners and managers do to a member, who may be a person or a bot."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from coach.web.policy import Cost, serves
from game.clubs import membership
from game.clubs.models import Member, Role
from game.clubs.room import Refused
from game.clubs.web.access import for_role, now
from game.clubs.web.forms import AssignForm, CorrectionForm, CreditForm, valid

_Change = Callable[[HttpRequest, Member, Member], str]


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
