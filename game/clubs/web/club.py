"""A club's own pages: the ways in, its front page and its people, and what all its pages share."""

from contextlib import suppress
from typing import Any

from django import template
from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from core.limits import Cost, serves
from core.responses import address_for_friends, is_local_only
from game.clubs import membership, tables
from game.clubs.models import Club, Member, Role, Table
from game.clubs.room import Player, Refused
from game.clubs.web.access import for_role, now
from game.clubs.web.forms import ClubForm, JoinForm
from game.visitors import ensure_visitor, reader

register = template.Library()


def memberships(request: HttpRequest) -> list[Member]:
    members = Member.objects.filter(browsers=reader(request).id, is_removed=False)
    return list(members.select_related("club"))


def private_link(request: HttpRequest, member: Member) -> str:
    return address_for_friends(request, reverse("clubs:device", args=[member.key]))


@serves(get=Cost.FREE, post=Cost.NEW_GAME)
def index(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            owner = membership.found(
                ensure_visitor(request), given["name"], given["player"], given["welcome"], now()
            )
            return redirect(owner.club)
        except Refused as error:
            form.add_error("player", str(error))
    context = {"form": form, "memberships": memberships(request)}
    return render(request, "clubs/index.html", context, status=400 if form.errors else 200)


@serves(get=Cost.FREE, post=Cost.NEW_GAME)
@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    if not (club := Club.objects.filter(invitation=key).first()):
        return render(request, "clubs/dead_link.html", {"is_invitation": True}, status=404)
    if any(each.club == club for each in memberships(request)):
        return redirect(club)
    form = JoinForm(request.POST or None)
    if form.is_valid():
        try:
            membership.join(club, ensure_visitor(request), form.cleaned_data["player"], now())
            return redirect(club)
        except Refused as error:
            form.add_error("player", str(error))
    context = {"club": club, "form": form}
    return render(request, "clubs/join.html", context, status=400 if form.errors else 200)


@serves(get=Cost.FREE, post=Cost.NEW_GAME)
@never_cache
def device(request: HttpRequest, key: str) -> HttpResponse:
    if not (member := Member.objects.filter(key=key, brain="", is_removed=False).first()):
        return render(request, "clubs/dead_link.html", status=404)
    if request.method == "POST":
        membership.bring_to(ensure_visitor(request), member)
        return redirect(member.club)
    other = next((m for m in memberships(request) if m.club == member.club and m != member), None)
    context = {"club": member.club, "member": member, "other": other}
    return render(request, "clubs/device.html", context)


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


@register.inclusion_tag("clubs/_before_deleting.html", takes_context=True)
def clubs_before_deleting(context: template.RequestContext) -> dict[str, Any]:
    """Each club that this browser would lose its way into, and the link that leads back.

    The browser keeps a copy of the answer to a post, so that has no link in it.
    """
    places = [
        {
            "member": member,
            "link": context.request.method != "POST" and private_link(context.request, member),
            "has_heir": member.club.people.exclude(id=member.id).exists(),
        }
        for member in memberships(context.request)
    ]
    return {"places": places}
