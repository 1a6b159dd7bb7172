"""Stepping through a hand."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from coach.analysis import Analysis
from coach.coached_hand import CoachedHand
from coach.leak_names import LEAKS
from coach.missed_adjustments import ADJUSTMENTS
from coach.report.decisions import GradedDecision, grade_decision, grade_hand
from coach.web.calculator import address_of_spot
from coach.words.panel import opponents, panel
from coach.words.wording import Wording
from core.forms import number_in
from core.limits import Cost, serves
from game.imports.live_saving import is_entered
from game.imports.opponents import refresh_reads
from game.models import Mode, PlayedHand
from game.report.deleting import delete_hand
from game.report.filters import HandFilter
from game.report.grading import MOST_AT_ONCE
from game.table import play
from game.table.felt import scene, show_unknown
from game.visitors import owned_session, owned_table
from holdem.histories import Record


@serves(get=Cost.CALCULATION)
def stored_hand(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    session = owned_session(request, session_id)
    hand = get_object_or_404(session.hands, number=number, graded_by__isnull=False)
    coached, grades = hand.coached(), [each.graded for each in hand.decisions.all()]
    context: dict[str, Any] = {"session": session, "hand": hand, **_neighbours(request, hand)}
    if session.is_imported:
        context |= {"hands_seen": hand.hands_seen(), "is_entered": is_entered(hand)}
    context["unknown"] = hand.unknown_seats()
    context["has_failed"] = not hand.is_waiting and not hand.counts
    if grades and hand.is_waiting:
        # The panel is worked out afresh, so the grades beside it must be too.
        stored, grades = grades, grade_hand(coached) if len(grades) <= MOST_AT_ONCE else []
        context["has_old_grades"] = grades not in (stored, [])
    context["awaits_grades"] = hand.is_waiting and not grades
    return show(request, "analysis/hand.html", coached, grades, context)


def _neighbours(request: HttpRequest, hand: PlayedHand) -> dict[str, str | None]:
    """In the list that it was opened from, or else in its session."""
    if "list" in request.GET and request.GET["list"].count("&") < 20:
        form = HandFilter(QueryDict(request.GET["list"]), hand.session.visitor)
        place = number_in(request, "place")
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


@serves(post=Cost.CALCULATION)
def delete(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    session = owned_session(request, session_id)
    delete_hand(get_object_or_404(session.hands, number=number, session__is_imported=True))
    refresh_reads(session.visitor)
    messages.success(request, "The hand is deleted.")
    return redirect(session)


@serves(get=Cost.CALCULATION)
def in_calculator(request: HttpRequest, session_id: UUID, number: int, turn: int) -> HttpResponse:
    """For the panel at the table. In Review and Silent, a hand in play gives nothing away."""
    session = owned_table(request, session_id)
    hand: PlayedHand = get_object_or_404(session.hands, number=number)
    in_play = hand.net is None
    if turn >= len(hand.moves) + in_play or (in_play and session.mode != Mode.COACH):
        raise Http404
    return _calculator(play.analysis_at(hand, turn))


def _calculator(analysis: Analysis) -> HttpResponse:
    view = analysis.view
    return redirect(address_of_spot(view.hole, list(analysis.ranges.values()), view.board))


def show(
    request: HttpRequest,
    template: str,
    coached: CoachedHand,
    grades: Sequence[GradedDecision],
    context: dict[str, Any],
) -> HttpResponse:
    """`grades` may be empty."""
    record, last = coached.record, len(coached.record.hand.betting.log)
    step = min(number_in(request, "step", _opening_step(request, coached, grades)), last)
    hand, reads = coached.states[step]
    view = hand.view(coached.seat)
    is_coached = not context.get("has_failed")
    if is_coached and (step in coached.steps or (step == last and coached.asks)):
        if "calculator" in request.GET:
            return _calculator(coached.analysis(step))
        wording = Wording.at(coached, step, context.get("hands_seen"))
        context["coach"] = panel(wording, "others" in request.GET)
        if step < last:
            turn = coached.steps.index(step)
            stored = grades[turn] if grades and grades[turn].explanation else None
            made = stored or grade_decision(wording, record.hand.betting.log[step].move)
            context["decision"] = made
            context["leak"] = LEAKS.get(made.leak) or ADJUSTMENTS.get(made.adjustment)
    elif not hand.betting.is_over and len(view.board) == hand.betting.street.board_size:
        context["ranges"] = opponents(view, reads, record.names, {})

    outcome = record.outcome if step == last else None
    shown = view._replace(holes=hand.holes) if "reveal" in request.GET else view
    stated = record.hand.betting.setup.rake  # a suggested one is for the coach, not the felt
    shown = shown._replace(betting=shown.betting.with_rake(stated))
    felt = scene(shown, record.names, coached.styles, record.currency, outcome)
    show_unknown(felt, *context["unknown"])
    log = record.hand.betting.log
    turns = list(zip(coached.steps, grades, strict=False))
    unchosen = [at for at in record.unchosen if log[at].seat == coached.seat]
    moves = [(at, each.street, each.label, each.grade) for at, each in turns]
    moves += [(at, log[at].street, log[at].verb.capitalize(), "") for at in unchosen]
    context |= {
        "moves": sorted(moves),
        "made_for_you": log[step].verb if step in unchosen else "",
        "was_unchosen": step - 1 in record.unchosen,
        "scene": felt,
        "step": step,
        "last": last,
        "turns": turns,
        "caption": " ".join(frame.narration for frame in felt["log"] if frame.actions == step),
        "rake": record.currency.text(outcome.rake)
        if outcome and outcome.rake and not stated
        else "",
        "payouts": _payouts(record) if outcome else [],
        "stops_early": step == last and not outcome and not coached.asks,
        "can_reveal": sum(map(bool, hand.holes)) > 1,
    }
    return render(request, template, context)


def _payouts(record: Record) -> list[tuple[str, str]]:
    """What each player really took, where a cash-out or a second board changed that."""
    return [
        (record.names[seat], record.currency.text(record.won[seat] + chips))
        for seat, chips in enumerate(record.adjustments)
        if chips
    ]


def _opening_step(
    request: HttpRequest, coached: CoachedHand, grades: Sequence[GradedDecision]
) -> int:
    """The turn asked for; else the open question, the costliest error, or the first decision."""
    if (turn := number_in(request, "turn", len(coached.steps))) < len(coached.steps):
        return coached.steps[turn]
    if coached.asks:
        return len(coached.record.hand.betting.log)
    errors = {step: g.cost for step, g in zip(coached.steps, grades, strict=False) if g.leak}
    own = (
        at for at, each in enumerate(coached.record.hand.betting.log) if each.seat == coached.seat
    )
    return max(errors, key=errors.__getitem__, default=next(own, 0))
