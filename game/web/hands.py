"""Looking back at a decision, with all the coach's working."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from coach.web.addresses import address_of_spot
from coach.web.panel import panel
from game import play
from game.models import Mode, PlayedHand
from game.web.scene import scene
from game.web.visitors import owned_session


def open_hand(request: HttpRequest, session_id: UUID, number: int) -> PlayedHand:
    """In Review and Silent, the coach says nothing about a hand until it is over."""
    session = owned_session(request, session_id)
    hand = get_object_or_404(session.hands, number=number)
    if hand.net is None and session.mode != Mode.COACH:
        raise Http404
    return hand


@require_safe
def decision(request: HttpRequest, session_id: UUID, number: int, turn: int) -> HttpResponse:
    hand = open_hand(request, session_id, number)
    made = get_object_or_404(hand.decisions, turn=turn)
    voice = play.voice_at(hand, turn)
    view, reads = voice.analysis.view, voice.analysis.reads
    context = {
        "session": hand.session,
        "hand": hand,
        "turn": turn,
        "decision": made,
        "decisions": hand.decisions.all(),
        "scene": scene(view, voice.names, reads.styles, voice.currency),
        "coach": panel(voice),
    }
    return render(request, "game/decision.html", context)


@require_safe
def in_calculator(request: HttpRequest, session_id: UUID, number: int, turn: int) -> HttpResponse:
    hand = open_hand(request, session_id, number)
    if turn >= len(hand.moves) + (hand.net is None):
        raise Http404
    analysis = play.voice_at(hand, turn).analysis
    return redirect(
        address_of_spot(analysis.view.hole, list(analysis.ranges.values()), analysis.view.board)
    )
