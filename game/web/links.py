"""Opening a replay link. Nothing here reads or writes a row, except taking up the challenge."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from itertools import islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from coach.report.marks import cost_of, worst_of
from game import play
from game.links import Link, Unverified, open_link, token_in
from game.pacing import for_a_step
from game.study.link_totals import Totals, marks_in
from game.training.run import Cursor
from game.web import replayer
from game.web.visitors import ensure_visitor
from holdem.errors import PokerError

_A_PAGE = 20


def _opened(view: Callable[[HttpRequest, Link], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_link(request: HttpRequest, token: str) -> HttpResponse:
        try:
            return view(
                request,
                open_link(token.rstrip(".,;:!?)>"), accept_unverified="unverified" in request.GET),
            )
        except PokerError as error:
            context = {"error": error, "token": token if isinstance(error, Unverified) else ""}
            return render(request, "links/paste.html", context, status=400)

    return with_link


def _context(link: Link) -> dict[str, Any]:
    bots = zip(link.run.table.names(link.run.seed)[1:], link.run.table.bots, strict=True)
    return {
        "link": link,
        "run": link.run,
        "bots": list(bots),
        "flag": "" if link.is_verified else "unverified",
    }


def _cursor(request: HttpRequest, link: Link) -> Cursor:
    if "at" not in request.GET:
        return link.run.start
    return Cursor.from_json(link.unseal(request.GET["at"], "hand"))


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "links/paste.html")
    pasted = request.POST.get("link", "")
    try:
        return redirect("replay", token_in(pasted))
    except PokerError as error:
        return render(request, "links/paste.html", {"error": error, "pasted": pasted}, status=400)


@require_safe
@_opened
def replay(request: HttpRequest, link: Link) -> HttpResponse:
    return _page(request, link, Totals(), link.run.start)


@require_POST
@_opened
def grade(request: HttpRequest, link: Link) -> HttpResponse:
    place, sums = link.unseal(request.POST.get("progress", ""), "grading")
    cursor, totals = Cursor.from_json(place), Totals(**sums)
    for played in for_a_step(link.run.hands(cursor)):
        totals.add(played.dealt.net, marks_in(link.run, played))
        cursor = played.next
    return _page(request, link, totals, cursor)


def _page(request: HttpRequest, link: Link, totals: Totals, graded_to: Cursor) -> HttpResponse:
    run, context = link.run, _context(link)
    if not request.headers.get("HX-Request"):  # a step of grading replaces only the totals
        rows = []
        for played in for_a_step(islice(run.hands(_cursor(request, link)), _A_PAGE)):
            marks = marks_in(run, played)
            if played.start == graded_to:
                totals.add(played.dealt.net, marks)
                graded_to = played.next
            at = link.seal(played.start.to_json(), "hand")
            rows.append(
                {"dealt": played.dealt, "worst": worst_of(marks), "cost": cost_of(marks), "at": at}
            )
            more = played.next.number <= run.last and link.seal(played.next.to_json(), "hand")
        context |= {"rows": rows, "more": more}
    context |= {
        "totals": totals,
        "progress": link.seal([graded_to.to_json(), asdict(totals)], "grading"),
    }
    response = render(request, "links/replay.html", context)
    response["Vary"] = "HX-Request"
    return response


@require_safe
@_opened
def linked_hand(request: HttpRequest, link: Link) -> HttpResponse:
    run = link.run
    played = next(run.hands(_cursor(request, link)))
    later = played.next.number <= run.last and link.seal(played.next.to_json(), "hand")
    context = _context(link) | {"number": played.dealt.number, "later": later}
    story = played.dealt.story(run.table, "The player")
    return replayer.show(request, "links/hand.html", story, marks_in(run, played), context)


@require_POST
@_opened
def challenge(request: HttpRequest, link: Link) -> HttpResponse:
    return redirect(play.start_challenge(ensure_visitor(request), link.run))
