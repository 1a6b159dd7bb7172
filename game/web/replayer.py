"""Stepping through a hand."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from coach.analysis import Analysis
from coach.report.leaks import LEAKS
from coach.report.marks import Mark, mark
from coach.story import Story
from coach.web.addresses import address_of_spot
from coach.web.panel import opponents, panel
from game import play
from game.models import Mode, PlayedHand
from game.study.deleting import delete_hand
from game.web.filters import HandFilter
from game.web.queries import number_in
from game.web.scene import scene
from game.web.visitors import owned_session, owned_table


@require_safe
def stored_hand(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    session = owned_session(request, session_id)
    hand = get_object_or_404(session.hands, number=number, graded_by__isnull=False)
    marks = [each.mark for each in hand.decisions.all()]
    context = {"session": session, "hand": hand, **_neighbours(request, hand)}
    return show(request, "study/hand.html", hand.story(), marks, context)


def _neighbours(request: HttpRequest, hand: PlayedHand) -> dict[str, str | None]:
    """In the list that it was opened from, or else in its session."""
    if "list" in request.GET and request.GET["list"].count("&") < 20:
        form, place = (
            HandFilter(QueryDict(request.GET["list"]), hand.session.visitor),
            number_in(request, "place"),
        )
        rows = {row.place: row.address for row in form.rows(max(place - 1, 0), place + 2)}
        return {
            "previous": rows.get(place - 1),
            "next": rows.get(place + 1),
            "list": f"{reverse('hands')}?{form.query.urlencode()}",
        }
    near = hand.session.hands.filter(graded_by__isnull=False).order_by("number")
    sides = {
        "previous": near.filter(number__lt=hand.number).last(),
        "next": near.filter(number__gt=hand.number).first(),
    }
    return {side: other.get_absolute_url() for side, other in sides.items() if other}


@require_POST
def delete(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    session = owned_session(request, session_id)
    delete_hand(get_object_or_404(session.hands, number=number, session__is_imported=True))
    messages.success(request, "The hand is deleted.")
    return redirect(session)


@require_safe
def in_calculator(request: HttpRequest, session_id: UUID, number: int, turn: int) -> HttpResponse:
    """For the panel at the table. In Review and Silent, a hand in play gives nothing away."""
    session = owned_table(request, session_id)
    hand: PlayedHand = get_object_or_404(session.hands, number=number)
    in_play = hand.net is None
    if turn >= len(hand.moves) + in_play or (in_play and session.mode != Mode.COACH):
        raise Http404
    return _calculator(play.voice_at(hand, turn).analysis)


def _calculator(analysis: Analysis) -> HttpResponse:
    view = analysis.view
    return redirect(address_of_spot(view.hole, list(analysis.ranges.values()), view.board))


def show(
    request: HttpRequest,
    template: str,
    story: Story,
    marks: Sequence[Mark],
    context: dict[str, Any],
) -> HttpResponse:
    """`marks` are the grades as stored, and may be empty."""
    record, last = story.record, len(story.record.hand.betting.log)
    step = min(number_in(request, "step", _opening_step(request, story, marks)), last)
    hand, reads = story.plays[step]
    view = hand.view(story.seat)
    if step in story.steps or (step == last and story.asks):
        voice = story.voice(step)
        if "calculator" in request.GET:
            return _calculator(voice.analysis)
        context["coach"] = panel(voice)
        if step < last:
            turn = story.steps.index(step)
            stored = marks[turn] if marks and marks[turn].explanation else None
            context["decision"] = made = stored or mark(voice, record.hand.betting.log[step].move)
            context["leak"] = LEAKS.get(made.leak)
    elif not hand.betting.is_over and len(view.board) == hand.betting.street.board_size:
        context["ranges"] = opponents(view, reads, record.names, {})

    outcome = record.outcome if step == last else None
    if outcome and record.net:  # after rake
        stacks = tuple(map(sum, zip(hand.betting.setup.stacks, record.net, strict=True)))
        outcome = outcome._replace(won=tuple(record.won), stacks=stacks)
    shown = view._replace(holes=hand.holes) if "reveal" in request.GET else view
    picture = scene(shown, record.names, story.styles, record.currency, outcome)
    rake = -sum(record.net) if outcome and record.net else 0
    context |= {
        "scene": picture,
        "step": step,
        "last": last,
        "turns": list(zip(story.steps, marks, strict=False)),
        "caption": " ".join(frame.narration for frame in picture["log"] if frame.actions == step),
        "rake": record.currency.text(rake) if rake else "",
        "stops_early": step == last and not outcome and not story.asks,
        "can_reveal": sum(map(bool, hand.holes)) > 1,
    }
    return render(request, template, context)


def _opening_step(request: HttpRequest, story: Story, marks: Sequence[Mark]) -> int:
    """The turn asked for; else the open question, the dearest error, or the first decision."""
    if (turn := number_in(request, "turn", len(story.steps))) < len(story.steps):
        return story.steps[turn]
    if story.asks:
        return len(story.record.hand.betting.log)
    errors = {step: each.cost for step, each in zip(story.steps, marks, strict=False) if each.leak}
    return max(errors, key=errors.__getitem__, default=next(iter(story.steps), 0))
