"""The replayer: the analysis board with a hand loaded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from coach.coached_hand import CoachedHand
from coach.report.decisions import GradedDecision, grade_hand, grade_step
from coach.words.wording import Wording
from core.forms import number_in
from core.limits import Cost, serves
from game.analysis.address import fields_of, query_of, read_study
from game.analysis.board import Board, reading_of, to_calculator
from game.analysis.equity_graph import equity_through
from game.analysis.spots import StudySpot
from game.analysis.study import Study
from game.imports.live_saving import is_entered
from game.imports.opponents import refresh_reads
from game.models import Mode, PlayedHand
from game.report.deleting import delete_hand
from game.report.filters import HandFilter
from game.report.grading import MOST_AT_ONCE
from game.report.listing import rows_of
from game.report.notes import form_fields, remarks_on
from game.table import play
from game.table.felt import scene, show_unknown
from game.visitors import owned_session, owned_table
from holdem.histories import Record
from holdem.rules import Move

# What the address of a hand may hold beside the board's own fields.
_KEPT = ("list", "place", "reveal", "at", "unverified")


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
        context["has_old_grades"] = bool(grades) and _verdicts(grades) != _verdicts(stored)
    elif len(grades) <= MOST_AT_ONCE:  # Grades from a data file, or made in bulk, have no words.
        steps = zip(coached.steps, grades, strict=False)
        grades = [made if made.explanation else grade_step(coached, at) for at, made in steps]
    remarks = remarks_on(hand)
    context |= {"remarks": remarks, "typed": form_fields(remarks)}
    context["awaits_grades"] = hand.is_waiting and not grades
    return Replayer(request, coached, grades, context).show("analysis/hand.html")


def _verdicts(grades: list[GradedDecision]) -> list[tuple[int, str, float]]:
    return [(each.advice, each.grade, each.cost) for each in grades]


def _neighbours(request: HttpRequest, hand: PlayedHand) -> dict[str, str | None]:
    """In the list that it was opened from, or else in its session."""
    if "list" in request.GET and request.GET["list"].count("&") < 40:
        form = HandFilter(QueryDict(request.GET["list"]), hand.session.visitor)
        place = number_in(request, "place")
        rows = {row.place: row.address for row in rows_of(form, max(place - 1, 0), place + 2)}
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
    return to_calculator(play.analysis_at(hand, turn))


class Replayer(Board):
    """`grades` may be empty. `context` has what the page knows of where the hand came from."""

    played: Study

    def __init__(
        self,
        request: HttpRequest,
        coached: CoachedHand,
        grades: Sequence[GradedDecision],
        context: dict[str, Any],
    ) -> None:
        self.coached, self.context = coached, context
        self.turns = dict(zip(coached.steps, grades, strict=False))
        self.played = Study.of_hand(coached, _opening_step(request, coached, grades))
        study = read_study(reading := reading_of(request), self.played)
        table = replace(study.table, guide=coached.guide_at(study.step))
        super().__init__(request, reading, replace(study, table=table))
        self.names, self.viewer = coached.record.names, coached.seat
        cards, is_revealed = self.played.cards, "reveal" in request.GET
        known = coached.record.hand.holes if is_revealed else self.played.holes
        has_its_cards = study.cards[: len(cards)] == cards and all(
            chosen == usual or (chosen and set(chosen) == set(real))
            for chosen, usual, real in zip(study.holes, self.played.holes, known, strict=True)
        )
        self.is_real = has_its_cards and study.is_on_the_line
        if has_its_cards:
            self.grades = {step: made.grade for step, made in self.turns.items()}
        if has_its_cards and is_revealed:
            self.spot = self._with_revealed_hands()

    def _with_revealed_hands(self) -> StudySpot:
        """That of the player to act, for the coach's panel, or at the end those that are left."""
        study, betting = self.study, self.spot.betting
        for seat in betting.waiting[:1] or betting.live:
            if set(hole := self.coached.record.hand.holes[seat]).isdisjoint(study.cards):
                study = study.with_hole(seat, hole)
        return study.spot

    @property
    def _is_real_turn(self) -> bool:
        return self.is_real and self.spot.betting.waiting[:1] == (self.coached.seat,)

    def own_fields(self, study: Study, more: dict[str, str]) -> dict[str, str]:
        kept = {key: self.request.GET[key] for key in _KEPT if key in self.request.GET}
        return kept | fields_of(study, self.played) | more

    def wording(self) -> Wording | None:
        coached, seen = self.coached, self.context.get("hands_seen")
        if not self._is_real_turn:
            names = list(self.names)
            if self.spot.betting.to_act != coached.seat:  # The coach says "you" to the one to act.
                names[coached.seat] = self.study.table.names[coached.seat]
            known = seen or coached.hands_seen, bool(coached.record.suggested_rake)
            analysis = self.spot.analysis(self.spot.hole)
            return Wording(analysis, tuple(names), coached.record.currency, *known)
        if self.context.get("has_failed") or self.study.step in self.coached.record.unchosen:
            return None
        return Wording.at(coached, self.study.step, seen)

    def graded(self, wording: Wording, move: Move) -> GradedDecision:
        stored = self.turns.get(self.study.step) if self._is_real_turn else None
        is_stored = stored and stored.explanation and stored.chose == move
        return stored if stored and is_stored else super().graded(wording, move)

    def felt(self) -> dict[str, Any]:
        felt = self._real_felt() if self.is_real else super().felt()
        show_unknown(felt, *self.context["unknown"])
        return felt

    def _real_felt(self) -> dict[str, Any]:
        record, spot = self.coached.record, self.spot
        stated = record.hand.betting.setup.rake  # a suggested one is for the coach, not the felt
        hand = record.hand._replace(betting=spot.betting.with_rake(stated), runout=spot.board)
        view = hand.view(self.coached.seat)
        shown = view._replace(holes=hand.holes) if "reveal" in self.request.GET else view
        outcome = record.outcome if self._is_at_the_end else None
        return scene(shown, record.names, self.coached.styles, record.currency, outcome)

    @property
    def _is_at_the_end(self) -> bool:
        return self.is_real and self.study.step == len(self.played.line.log)

    def show(self, template: str) -> HttpResponse:
        record, step, context = self.coached.record, self.study.step, self.context
        outcome = record.outcome if self._is_at_the_end else None
        if outcome and outcome.rake and not record.hand.betting.setup.rake:
            context["rake"] = record.currency.text(outcome.rake)
        if self._is_real_turn and step in record.unchosen:
            context["made_for_you"] = self.played.line.log[step].verb
        at, fields = self.addresses_along(self.played), self.fields(self.study)
        hidden = {key: text for key, text in fields.items() if key != "reveal"}
        return self.respond(
            template,
            **context,
            is_played=True,
            was_unchosen=self.is_real and step - 1 in record.unchosen,
            turns=[(at(turn), made) for turn, made in self.turns.items()],
            graph=self._graph(at),
            real_url="" if self.is_real else at(min(step, self.study.fork)),
            payouts=_payouts(record) if outcome else [],
            stops_early=self._is_at_the_end and not outcome and not self.coached.asks,
            hide_url=f"?{query_of(hidden)}",
            show_url=f"?{query_of(hidden | {'reveal': '1'})}",
            can_reveal=sum(map(bool, record.hand.holes)) > 1,
        )

    def _graph(self, at: Callable[[int], str]) -> dict[str, Any] | None:
        """Its marks are placed by fractions of its width and height."""
        if self.context.get("has_failed"):
            return None
        points = equity_through(self.coached)
        if len(points) < 2:
            return None
        reached = [each for each in points if self.is_real and each.step <= self.study.step]
        marks = [
            {
                "point": each,
                "x": (place + 0.5) / len(points),
                "y": 1 - each.equity.value,
                "url": at(each.step),
                "starts_street": not place or points[place - 1].street != each.street,
            }
            for place, each in enumerate(points)
        ]
        return {"marks": marks, "lines": pairwise(marks), "now": reached[-1] if reached else None}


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
