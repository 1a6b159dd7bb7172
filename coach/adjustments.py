"""The opponents' habit that makes the advice worth more than a move that the sound player makes.

A habit is a rate of theirs beside the sound player's in the same seat, and it must point the way
that the advice goes.
"""

from collections.abc import Iterator
from enum import Enum, auto
from math import log
from typing import NamedTuple

import numpy as np

from bots.reads import Reads
from coach.analysis import Analysis
from coach.playout.values import FIRST_STAGE
from coach.what_if import LONGEST_REREAD, Reread, as_sound_players
from holdem.holdings import Range, avoiding
from holdem.rules import CALL, RAISE, Action, Move
from holdem.texture import Made, texture_of

_RATES_APART, _EQUITIES_APART, _SOME_FOLDS = 0.05, 0.02, 0.15
_FURTHER_APART = 0.08
_TIMES_AS_OFTEN = 1.25
_STRONG = 0.6  # an equity when called


class Tendency(Enum):
    FOLDS_NOW = auto()  # to the player's bet or raise
    BETS_NOW = auto()  # after the player's check or call
    BLUFFS = auto()  # the share of a bet's range that has no pair
    ACTED = auto()  # the share of their hands with which they made an earlier move
    FOLDS_LATER = auto()
    BETS_LATER = auto()
    GIVES_EQUITY = auto()  # the player's equity against all that they could hold


class OpponentHabit(NamedTuple):
    tendency: Tendency
    theirs: float
    sound: float
    action: Action | None = None  # the opponent's move that it is about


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
    is_about_betting, is_ahead = RAISE in (advice, instead), analysis.equity.value > _STRONG
    if is_about_betting and (bet := analysis.bet) and sound.bet:
        folding = OpponentHabit(Tendency.FOLDS_NOW, bet.all_fold.value, sound.bet.all_fold.value)
        wants_folds = bet.called < _STRONG and max(folding.theirs, folding.sound) >= _SOME_FOLDS
        wants_calls = bet.is_for_value
        if (wants_folds and _differs(folding, more)) or (wants_calls and _differs(folding, -more)):
            yield folding

    equity = OpponentHabit(Tendency.GIVES_EQUITY, analysis.equity.value, sound.equity.value)
    is_by_ranges = more * (equity.theirs - equity.sound) >= _EQUITIES_APART
    if is_by_ranges and (bluffing := _bluffing(analysis, sound)) and _differs(bluffing, more):
        yield bluffing
    if is_by_ranges or not analysis.view.board:  # A crowd leaves little equity to differ in.
        yield from _earlier_moves(analysis, rereads, more)
    if is_by_ranges:
        yield equity

    if (advice, instead) == (CALL, RAISE) and CALL in analysis.sequels:
        theirs, usual = analysis.sequels[CALL], sound.sequels[CALL]
        betting = OpponentHabit(Tendency.BETS_NOW, theirs.comes_back, usual.comes_back)
        if _differs(betting, 1 if is_ahead else -1):
            yield betting
    if (staying := max(advice, instead)) in analysis.sequels and len(analysis.view.board) < 5:
        theirs, usual = analysis.sequels[staying], sound.sequels[staying]
        folds = OpponentHabit(Tendency.FOLDS_LATER, theirs.later_folds, usual.later_folds)
        bets = OpponentHabit(Tendency.BETS_LATER, theirs.later_bets, usual.later_bets)
        if (is_about_betting or more > 0) and _differs(folds, -more if is_ahead else more):
            yield folds
        if _differs(bets, -more):
            yield bets


def _differs(habit: OpponentHabit, way: int) -> bool:
    """The folds to this bet go straight into its value. Any other rate must differ by more."""
    is_direct = habit.tendency is Tendency.FOLDS_NOW
    return way * (habit.theirs - habit.sound) >= (_RATES_APART if is_direct else _FURTHER_APART)


def _bluffing(analysis: Analysis, sound: Analysis) -> OpponentHabit | None:
    """For the bet that the player faces after the flop, if there is one."""
    view = analysis.view
    if not (view.board and view.betting.price):
        return None
    bet = next(action for action in reversed(view.betting.log) if action.move is RAISE)
    if bet.seat not in view.opponents:
        return None
    has_nothing = texture_of(view.board).made == Made.NOTHING
    rates = (np.average(has_nothing, weights=each.ranges[bet.seat]) for each in (analysis, sound))
    theirs, usual = map(float, rates)
    return OpponentHabit(Tendency.BLUFFS, theirs, usual, bet)


def _earlier_moves(
    analysis: Analysis, rereads: list[Reread], weaker: int
) -> Iterator[OpponentHabit]:
    """The move that does most to make an opponent's range weaker than a sound one, or stronger.

    A bet that is made more often stands for weaker hands, and a check for stronger ones. A rare
    check or call may stand for either, so only a frequent one counts.
    """
    possible, found = avoiding(analysis.view.hole + analysis.view.board), []

    def rate(before: Range, chances: Range) -> float:
        return float(np.average(chances, weights=before * possible))

    for action, theirs, sound in rereads:
        habit = OpponentHabit(Tendency.ACTED, rate(*theirs), rate(*sound), action)
        way = weaker if action.paid else -weaker
        apart = way * log((habit.theirs + _RATES_APART) / (habit.sound + _RATES_APART))
        if apart >= log(_TIMES_AS_OFTEN) and (way > 0 or action.move is RAISE):
            is_faced = action.move is RAISE and action.street is analysis.view.betting.street
            found.append((is_faced, action.move is RAISE, apart, habit))
    if found:
        yield max(found, key=lambda each: each[:3])[3]
