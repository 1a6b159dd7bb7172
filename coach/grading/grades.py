"""Grading a decision. The result of the hand never comes into it."""

from dataclasses import dataclass
from enum import StrEnum

from coach.analysis import Analysis
from coach.preflop import chart
from coach.preflop.groups import WORST
from coach.preflop.spots import ChartSpot
from coach.values.averages import Amount
from holdem.errors import IllegalAction
from holdem.rankings import BEATS_A_RANDOM_HAND
from holdem.rules import CALL, FOLD, RAISE, Move

# In big bets.
TRIFLE, INACCURACY_UP_TO, MISTAKE_UP_TO = 0.05, 0.25, 1.0


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Excuse(StrEnum):
    """Why a move that was not the advice is still fine."""

    NOISE = "noise"
    TRIFLE = "trifle"
    DRAW = "draw"
    PREMIUM = "premium"
    ABOVE_AVERAGE = "above average"
    SHORT_TABLE = "short table"


@dataclass(frozen=True)
class Verdict:
    chose: Move
    grade: Grade
    cost: Amount  # the best value less this move's; a chart error may cost nothing
    groups_off: int | None = None
    excuse: Excuse | None = None


def judge(analysis: Analysis, move: Move) -> Verdict:
    if move is RAISE and move not in analysis.legal:
        raise IllegalAction("A raise is not legal here.")
    gap = analysis.gap(analysis.best, move)
    cost = Amount(max(gap.mean, 0.0), gap.band)
    if spot := analysis.chart:
        off = spot.groups_off(move)
        if off and (excuse := _blind_spot(analysis, spot, move)):
            return Verdict(move, Grade.FINE, cost, off, excuse)
        ladder = (Grade.BEST, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
        steps = 3 if move is FOLD and spot.group == 1 else min(off, 3)
        return Verdict(move, ladder[steps], cost, off)
    if move is analysis.best:
        return Verdict(move, Grade.BEST, cost)
    slack = analysis.draw.slack if analysis.draw and move is CALL else 0.0
    grade, excuse = grade_cost(cost, slack, analysis.view.betting.setup.big_bet)
    return Verdict(move, grade, cost, excuse=excuse)


def grade_cost(cost: Amount, slack: float, big_bet: int) -> tuple[Grade, Excuse | None]:
    """The grade after the flop for a move other than the best."""
    if cost.band and cost.mean <= cost.band:
        return Grade.FINE, Excuse.NOISE
    if cost.mean < TRIFLE * big_bet:
        return Grade.FINE, Excuse.TRIFLE
    if cost.mean <= slack:
        return Grade.FINE, Excuse.DRAW
    if cost.mean <= INACCURACY_UP_TO * big_bet:
        return Grade.INACCURACY, None
    return Grade.MISTAKE if cost.mean <= MISTAKE_UP_TO * big_bet else Grade.BLUNDER, None


def _blind_spot(analysis: Analysis, spot: ChartSpot, move: Move) -> Excuse | None:
    """Where the chart is known to be too strict."""
    situation, betting = spot.row.situation, analysis.view.betting
    if move is RAISE and spot.group == 1 and not spot.past_four_bets:
        return Excuse.PREMIUM
    if spot.group == WORST and spot.hand in BEATS_A_RANDOM_HAND:
        steals = situation == chart.UNOPENED and spot.position in (chart.BUTTON, chart.SMALL_BLIND)
        defends = situation == chart.LATE_RAISE and spot.position == chart.BIG_BLIND
        if (steals and move is RAISE) or (defends and move is CALL and spot.opponents_in == 1):
            return Excuse.ABOVE_AVERAGE
    is_in = any(action.seat == betting.to_act for action in betting.log)
    if len(betting.stacks) <= 3 and betting.cost(move) and not is_in:
        staying_out = FOLD if FOLD in spot.legal else CALL
        if analysis.gap(move, staying_out).mean > 0:
            return Excuse.SHORT_TABLE
    return None
