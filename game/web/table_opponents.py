"""The bots of a session: their statistics, the player's labels, and the reveal."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from bots.profile import ABOUT, PRESETS
from coach.web.policy import Cost, serves
from game.models import Session
from game.pages.visitors import owned_session, owned_table
from game.study import grading, modeling
from game.study.table_opponents import opponents_at, set_labels


@serves(get=Cost.CALCULATION, post=Cost.ACTION)
@never_cache
def index(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    if request.method == "POST":
        return _label(request, session)
    bots = opponents_at(session)
    context = {
        "session": session,
        "bots": zip(bots, session.table.labels, strict=True),
        "presets": ABOUT,
        "waiting": grading.waiting(session.visitor).filter(session=session).exists(),
        "is_hidden": session.table.is_unknown and not session.is_revealed,
        "labeled": sum(bool(bot.label) for bot in bots),
        "verdicts": Counter(bot.guess.verdict for bot in bots if bot.guess),
        "read_right": sum(bot.is_read_right for bot in bots),
    }
    return render(request, "game/opponents.html", context)


def _label(request: HttpRequest, session: Session) -> HttpResponse:
    labels = [request.POST.get(f"label{chair}", "") for chair in range(1, session.table.size)]
    reveal = "reveal" in request.POST
    if not session.table.is_unknown or not {*labels} <= {"", *PRESETS}:
        messages.error(request, "Only an unknown opponent takes a label, and only a listed one.")
    elif set_labels(session, labels, reveal):
        if not reveal:
            return redirect(session)
    elif labels != session.labels:
        messages.error(request, "You have seen how these bots play, so your labels are final.")
    return redirect("table-opponents", session.id)


@serves(post=Cost.NEW_GAME)
def play_against(request: HttpRequest, session_id: UUID) -> HttpResponse:
    batch, number = owned_session(request, session_id), request.POST.get("hand", "")
    hands = batch.hands.filter(session__is_imported=True)
    if not hands.exists():
        messages.error(request, "There are no imported hands here to set up a table from.")
        return redirect("sessions")
    is_one = number.isdecimal() and len(number) < 10
    hand = get_object_or_404(hands, number=number) if is_one else None
    session, about = modeling.against_batch(batch, hand)
    messages.info(request, about)
    return redirect(session)
