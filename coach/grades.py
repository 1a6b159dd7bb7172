"""Grading a decision. The result of the hand never comes into it."""

from dataclasses import dataclass
from enum import StrEnum

from coach.analysis import Analysis
from coach.chart import ChartSpot
from coach.values.averages import Amount
from holdem.errors import IllegalAction
from holdem.rules import CALL, FOLD, RAISE, Move

# In big bets.
TRIFLE, INACCURACY_UP_TO, MISTAKE_UP_TO = 0.05, 0.25, 1.0


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


GOOD = (Grade.BEST, Grade.FINE)


class Excuse(StrEnum):
    """Why a move that was not the advice is marked down less, or not at all."""

    NOISE = "noise"
    TRIFLE = "trifle"
    DRAW = "draw"
    PRICE = "price"
    PREMIUM = "premium"
    WORTH_AS_MUCH = "worth as much"


@dataclass(frozen=True)
class Verdict:
    chose: Move
    grade: Grade
    cost: Amount  # the advice's value less this move's, and never below zero
    groups_off: int | None = None  # before the flop, whichever the guide
    excuse: Excuse | None = None

    @property
    def is_costly(self) -> bool:
        """Whether it is an error by the values too. A chart error need not be."""
        return self.grade not in GOOD and self.excuse is None


def judge(analysis: Analysis, move: Move) -> Verdict:
    if move is RAISE and move not in analysis.legal:
        raise IllegalAction("A raise is not legal here.")
    gap, spot = analysis.gap(analysis.advice, move), analysis.chart
    cost, off = Amount(max(gap.mean, 0.0), gap.band), spot.groups_off(move) if spot else None
    if move is analysis.advice:
        return Verdict(move, Grade.BEST, cost, off)
    slack = analysis.draw.slack if analysis.draw and move is CALL else 0.0
    grade, excuse = grade_cost(cost, slack, analysis.view.betting.setup.big_bet)
    if gap.mean <= 0:
        grade, excuse = Grade.FINE, Excuse.WORTH_AS_MUCH
    elif spot and analysis.follows_chart:
        grade, excuse = _by_the_chart(spot, move, excuse)
    elif not excuse and (analysis.advice, move) == (FOLD, CALL) and analysis.has_the_price:
        grade, excuse = Grade.FINE, Excuse.PRICE
    return Verdict(move, grade, cost, off, excuse)


def grade_cost(cost: Amount, slack: float, big_bet: int) -> tuple[Grade, Excuse | None]:
    """The grade by values for a move other than the advice."""
    if cost.band and cost.mean <= cost.band:
        return Grade.FINE, Excuse.NOISE
    if cost.mean < TRIFLE * big_bet:
        return Grade.FINE, Excuse.TRIFLE
    if cost.mean <= slack:
        return Grade.FINE, Excuse.DRAW
    big_bets = round(cost.mean / big_bet, 9)  # a sum of shares can land a hair over a whole bet
    if big_bets <= INACCURACY_UP_TO:
        return Grade.INACCURACY, None
    return Grade.MISTAKE if big_bets <= MISTAKE_UP_TO else Grade.BLUNDER, None


def _by_the_chart(
    spot: ChartSpot, move: Move, excuse: Excuse | None
) -> tuple[Grade, Excuse | None]:
    """For a move that is worth less than the chart's. `excuse` is the one that its cost earns."""
    if move is RAISE and spot.group == 1 and not spot.past_four_bets:
        return Grade.FINE, Excuse.PREMIUM
    if excuse:  # It is off the chart, but the values cannot call it a mistake.
        return Grade.INACCURACY, excuse
    steps = 3 if move is FOLD and spot.group == 1 else min(spot.groups_off(move), 3)
    return (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)[steps - 1], None
