"""Making a link and opening one. Only a challenge stores any of a link's hands."""

from collections.abc import Callable
from functools import wraps
from itertools import islice
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from coach.people import bot_kind
from coach.report.decisions import cost_of, worst_of
from core.forms import number_in
from core.limits import Cost, serves
from core.pacing import for_a_step
from core.responses import address_for_friends, is_local_only
from game.analysis.replayer import Replayer
from game.sharing import challenge, links
from game.sharing.challenge import (
    challenge_begun,
    earlier_try,
    is_finished,
    is_played_alike,
    start_challenge,
)
from game.sharing.comparison import compared
from game.sharing.grades import LinkGrades, coached_in, grades_in
from game.sharing.links import Link, Unverified, keyed_path_in, open_link, token_in
from game.sharing.shared_hands import HandStart, SharedHands
from game.visitors import ensure_visitor, owned_table, reader
from holdem.errors import PokerError

_A_PAGE = 20


@serves(get=Cost.CALCULATION)
def share(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    latest = session.hands.filter(net__isnull=False).order_by("number").last()
    number = number_in(request, "hand", latest.number if latest else 0)

    def addressed(parts: list[links.LinkPart]) -> list[tuple[SharedHands, str]]:
        paths = [(shared, reverse("replay", args=[token])) for shared, token in parts]
        return [(shared, address_for_friends(request, path)) for shared, path in paths]

    context = {
        "session": session,
        "one": addressed(links.share(session, number)),
        "whole": addressed(links.share(session)) if session.hands_finished > 1 else [],
        "is_local": is_local_only(request),
    }
    return render(request, "sharing/share.html", context)


@serves(get=Cost.FREE, post=Cost.CALCULATION)
def compare(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    if not session.challenge:
        raise Http404
    if request.method == "POST":
        try:
            challenge.compare_some(session)
        except PokerError as error:
            return render(request, "sharing/compare.html", {"error": error}, status=400)
        return redirect("compare", session.id)
    hands = challenge.contested(session)
    done = hands.filter(rivals__isnull=False)
    rows: list[Any] = list(done.values_list("net", "cost", "counts", "rivals"))
    page, total = Paginator(done, 40).get_page(request.GET.get("page")), hands.count()
    context = {
        "session": session,
        "currency": session.table.currency,
        "shared": SharedHands.from_json(session.challenge),
        "done": len(rows),
        "total": total,
        "comparison": len(rows) == total and compared(session, rows),
        "page": page,
        "lines": [(hand, hand.replay().line, challenge.Rivals.load(hand.rivals)) for hand in page],
    }
    return render(request, "sharing/compare.html", context)


def _opened(view: Callable[[HttpRequest, Link], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_link(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, open_link(token.rstrip(".,;:!?)>"), "unverified" in request.GET))
        except PokerError as error:
            context = {"error": error, "token": token if isinstance(error, Unverified) else ""}
            return render(request, "sharing/paste.html", context, status=400)

    return with_link


def _context(link: Link) -> dict[str, Any]:
    table = link.shared.table
    kinds = table.labels if table.is_unknown else map(bot_kind, table.bots)
    bots = zip(table.names(link.shared.seed)[1:], kinds, strict=True)
    flag = "" if link.is_verified else "unverified"
    return {
        "link": link,
        "shared": link.shared,
        "bots": list(bots),
        "flag": flag,
        "currency": table.currency,
    }


def _cursor(request: HttpRequest, link: Link) -> HandStart:
    if "at" not in request.GET:
        return link.shared.start
    return link.unseal(request.GET["at"], "hand", HandStart)


@serves(get=Cost.FREE, post=Cost.ACTION)
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sharing/paste.html")
    pasted = request.POST.get("link", "")
    if path := keyed_path_in(pasted):
        return redirect(path)
    try:
        return redirect("replay", token_in(pasted))
    except PokerError as error:
        return render(request, "sharing/paste.html", {"error": error, "pasted": pasted}, status=400)


@serves(get=Cost.CALCULATION)
@_opened
def replay(request: HttpRequest, link: Link) -> HttpResponse:
    return _page(request, link, LinkGrades(), link.shared.start)


@serves(post=Cost.CALCULATION)
@_opened
def grade(request: HttpRequest, link: Link) -> HttpResponse:
    progress = request.POST.get("progress", "")
    cursor, totals = link.unseal(progress, "grading", tuple[HandStart, LinkGrades])
    for replayed in for_a_step(link.shared.hands(cursor)):
        totals.add(replayed.dealt.net, grades_in(link.shared, replayed))
        cursor = replayed.next
    return _page(request, link, totals, cursor)


def _page(
    request: HttpRequest, link: Link, totals: LinkGrades, graded_to: HandStart
) -> HttpResponse:
    shared, context = link.shared, _context(link)
    if not request.headers.get("HX-Request"):  # a step of grading replaces only the totals
        rows = []
        for replayed in for_a_step(islice(shared.hands(_cursor(request, link)), _A_PAGE)):
            grades = grades_in(shared, replayed)
            if replayed.start == graded_to:
                totals.add(replayed.dealt.net, grades)
                graded_to = replayed.next
            at = link.seal(replayed.start, "hand")
            summary = {"worst": worst_of(grades), "cost": cost_of(grades)}
            rows.append({"dealt": replayed.dealt, "at": at, **summary})
            more = replayed.next.number <= shared.last and link.seal(replayed.next, "hand")
        begun = challenge_begun(visitor := reader(request), shared)
        context["earlier"] = earlier_try(visitor, shared, begun)
        context |= {"rows": rows, "more": more, "begun": begun}
        context["is_finished"] = begun and is_finished(begun, shared)
    context |= {"totals": totals, "progress": link.seal((graded_to, totals), "grading")}
    response = render(request, "sharing/replay.html", context)
    response["Vary"] = "HX-Request"
    return response


@serves(get=Cost.CALCULATION)
@_opened
def linked_hand(request: HttpRequest, link: Link) -> HttpResponse:
    shared = link.shared
    replayed = next(shared.hands(_cursor(request, link)))
    later = replayed.next.number <= shared.last and link.seal(replayed.next, "hand")
    context = _context(link) | {"number": replayed.dealt.number, "later": later}
    context["unknown"] = replayed.dealt.observed, {}
    coached = coached_in(shared, replayed, "The player")
    replayer = Replayer(request, coached, grades_in(shared, replayed), context)
    return replayer.show("sharing/hand.html")


@serves(post=Cost.NEW_GAME)
@_opened
def play_cards(request: HttpRequest, link: Link) -> HttpResponse:
    session = start_challenge(ensure_visitor(request), link.shared)
    is_played = session.version and is_finished(session, link.shared)
    is_compared = SharedHands.from_json(session.challenge) == link.shared
    if is_played and not is_compared and is_played_alike(session, link.shared):
        said = "That link's moves are the same as yours, so “Friend” is still the earlier link."
        messages.info(request, said)
    return redirect("compare", session.id) if is_played else redirect(session)
