"""A spot from the board as an exercise: practiced again and again, or sent to a friend.

Both are wholly in their addresses. Neither is stored, so the leak report never sees them.
"""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from bots.reads import HandWithReads
from coach.report.decisions import grade_decision
from coach.words.wording import buttons
from core.limits import Cost, serves
from game.analysis.address import move_of, read_study
from game.analysis.board import Board, reading_of
from game.analysis.dealing import answered, deal_again
from game.analysis.reading import Reading
from game.analysis.spots import StudySpot
from game.analysis.tags import address_of
from game.analysis.tools import hidden, question_in
from game.course.spots import MOST_MOVES
from game.drills.asking import Exercise, Mark, ask
from game.table.felt import scene
from holdem.errors import IllegalAction, PokerError
from holdem.rules import Outcome, View

_LAST_DEAL = 10**9 - 1


@serves(get=Cost.CALCULATION)
def practice(request: HttpRequest) -> HttpResponse:
    reading = reading_of(request)
    study = read_study(reading)
    try:
        if not study.spot.has_a_decision:
            raise IllegalAction("Nobody is to act here, so there is nothing to practice.")
        if not reading.problems:
            return _practice(request, reading, study.spot.holding(()))
    except PokerError as error:
        reading.say(str(error))
    return Board(request, reading, study, reverse("board")).respond("analysis/board.html")


def _practice(request: HttpRequest, reading: Reading, spot: StudySpot) -> HttpResponse:
    """`right` and `asked` count the decisions of the earlier deals."""
    seed, right, asked = (
        reading.number(key, f"“{key}”", 0, _LAST_DEAL, 0) for key in ("seed", "right", "asked")
    )
    if not seed:
        seed = 1 + secrets.randbelow(_LAST_DEAL // 2)
        return redirect(address_of(spot, "practice-spot", seed=str(seed)))
    moves, seat = reading.text("moves"), spot.betting.to_act
    if len(moves) > MOST_MOVES:
        raise IllegalAction(f"A practice hand stops after {MOST_MOVES} of your moves.")
    state, turns = deal_again(spot, seed), []
    for move in map(move_of, moves):
        after, turn = answered(state, move, seed), _spot_in(state, spot)
        turns.append((grade_decision(turn.wording(), move), address_of(turn)))
        state = after
    score = {"right": right + sum(not made.leak for made, _ in turns), "asked": asked + len(turns)}
    view, is_over = state.hand.view(seat), state.hand.betting.is_over
    at = partial(address_of, spot, "practice-spot")
    context: dict[str, Any] = {
        "scene": _felt(spot, view, state.hand.outcome() if is_over else None),
        "score": score,
        "turns": turns,
        "spot_url": address_of(spot),
        "next": at(seed=str(seed % _LAST_DEAL + 1), **{key: str(n) for key, n in score.items()}),
        "moves": moves,
        "fields": hidden({key: request.GET[key] for key in request.GET if key != "moves"}),
        "buttons": buttons(view.betting, spot.table.currency),
    }
    return render(request, "analysis/practice.html", context)


def _spot_in(state: HandWithReads, start: StudySpot) -> StudySpot:
    hand = state.hand
    spot = replace(start, betting=hand.betting, board=hand.board)
    return spot.holding(hand.holes[hand.betting.to_act])


def _felt(spot: StudySpot, view: View, outcome: Outcome | None = None) -> dict[str, Any]:
    styles = spot.table.start.styles
    felt = scene(view, spot.table.names_for(view.seat), styles, spot.table.currency, outcome)
    felt["seats"][0]["kind"] = ""  # Whatever sat there, the player does now.
    return felt


@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
def sent(request: HttpRequest) -> HttpResponse:
    """What cannot be asked any more is shown on the board, with the reason."""
    reading = reading_of(request)
    study = read_study(reading)
    try:
        if not (study.spot.has_a_decision and study.spot.hole):
            raise IllegalAction("This link has no hand to ask about.")
        return ask(_SentSpot(request, reading, study.spot))
    except PokerError as error:
        reading.say(str(error))
    return Board(request, reading, study, reverse("board")).respond("analysis/board.html")


class _SentSpot(Exercise):
    template = "analysis/sent.html"

    def __init__(self, request: HttpRequest, reading: Reading, spot: StudySpot) -> None:
        super().__init__(request)
        self.reading, self.spot, self.wording = reading, spot.holding(spot.hole), spot.wording()

    def record(self, is_right: bool) -> None:
        """A friend's answer counts nowhere."""

    def context(self, mark: Mark | None) -> dict[str, Any]:
        return {
            "scene": _felt(self.spot, self.wording.analysis.view),
            "asked": question_in(self.reading),
            "problems": self.reading.problems,
            "next": mark and address_of(self.spot),
            "board_url": mark and address_of(self.spot),
            "practice_url": mark and address_of(self.spot.holding(()), "practice-spot"),
        }
