"""The list of sessions, and what can be done with one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from coach.statistics import Winnings
from game import links
from game.models import LONGEST_NAME
from game.study import challenge, opponents
from game.study.deleting import delete_sessions
from game.training.run import Run
from game.web.queries import number_in
from game.web.sharing import address_for_friends, is_local_only
from game.web.visitors import owned_session, owned_table, sessions_of
from holdem.errors import PokerError
from holdem.histories.text import one_line


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    page = Paginator(sessions_of(request), 30).get_page(request.GET.get("page"))
    return render(request, "study/sessions.html", {"sessions": page})


@require_POST
def rename(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, name = owned_session(request, session_id), one_line(request.POST.get("name", ""))
    if 0 < len(name) <= LONGEST_NAME:
        sessions_of(request).filter(id=session.id).update(name=name)
    else:
        messages.error(
            request, f"A name has 1 to {LONGEST_NAME} characters, so “{name}” was not saved."
        )
    return redirect("sessions")


@require_POST
def delete(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_session(request, session_id)
    visitor = session.visitor
    delete_sessions(visitor.sessions.filter(id=session.id))
    if session.is_imported:
        opponents.refresh_reads(visitor)
    messages.success(request, f"“{session.name}” is deleted.")
    return redirect("sessions")


@require_safe
def share(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    latest = session.hands.filter(net__isnull=False).order_by("number").last()
    number = number_in(request, "hand", latest.number if latest else 0)

    def addressed(parts: list[links.Part]) -> list[tuple[Run, str]]:
        return [
            (run, address_for_friends(request, reverse("replay", args=[token])))
            for run, token in parts
        ]

    context = {
        "session": session,
        "one": addressed(links.share(session, number)),
        "whole": addressed(links.share(session)) if session.hands_finished > 1 else [],
        "is_local": is_local_only(request),
    }
    return render(request, "links/share.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def compare(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    if not session.challenge:
        raise Http404
    if request.method == "POST":
        try:
            challenge.compare_some(session)
        except PokerError as error:
            return render(request, "links/compare.html", {"error": error}, status=400)
        return redirect("compare", session.id)
    hands = challenge.contested(session)
    rows: list[Any] = list(
        hands.filter(rivals__isnull=False).values("net", "cost", "counts", "rivals")
    )
    lead = Winnings()
    for row in rows:
        lead.record(row["net"] - row["rivals"]["friend"]["net"])
    page = Paginator(hands.filter(rivals__isnull=False), 40).get_page(request.GET.get("page"))
    big_bet = session.table.big_bet
    band = lead.band(big_bet)
    context = {
        "session": session,
        "run": Run.from_json(session.challenge),
        "done": len(rows),
        "total": hands.count(),
        "you": {
            "net": sum(row["net"] for row in rows),
            "cost": sum(row["cost"] for row in rows),
            "errors": sum(row["counts"]["hands"][1] - row["counts"]["hands"][2] for row in rows),
        },
        "friend": {
            key: sum(row["rivals"]["friend"][key] for row in rows)
            for key in ("net", "cost", "errors")
        },
        "coach": {
            "net": sum(row["rivals"]["coach"]["net"] for row in rows),
            "cost": 0,
            "errors": 0,
        },
        "is_clear": band is not None and abs(lead.per_100(big_bet)) > band,
        "page": page,
        "lines": [(hand, hand.replay().line) for hand in page],
    }
    return render(request, "links/compare.html", context)
