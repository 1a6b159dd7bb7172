"""What the network adds to its learned scores, for habits that the data shows too little of.

A score is a log of odds, in `UNIT`s. docs/bots.md states each offset.
"""

import numpy as np

from bots.network import AGGRESSION, LOOSENESS, POSITION, UNIT
from bots.network.cards import Board, plays_the_board
from bots.network.public import SMALL_BLIND, Decision, bettor, position_of
from holdem.arrays import Ints, frozen
from holdem.holdings import CELL_OF, GRID
from holdem.kernels.betting import NOBODY, SEAT_COUNT, State, bet_size
from holdem.kernels.compiler import step

# Folded cards are never seen, so the fit lets a tight player fold too many of the best hands.
_GOOD_HANDS = {"KK": 5, "QQ": 4, "AKs": 4, "AKo": 3.5, "JJ": 3, "TT": 1.5, "AQs": 1.5, "AQo": 1}
# (1326,): taken from the fold score before the flop.
FOR_GOOD_HANDS = frozen(np.array([int(UNIT * _GOOD_HANDS.get(name, 0)) for name in GRID])[CELL_OF])
_WELL_AWARE = 650  # of position: the slider at 80, and a little more


@step
def _discipline(own: Ints) -> int:
    """From 0 to `UNIT`: how far it is both tighter and more aggressive than the population."""
    tight, aggressive = min(max(-own[LOOSENESS], 0), UNIT), min(max(own[AGGRESSION], 0), UNIT)
    return int(tight * aggressive // UNIT)


@step
def against_limping(decision: Decision, state: State, own: Ints) -> int:
    """Added to both the fold score and the raise score."""
    is_first_in = not (state.street or state.raises[0] or state.callers) and decision.to_call > 0
    return 5 * _discipline(own) // 4 if is_first_in else 0


@step
def for_passivity(own: Ints) -> int:
    """Taken from the raise score at the low end of aggression, where the fit levels off."""
    return int(max(-own[AGGRESSION] - 5 * UNIT // 4, 0) // 2)


@step
def for_defending(state: State, own: Ints) -> int:
    """Taken from the fold score of a blind that faces one raise."""
    if state.street or state.raises[0] != 1 or state.seats == 2:
        return 0
    position, raiser = position_of(state, state.to_act), position_of(state, state.aggressors[0])
    if position < SMALL_BLIND:
        return 0
    early = 0 if raiser >= SMALL_BLIND else raiser
    for_everyone = (3 - early + 3 * (position == SMALL_BLIND)) * UNIT // 16
    return int(for_everyone + (8 - early) * max(own[POSITION], 0) // 3)


@step
def for_calling_down(state: State, own: Ints, aggression: int) -> int:
    """Taken from the fold score after the flop. `aggression` is the bettor's."""
    return _discipline(own) * max(aggression, 0) // (2 * UNIT) if state.street else 0


@step
def for_a_bargain(decision: Decision, state: State) -> int:
    """Taken from the fold score when an all-in has left less than half a bet to call."""
    offset, odds = 0, 10
    if 0 < 2 * decision.to_call < bet_size(state):
        while state.pot > odds * decision.to_call:
            offset, odds = offset + 2 * UNIT, 2 * odds
    return offset


@step
def against_calling_with_nothing(state: State, own: Ints) -> int:
    """Added to both scores of a holding that `has_nothing`, against a bet on the river."""
    if state.street < 3 or not state.price:
        return 0
    return int(UNIT + 2 * _discipline(own) + UNIT * (state.seats == 2))


@step
def has_nothing(board: Board, holding: int) -> bool:
    """Whether it plays a river board of one pair or less."""
    if board.pairing > 2 or board.suited == 5 or board.connection == 5:
        return False
    return plays_the_board(board, holding)


@step
def for_betting_the_nuts(state: State) -> int:
    """Added to the raise score of the nuts, when a check would end the hand."""
    is_last_check = state.street == 3 and not state.price and SEAT_COUNT[state.waiting] == 1
    return 3 * UNIT if is_last_check else 0


@step
def against_leading(state: State, own: Ints) -> int:
    """Taken from the score of betting a holding that `is_weak` into the last street's aggressor."""
    if state.price or not state.street or own[POSITION] <= _WELL_AWARE:
        return 0
    other = bettor(state)
    is_lead = other != NOBODY and state.waiting >> other & 1
    return int(16 * (own[POSITION] - _WELL_AWARE)) if is_lead else 0


@step
def for_value(state: State, own: Ints, stubbornness: int) -> int:
    """Added to the score of betting a pair or better, and taken from that of betting less."""
    if state.price or not state.street:
        return 0
    return 3 * _discipline(own) * max(stubbornness, 0) // UNIT
