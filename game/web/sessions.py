"""The list of sessions, and what can be done with one."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from coach.report.rows import HandsRow, row_of
from coach.statistics import Winnings
from coach.web.policy import Cost, serves
from game import links
from game.models import LONGEST_NAME
from game.pages.fields import number_in
from game.pages.sharing import address_for_friends, is_local_only
from game.pages.visitors import owned_session, owned_table, sessions_of
from game.study import challenge, opponents
from game.study.deleting import delete_sessions
from game.training.run import Run
from holdem.errors import PokerError
from holdem.histories.text import one_line


@serves(get=Cost.FREE)
def index(request: HttpRequest) -> HttpResponse:
    page = Paginator(sessions_of(request), 30).get_page(request.GET.get("page"))
    return render(request, "study/sessions.html", {"sessions": page})


@serves(post=Cost.ACTION)
def rename(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session, name = owned_session(request, session_id), one_line(request.POST.get("name", ""))
    if 0 < len(name) <= LONGEST_NAME:
        sessions_of(request).filter(id=session.id).update(name=name, renamed=timezone.now())
    else:
        messages.error(
            request, f"A name has 1 to {LONGEST_NAME} characters, so “{name}” was not saved."
        )
    return redirect("sessions")


@serves(post=Cost.CALCULATION)
def delete(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_session(request, session_id)
    visitor = session.visitor
    delete_sessions(visitor.sessions.filter(id=session.id))
    if session.is_imported:
        opponents.refresh_reads(visitor)
    messages.success(request, f"“{session.name}” is deleted.")
    return redirect("sessions")


@serves(get=Cost.CALCULATION)
def share(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    latest = session.hands.filter(net__isnull=False).order_by("number").last()
    number = number_in(request, "hand", latest.number if latest else 0)

    def addressed(parts: list[links.Part]) -> list[tuple[Run, str]]:
        paths = [(run, reverse("replay", args=[token])) for run, token in parts]
        return [(run, address_for_friends(request, path)) for run, path in paths]

    context = {
        "session": session,
        "one": addressed(links.share(session, number)),
        "whole": addressed(links.share(session)) if session.hands_finished > 1 else [],
        "is_local": is_local_only(request),
    }
    return render(request, "links/share.html", context)


@serves(get=Cost.FREE, post=Cost.CALCULATION)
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
    rows, lead = [], Winnings()
    compared = hands.filter(rivals__isnull=False)
    for net, cost, counts, stored in compared.values_list("net", "cost", "counts", "rivals"):
        own, rivals = row_of(counts, "hands", HandsRow), challenge.Rivals.load(stored)
        you = challenge.Rival(net or 0, "", cost, own.decisions - own.good)
        rows.append({"you": you, "friend": rivals.friend, "coach": rivals.coach})
        lead.record(you.net - rivals.friend.net)
    page = Paginator(compared, 40).get_page(request.GET.get("page"))
    big_bet = session.table.big_bet
    band = lead.band(big_bet)
    context = {
        "session": session,
        "currency": session.table.currency,
        "run": Run.from_json(session.challenge),
        "done": len(rows),
        "total": hands.count(),
        "is_clear": band is not None and abs(lead.per_100(big_bet)) > band,
        "page": page,
        "lines": [(hand, hand.replay().line, challenge.Rivals.load(hand.rivals)) for hand in page],
    }
    for who in ("you", "friend", "coach"):
        sums = ("net", "cost", "errors")
        context[who] = {key: sum(getattr(row[who], key) for row in rows) for key in sums}
    return render(request, "links/compare.html", context)
