"""The rows of weights that the public state and the profiles select, once for a decision."""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from bots.network import AGGRESSION, LOOSENESS, POSITION, STUBBORNNESS, UNIT
from bots.network.cards import CHANGES, CONNECTIONS, HEIGHTS, HOLDING_ROWS, PAIRINGS, Board
from holdem.arrays import Ints, frozen
from holdem.kernels.betting import (
    CALLED,
    LINES,
    NOBODY,
    OPENED,
    RERAISED,
    SEAT_COUNT,
    State,
    bet_size,
    can_raise,
    to_call,
)
from holdem.kernels.compiler import step, widened

SMALL_BLIND, BIG_BLIND = 8, 9  # a lower position is the number of seats before the button
FREE, ONE_BET, RAISED = range(3)  # what a player faces; the big blind counts as one bet
HEADS = 4 * 3  # there are separate output weights for each of those on each street

_POT_STEPS = (2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30)  # in bets
_POT_SIZE = frozen(np.searchsorted(_POT_STEPS, np.arange(_POT_STEPS[-1] + 1), side="right"))

# How many values each feature takes, in the order of `_features` and then `board_rows`.
# Every street has its own rows.
_SIZES = (
    *(5 * 6, 10 * 3, 9 * 3, 9 * 5, 5 * 5, 12 * 3, 4 * 3, 3 * 5),
    *(LINES, LINES * 3, LINES, 4 * 4 * 3, 8 * 3, LINES, LINES),
    *(PAIRINGS * 6, CONNECTIONS * HEIGHTS, CHANGES),
)
FEATURES, INPUTS = len(_SIZES), 13
BETTING_FEATURES = FEATURES - 3  # the rest are the board's
BETTORS_AGGRESSION, OTHERS_STUBBORNNESS = 9, 12  # places among the inputs
_FIRST_ROWS = tuple(accumulate(_SIZES, initial=INPUTS))
_ROWS_A_STREET = _FIRST_ROWS[-1]
ROWS = HOLDING_ROWS + 4 * _ROWS_A_STREET

Decision: TypeAlias = Any  # one record of DECISION
DECISION = np.dtype(
    [
        *[(name, np.int64) for name in ("head", "to_call", "can_raise")],
        ("first_input_row", np.int64),
        ("rows", np.int32, FEATURES),  # each is added once
        ("inputs", np.int32, INPUTS),  # each scales a row of its own, by so many `UNIT`s
    ],
    align=True,
)


@step
def position_of(state: State, seat: int) -> int:
    if seat > state.big_blind:
        return int(min(state.seats - 1 - seat, SMALL_BLIND - 1))
    return BIG_BLIND if seat == state.big_blind else SMALL_BLIND


@step
def bettor(state: State) -> int:
    """The opponent who made the last bet, on this street or else on the one before."""
    seat: int = state.aggressors[state.street]
    if seat == NOBODY and state.street:
        seat = state.aggressors[state.street - 1]
    return seat if seat not in (NOBODY, state.to_act) and state.live >> seat & 1 else NOBODY


@step
def _last_aggressor(state: State) -> int:
    """Who bet last on the street before, and what they have done on this one."""
    seat = state.aggressors[state.street - 1] if state.street else NOBODY
    if seat in (NOBODY, state.to_act):
        return int(seat != NOBODY)
    if not (state.live & state.with_chips) >> seat & 1:
        return 2
    line = state.lines[state.street, seat]
    if line & (OPENED | RERAISED):
        return 7 if line & RERAISED else 6
    return 5 if line & CALLED else 3 + int(line != 0)


