"""What a profile's statistics will be, worked out from the brain itself.

The other bots read the first seat as a human whatever sits there, so one set of recorded hands
serves every profile. In them the first seat calls or raises at random and never folds. A profile
is then asked how it would play all its holdings at each of those turns, and each turn counts by
how likely the profile was to get there, over how likely the recording was.
"""

from functools import cache, lru_cache
from math import sqrt
from threading import Lock
from typing import NamedTuple

import numpy as np

from bots.brains.brain import Brain, PublicState
from bots.profile import Profile
from bots.style import Style
from bots.tables import TABLES
from coach.values.averages import Amount
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.arrays import Floats
from holdem.cards import Cards
from holdem.equity.estimate import Z95
from holdem.holdings import ANY_TWO, avoiding
from holdem.rules import CALL, RAISE, Betting, Move
from holdem.streams import Stream

_HANDS = 600
_RAISES = 0.35
_ONE_AT_A_TIME = Lock()


class Forecast(NamedTuple):
    """In the first seat of the default table, among bots of its own version."""

    vpip: Amount
    pfr: Amount
    aggression_factor: Amount


class _Turn(NamedTuple):
    betting: Betting
    board: Cards
    move: Move
    chance: float  # that the recording made this move


class _Line(NamedTuple):
    images: tuple[Profile, ...]
    elsewhere: Cards  # the cards that the first seat cannot hold
    turns: list[_Turn]


@cache
def _recorded(brain: Brain) -> list[_Line]:
    table, lines = TrainingTable(TABLES["default"].bots).with_brain(brain), []
    for number in range(1, _HANDS + 1):
        dealt, turns = TrainingHand.start(table, 0, number, table.fresh_stacks), []
        stream, hand = Stream("forecast", number), dealt.state.hand
        while not dealt.betting.is_over:
            raises = _RAISES if RAISE in dealt.betting.legal_moves else 0
            move, chance = (RAISE, raises) if stream.fraction() < raises else (CALL, 1 - raises)
            turns.append(_Turn(dealt.betting, dealt.state.hand.board, move, chance))
            dealt = dealt.act(move)
        elsewhere = sum(dealt.by_chair(hand.holes)[1:], hand.runout)
        lines.append(_Line(dealt.state.reads.images, elsewhere, turns))
    return lines


def forecast(style: Style) -> Forecast:
    with _ONE_AT_A_TIME:  # the set-up page asks for nine at once, and they share their work
        return _forecast(style)


@lru_cache(maxsize=512)
def _forecast(style: Style) -> Forecast:
    lines = _recorded(TrainingTable((style,)).brain)
    asked, played, raised, bets, calls = np.array([_expect(style, line) for line in lines]).T
    return Forecast(_ratio(played, asked), _ratio(raised, asked), _ratio(bets, calls))


def _expect(style: Style, line: _Line) -> tuple[float, ...]:
    possible = avoiding(line.elsewhere)
    weights, held = possible / possible.sum(), ANY_TWO
    played = raised = bets = calls = 0.0
    has_played = has_raised = False
    for betting, board, move, chance in line.turns:
        policy = style.brain.decide(PublicState(betting, board, line.images, held), style.profile)
        _, call, bet = (policy @ weights).tolist()
        call = call if betting.to_call else 0
        if board:
            bets, calls = bets + bet, calls + call
        else:
            played += 0 if has_played else call + bet
            raised += 0 if has_raised else bet
            has_played |= betting.cost(move) > 0
            has_raised |= move is RAISE
        weights, held = weights * policy[move] / chance, held * policy[move]
        if not weights.any():
            break
    return bool(line.turns), played, raised, bets, calls


def _ratio(parts: Floats, wholes: Floats) -> Amount:
    total = float(wholes.sum())
    ratio = float(parts.sum()) / total
    return Amount(ratio, Z95 * sqrt(np.square(parts - ratio * wholes).sum()) / total)
