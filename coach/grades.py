"""Grading a decision. The result of the hand never comes into it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from coach.analysis import Analysis
from coach.chart import ChartSpot
from coach.playout.sound_play import IN_THE_MIX, RARE
from coach.playout.values import TRIFLE
from coach.values.averages import Amount
from holdem.errors import IllegalAction
from holdem.rules import CALL, FOLD, RAISE, Move

# In big bets.
INACCURACY_UP_TO, MISTAKE_UP_TO = 0.25, 1.0
_NOTHING = Amount(0.0, 0.0)


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


GOOD = (Grade.BEST, Grade.FINE)


class Excuse(StrEnum):
    """Why a move that was not the advice is marked down less, or not at all."""

    SOUND = "sound"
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
    cost: Amount  # how far it falls short of both the advice and sound play; never below zero
    groups_off: int | None = None  # before the flop, whichever the guide
    excuse: Excuse | None = None
    missed: Amount = _NOTHING  # whatever else the advice would have won
    instead: Move | None = None  # if that is worth naming, the sound move that the advice beats

    @property
    def is_missed_adjustment(self) -> bool:
        return self.instead is not None

    @property
    def is_costly(self) -> bool:
        """Whether it is an error by the values too. A chart error need not be."""
        return self.grade not in GOOD and self.excuse is None


def judge(analysis: Analysis, move: Move) -> Verdict:
    if move is RAISE and move not in analysis.legal:
        raise IllegalAction("A raise is not legal here.")
    off = analysis.chart.groups_off(move) if analysis.chart else None
    if move is analysis.advice:
        return Verdict(move, Grade.BEST, _NOTHING, off)
    if analysis.sound.get(move, 0) >= IN_THE_MIX:
        return _with_missed(analysis, Verdict(move, Grade.FINE, _NOTHING, off, Excuse.SOUND))
    short = analysis.move_values.cost(move, analysis.advice)
    cost = Amount(max(short.mean, 0.0), short.band)
    slack = analysis.draw.slack if analysis.draw and move is CALL else 0.0
    grade, excuse = grade_cost(cost, slack, analysis.view.betting.setup.big_bet)
    if short.mean <= 0:
        grade, excuse = Grade.FINE, Excuse.WORTH_AS_MUCH
    elif analysis.chart and analysis.follows_chart:
        grade, excuse = _by_the_chart(analysis.chart, move, excuse)
    elif not excuse and (analysis.advice, move) == (FOLD, CALL) and analysis.has_the_price:
        grade, excuse = Grade.FINE, Excuse.PRICE
    return _with_missed(analysis, Verdict(move, grade, cost, off, excuse))


def _with_missed(analysis: Analysis, verdict: Verdict) -> Verdict:
    """The chart makes no adjustments, so under it none can be missed."""
    advice, move = analysis.advice, verdict.chose
    if analysis.follows_chart:
        return verdict
    gap = analysis.gap(advice, move)
    if verdict.grade in GOOD and gap.mean <= gap.band:
        return verdict
    is_sound = verdict.excuse is Excuse.SOUND
    missed = gap if is_sound else min(gap, analysis.gap(advice, None))
    if missed.mean <= 0:
        return verdict
    instead = move if is_sound else _sound_move_passed_over(analysis)
    is_named = _matters(analysis, missed)
    return replace(verdict, missed=missed, instead=instead if is_named else None)


def _matters(analysis: Analysis, gap: Amount) -> bool:
    return gap.mean > gap.band and gap.mean >= TRIFLE * analysis.view.betting.setup.big_bet


def _sound_move_passed_over(analysis: Analysis) -> Move | None:
    """The likeliest move of the sound player's that the advice leaves, or clearly beats."""
    if analysis.is_adjustment:
        return analysis.usual
    mix = [move for move, chance in analysis.sound.items() if chance >= IN_THE_MIX]
    beaten = [move for move in mix if _matters(analysis, analysis.gap(analysis.advice, move))]
    return max(beaten, key=analysis.sound.__getitem__, default=None)


def is_close(analysis: Analysis) -> bool:
    """Whether a move that the sound player sometimes makes is worth about as much as the advice."""
    others = set() if analysis.is_plain_fold else set(analysis.legal) - {analysis.advice}
    gaps = [analysis.gap(analysis.advice, move) for move in others if analysis.sound[move] >= RARE]
    return any(not _matters(analysis, Amount(abs(mean), band)) for mean, band in gaps)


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