@step
def _features(state: State, owed: int, faces: int) -> tuple[int, ...]:
    seat, street, size = state.to_act, state.street, bet_size(state)
    position, raises = position_of(state, seat), state.raises[street]
    bets_owed = 0 if not owed else 1 if owed < size else 1 + min(owed // size, 3)
    waiting = SEAT_COUNT[state.waiting] - 1
    behind = SEAT_COUNT[(state.live & state.with_chips) >> (seat + 1)]
    left = state.stacks[seat] - owed
    depth = (left > 0) + (left > size) + (left > 3 * size)
    all_in = min(SEAT_COUNT[state.live & ~state.with_chips], 1)
    all_in += SEAT_COUNT[state.live & state.with_chips] == 1
    heads_up = 1 + seat if state.seats == 2 else 0

    other = bettor(state)
    their_line = their_past = line_before = earlier_raises = 0
    if street:
        line_before = state.lines[street - 1, seat]
        earlier_raises = 12 * min(state.raises[0], 3) + 3 * min(state.raises[street - 1], 3)
        earlier_raises += min(state.raises[1], 2) if street == 3 else 0
    if raises and other != NOBODY:
        their_line = state.lines[street, other]
        blind = max(position - SMALL_BLIND + 1, 0)
        their_past = 1 + 3 * position_of(state, other) + blind
        if street:
            their_past = state.lines[street - 1, other]
    return (
        6 * bets_owed + min(state.bet_count, 5),
        3 * position + min(raises, 2),
        3 * (state.seats - 2) + faces,
        5 * (SEAT_COUNT[state.live] - 2) + min(behind, 4),
        5 * min(state.callers, 4) + min(waiting, 4),
        3 * _POT_SIZE[min(state.pot // size, len(_POT_SIZE) - 1)] + faces,
        3 * depth + all_in,
        5 * heads_up + min(raises, 4),
        widened(state.lines[0, seat]),
        3 * widened(line_before) + faces,
        widened(state.lines[street, seat]),
        widened(earlier_raises),
        3 * _last_aggressor(state) + faces,
        widened(their_line),
        widened(their_past),
    )


@step
def board_rows(board: Board) -> tuple[int, int, int]:
    first = HOLDING_ROWS + board.street * _ROWS_A_STREET
    return (
        first + _FIRST_ROWS[BETTING_FEATURES] + 6 * board.pairing + board.suited,
        first + _FIRST_ROWS[BETTING_FEATURES + 1] + HEIGHTS * board.connection + board.height,
        first + _FIRST_ROWS[BETTING_FEATURES + 2] + board.change,
    )


@step
def _inputs(state: State, own: Ints, images: Ints) -> tuple[int, ...]:
    seat, other = state.to_act, bettor(state)
    position = position_of(state, seat)
    lateness = 0 if position >= SMALL_BLIND else 2 if position < 2 else 0 if position == 2 else -2
    loose = aggressive = stubborn = 0
    opponents = state.live & ~(1 << seat)
    for each in range(state.seats):
        counts = opponents >> each & 1  # a product, since a branch here is hard to predict
        loose += counts * images[each, LOOSENESS]
        aggressive += counts * images[each, AGGRESSION]
        stubborn += counts * images[each, STUBBORNNESS]
    others = SEAT_COUNT[state.live] - 1
    return (
        own[LOOSENESS],
        own[POSITION],
        own[AGGRESSION],
        own[STUBBORNNESS],
        own[LOOSENESS] * own[LOOSENESS] // (2 * UNIT),
        own[AGGRESSION] * own[AGGRESSION] // (2 * UNIT),
        own[STUBBORNNESS] * own[STUBBORNNESS] // (2 * UNIT),
        own[POSITION] * lateness,
        0 if other == NOBODY else images[other, LOOSENESS],
        0 if other == NOBODY else images[other, AGGRESSION],
        loose // others,
        aggressive // others,
        stubborn // others,
    )


def with_own_sliders(rows: Ints, own: tuple[int, ...]) -> Ints:
    """Rows that need no inputs to play much as these tendencies do, among typical people."""
    rows = rows.copy()
    squares = (own[each] ** 2 // (2 * UNIT) for each in (LOOSENESS, AGGRESSION, STUBBORNNESS))
    inputs = np.array([*own, *squares])
    for first in range(HOLDING_ROWS, ROWS, _ROWS_A_STREET):
        # One of the first feature's rows is always chosen, so they can carry what is always added.
        added = inputs @ rows[first : first + len(inputs)] // UNIT
        rows[first + _FIRST_ROWS[0] : first + _FIRST_ROWS[1]] += added.astype(rows.dtype)
    return rows


@step
def select_rows(decision: Decision, state: State) -> None:
    """Fill in all that follows from the betting alone."""
    owed = to_call(state)
    faces = FREE if not owed else ONE_BET if state.bet_count < 2 else RAISED
    first = HOLDING_ROWS + state.street * _ROWS_A_STREET
    decision.head, decision.first_input_row = 3 * state.street + faces, first
    decision.to_call, decision.can_raise = owed, can_raise(state)
    features = _features(state, owed, faces)
    for place in range(BETTING_FEATURES):
        decision.rows[place] = first + _FIRST_ROWS[place] + features[place]


@step
def describe_betting(decision: Decision, state: State, own: Ints, images: Ints) -> None:
    """`own` is the four tendencies of the player to act, and `images` those known of each seat."""
    select_rows(decision, state)
    inputs = _inputs(state, own, images)
    for place in range(INPUTS):
        decision.inputs[place] = inputs[place]


@step
def describe(decision: Decision, state: State, board: Board, own: Ints, images: Ints) -> None:
    describe_betting(decision, state, own, images)
    for place, row in enumerate(board_rows(board)):
        decision.rows[BETTING_FEATURES + place] = row
