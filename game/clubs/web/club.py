"""A club's front page and its people, and what all its pages share."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from coach.web.policy import Cost, serves
from game.clubs import membership, tables
from game.clubs.models import Member, Role, Table
from game.clubs.room import Player
from game.clubs.web.access import for_role, now
from game.clubs.web.joining import private_link
from game.pages.sharing import address_for_friends, is_local_only


def club_context(me: Member) -> dict[str, Any]:
    """Without a script nothing polls, so opening a page earns a hidden page's longer grace."""
    with suppress(OperationalError):  # a full disk must not stop a page that only reads
        _attend(me, is_hidden=True)
    me.refresh_from_db(fields=["balance"])
    return {"me": me, "club": me.club, "seats": _seats(me)}


def _attend(me: Member, is_hidden: bool) -> None:
    tables.catch_up(me.club, now())
    for table, _ in _seats(me):
        tables.poll(table, me, now(), is_hidden)


def _seats(me: Member) -> list[tuple[Table, Player]]:
    return [
        (table, player)
        for table in me.club.tables.filter(is_closed=False)
        if (player := table.state.player(me.id)) and not player.has_left
    ]


@serves(post=Cost.FREE, is_quick=True)
@for_role(Role.PLAYER)
def hold_seats(request: HttpRequest, me: Member) -> HttpResponse:
    """The poll of someone who has a seat, and is on another of the club's pages."""
    _attend(me, request.POST.get("hidden") == "true")
    return render(request, "clubs/_seats.html", {"seats": _seats(me)})


@serves(get=Cost.FREE)
@for_role(Role.PLAYER)
def front(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    context = club_context(me) | {
        "tables": [(table, table.presence_of(me)) for table in club.tables.filter(is_closed=False)],
        "invitation": address_for_friends(request, reverse("clubs:join", args=[club.invitation]))
        if me.manages
        else "",
        "private_link": private_link(request, me),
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
    context = club_context(me) | {"people": me.club.people, "removed": me.club.removed_with_chips}
    return render(request, "clubs/people.html", context)
