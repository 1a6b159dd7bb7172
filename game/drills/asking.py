"""The one way in which a decision is asked, marked and scored, in every drill and lesson.

A question's page holds no answer: posting one leads to the page that does.
"""

from abc import ABC, abstractmethod
from enum import StrEnum
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from coach.report.decisions import GradedDecision, grade_decision
from coach.words.panel import panel
from coach.words.wording import Wording, buttons
from game.course.themes import FactQuestion
from holdem.hand_names import out_cards

CLOSE_ENOUGH = 7  # points of equity


class NumberQuestion(StrEnum):
    EQUITY = "equity"
    OUTS = "outs"


class Mark(NamedTuple):
    is_right: bool
    said: str | float = ""  # an option or a number
    decision: GradedDecision | None = None  # for a move


class Exercise(ABC):
    """One decision to ask about. Each kind says where it comes from and where its answer counts."""

    template: str  # which extends drills/ask.html
    wording: Wording
    question: FactQuestion | NumberQuestion | None = None  # None asks for the move
    wants_adjustments = False  # whether missing one is a wrong answer

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.query = request.GET.copy()  # of the address that an answer leads to

    @abstractmethod
    def record(self, is_right: bool) -> None:
        """Count an answer, unless one has counted already."""

    @abstractmethod
    def context(self, mark: Mark | None) -> dict[str, Any]:
        """Its `scene`, the `next` address, whether it `is_spent`, and what its template needs."""


def ask(exercise: Exercise) -> HttpResponse:
    request, wording, question = exercise.request, exercise.wording, exercise.question
    is_posted = request.method == "POST"
    typed = (request.POST if is_posted else request.GET).get("answer", "")
    mark = _mark(exercise, typed)
    if is_posted and mark:
        exercise.query["answer"] = typed
        exercise.record(mark.is_right)
        return redirect(f"{request.path}?{exercise.query.urlencode()}")

    context = exercise.context(mark) | {
        "question": question,
        "typed": typed,
        "is_unread": is_posted,
    }
    if mark:
        context |= mark._asdict() | {"coach": panel(wording, "others" in request.GET)}
    elif not question:
        context["buttons"] = buttons(wording.analysis.view.betting, wording.currency)
    return render(request, exercise.template, context, status=400 if is_posted else 200)


def _mark(exercise: Exercise, typed: str) -> Mark | None:
    """None if what was typed is no answer to that question."""
    wording, question = exercise.wording, exercise.question
    if isinstance(question, NumberQuestion):
        return _mark_number(wording, question, typed)
    if question:
        said = {str(place): option for place, option in enumerate(question.options)}.get(typed)
        return Mark(said == question.options[question.right], said) if said else None
    for move in wording.analysis.legal:
        if move.text == typed:
            made = grade_decision(wording, move)
            is_missed = made.leak or (made.adjustment and exercise.wants_adjustments)
            return Mark(not is_missed, decision=made)
    return None


def _mark_number(wording: Wording, question: NumberQuestion, typed: str) -> Mark | None:
    try:
        said = float(typed.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        return None
    if not 0 <= said <= 100:
        return None
    if question is NumberQuestion.OUTS:
        view = wording.analysis.view
        return None if said % 1 else Mark(said == len(out_cards(view.hole, view.board)), said)
    low, high = 100 * wording.analysis.equity.low, 100 * wording.analysis.equity.high
    return Mark(low - CLOSE_ENOUGH <= said <= high + CLOSE_ENOUGH, said)
