"""The opponents' habit that makes the advice worth more than a move that the sound player makes.

A habit is a rate of theirs beside the sound player's in the same seat, and it must point the way
that the advice goes.
"""

from collections.abc import Iterator
from enum import Enum, auto
from math import log
from typing import NamedTuple

from bots.reads import Reads
from coach.analysis import Analysis
from coach.playout.values import FIRST_STAGE
from coach.what_if import LONGEST_REREAD, Reread, as_sound_players
from holdem.holdings import Range, avoiding
from holdem.rules import CALL, FOLD, RAISE, Action, Move

_RATES_APART, _EQUITIES_APART = 0.05, 0.02
_TIMES_AS_OFTEN = 1.25
_STRONG = 0.6  # an equity when called


class Tendency(Enum):
    FOLDS_NOW = auto()  # to the player's bet or raise
    BETS_NOW = auto()  # after the player's check or call
    ACTED = auto()  # the share of their hands with which they made an earlier move
    FOLDS_LATER = auto()
    BETS_LATER = auto()


class OpponentHabit(NamedTuple):
    tendency: Tendency
    theirs: float
    sound: float
    action: Action | None = None  # the earlier move


def habit_behind(analysis: Analysis, instead: Move) -> OpponentHabit | None:
    """None if the opponents play too much like sound players for any habit to explain it."""
    view, styles = analysis.view, analysis.reads.styles
    is_sound = all(styles[seat].is_sound for seat in view.opponents)
    if is_sound or len(view.betting.log) > LONGEST_REREAD:
        return None
    reads, rereads = as_sound_players(analysis)
    return next(_habits(analysis, instead, reads, rereads), None)


def _habits(
    analysis: Analysis, instead: Move, reads: Reads, rereads: list[Reread]
) -> Iterator[OpponentHabit]:
    """The most direct first."""
    sound, advice = analysis.of(analysis.view, reads, FIRST_STAGE), analysis.advice
    more = 1 if advice > instead else -1  # whether the advice puts in more chips
    is_about_betting, folding = RAISE in (advice, instead), None
    if is_about_betting and (bet := analysis.bet) and sound.bet:
        folding = OpponentHabit(Tendency.FOLDS_NOW, bet.all_fold.value, sound.bet.all_fold.value)
        called = bet.equity_when_called.value if bet.equity_when_called else 0.0
        if called < _STRONG and _differs(folding, more):
            yield folding
        if called > bet.even_share and _differs(folding, -more):  # a good hand wants calls
            yield folding
    if more * (analysis.equity.value - sound.equity.value) >= _EQUITIES_APART:
        yield from _earlier_moves(analysis, rereads, more)

    staying = max(advice, instead)
    if advice is CALL and is_about_betting and CALL in analysis.sequels:
        rates = (each.sequels[CALL].comes_back for each in (analysis, sound))
        if _differs(betting := OpponentHabit(Tendency.BETS_NOW, *rates), 1):
            yield betting
    if staying in analysis.sequels and len(analysis.view.board) < 5:
        theirs, usual = analysis.sequels[staying], sound.sequels[staying]
        folds = OpponentHabit(Tendency.FOLDS_LATER, theirs.later_folds, usual.later_folds)
        bets = OpponentHabit(Tendency.BETS_LATER, theirs.later_bets, usual.later_bets)
        is_ahead = analysis.equity.value > _STRONG
        for habit, way in ((folds, -more if is_ahead else more), (bets, -more)):
            if _differs(habit, way) and (habit is folds or not is_ahead):
                yield habit
        if is_ahead and advice is not FOLD and _differs(bets, -more):
            yield bets


def _differs(habit: OpponentHabit, way: int) -> bool:
    return way * (habit.theirs - habit.sound) >= _RATES_APART


def _earlier_moves(
    analysis: Analysis, rereads: list[Reread], weaker: int
) -> Iterator[OpponentHabit]:
    """The move that does most to make an opponent's range weaker than a sound one, or stronger.

    A bet or a call that is made more often stands for weaker hands, and a check for stronger ones.
    """
    possible, found = avoiding(analysis.view.hole + analysis.view.board), []

    def rate(before: Range, chances: Range) -> float:
        held = before * possible
        return float((held * chances).sum() / held.sum())

    for action, theirs, sound in rereads:
        habit = OpponentHabit(Tendency.ACTED, rate(*theirs), rate(*sound), action)
        way = weaker if action.paid else -weaker
        apart = way * log((habit.theirs + 0.01) / (habit.sound + 0.01))
        if apart >= log(_TIMES_AS_OFTEN) and way * (habit.theirs - habit.sound) >= 0.02:
            is_faced = action.move is RAISE and action.street is analysis.view.betting.street
            found.append((is_faced, action.move is RAISE, apart, habit))
    if found:
        yield max(found, key=lambda each: each[:3])[3]
