"""Opening a replay link. Its hands come from the link alone, and only a challenge stores any."""

from collections.abc import Callable
from functools import wraps
from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.people import bot_kind
from coach.report.decisions import cost_of, worst_of
from coach.web.policy import Cost, serves
from game import play
from game.links import Link, Unverified, keyed_path_in, open_link, token_in
from game.pacing import for_a_step
from game.pages.visitors import ensure_visitor, reader
from game.study.challenge import is_finished, is_played_alike
from game.study.link_grades import LinkGrades, grades_in
from game.training.coaching import coached_in
from game.training.run import Cursor, Run
from game.web import replayer
from holdem.errors import PokerError

_A_PAGE = 20


def _opened(view: Callable[[HttpRequest, Link], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_link(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(request, open_link(token.rstrip(".,;:!?)>"), "unverified" in request.GET))
        except PokerError as error:
            context = {"error": error, "token": token if isinstance(error, Unverified) else ""}
            return render(request, "links/paste.html", context, status=400)

    return with_link


def _context(link: Link) -> dict[str, Any]:
    table = link.run.table
    kinds = table.labels if table.is_unknown else map(bot_kind, table.bots)
    bots = zip(table.names(link.run.seed)[1:], kinds, strict=True)
    flag = "" if link.is_verified else "unverified"
    return {
        "link": link,
        "run": link.run,
        "bots": list(bots),
        "flag": flag,
        "currency": table.currency,
    }


def _cursor(request: HttpRequest, link: Link) -> Cursor:
    if "at" not in request.GET:
        return link.run.start
    return link.unseal(request.GET["at"], "hand", Cursor)


@serves(get=Cost.FREE, post=Cost.ACTION)
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "links/paste.html")
    pasted = request.POST.get("link", "")
    if path := keyed_path_in(pasted):
        return redirect(path)
    try:
        return redirect("replay", token_in(pasted))
    except PokerError as error:
        return render(request, "links/paste.html", {"error": error, "pasted": pasted}, status=400)


@serves(get=Cost.CALCULATION)
@_opened
def replay(request: HttpRequest, link: Link) -> HttpResponse:
    return _page(request, link, LinkGrades(), link.run.start)


@serves(post=Cost.CALCULATION)
@_opened
def grade(request: HttpRequest, link: Link) -> HttpResponse:
    progress = request.POST.get("progress", "")
    cursor, totals = link.unseal(progress, "grading", tuple[Cursor, LinkGrades])
    for played in for_a_step(link.run.hands(cursor)):
        totals.add(played.dealt.net, grades_in(link.run, played))
        cursor = played.next
    return _page(request, link, totals, cursor)


def _page(request: HttpRequest, link: Link, totals: LinkGrades, graded_to: Cursor) -> HttpResponse:
    run, context = link.run, _context(link)
    if not request.headers.get("HX-Request"):  # a step of grading replaces only the totals
        rows = []
        for played in for_a_step(islice(run.hands(_cursor(request, link)), _A_PAGE)):
            grades = grades_in(run, played)
            if played.start == graded_to:
                totals.add(played.dealt.net, grades)
                graded_to = played.next
            at = link.seal(played.start, "hand")
            summary = {"worst": worst_of(grades), "cost": cost_of(grades)}
            rows.append({"dealt": played.dealt, "at": at, **summary})
            more = played.next.number <= run.last and link.seal(played.next, "hand")
        begun = play.challenge_begun(visitor := reader(request), run)
        context["earlier"] = play.earlier_try(visitor, run, begun)
        context |= {"rows": rows, "more": more, "begun": begun}
        context["is_finished"] = begun and is_finished(begun, run)
    context |= {"totals": totals, "progress": link.seal((graded_to, totals), "grading")}
    response = render(request, "links/replay.html", context)
    response["Vary"] = "HX-Request"
    return response


@serves(get=Cost.CALCULATION)
@_opened
def linked_hand(request: HttpRequest, link: Link) -> HttpResponse:
    run = link.run
    played = next(run.hands(_cursor(request, link)))
    later = played.next.number <= run.last and link.seal(played.next, "hand")
    context = _context(link) | {"number": played.dealt.number, "later": later}
    context["unknown"] = played.dealt.observed, {}
    coached = coached_in(run, played, "The player")
    return replayer.show(request, "links/hand.html", coached, grades_in(run, played), context)


@serves(post=Cost.NEW_GAME)
@_opened
def challenge(request: HttpRequest, link: Link) -> HttpResponse:
    session = play.start_challenge(ensure_visitor(request), link.run)
    is_played = session.version and is_finished(session, link.run)
    is_compared = Run.from_json(session.challenge) == link.run
    if is_played and not is_compared and is_played_alike(session, link.run):
        said = "That link's moves are the same as yours, so “Friend” is still the earlier link."
        messages.info(request, said)
    return redirect("compare", session.id) if is_played else redirect(session)
