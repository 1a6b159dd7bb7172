"""Fixed-limit betting for hot loops: a copy of `holdem.rules.Betting` that changes in place.

Tests hold it to the rules engine action by action. It trusts its caller to make legal moves.
A set of seats is an integer with one bit a seat.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.kernels.compiler import kernel, step
from holdem.rules.actions import Action, Block
from holdem.rules.betting import Betting
from holdem.rules.setup import MOST_SEATS, Setup
from holdem.rules.structures import FixedLimit

FOLD, CALL, RAISE = range(3)
NOBODY, RIVER = -1, 3

# A line is what a seat has done on one street, as a sum of these. To pass is to check or to limp,
# and to open is to make the street's first bet or, before the flop, its first raise.
PASSED, CALLED, OPENED, RERAISED, RAISED_LAST = 1, 2, 4, 8, 16
LINES = 32

State: TypeAlias = Any  # one record of STATE; assigning it to an array's item copies it
STATE = np.dtype(
    [
        *[(name, np.int64) for name in ("small_bet", "big_bet", "price", "full_bet", "pot")],
        *[(name, np.int64, MOST_SEATS) for name in ("stacks", "bets", "reach", "antes")],
        *[(name, np.int64) for name in ("seats", "big_blind", "cap", "capped_heads_up")],
        *[(name, np.int64) for name in ("street", "to_act", "bet_count", "capped")],
        *[(name, np.int64) for name in ("live", "waiting", "answered", "with_chips")],
        *[(name, np.int64) for name in ("rake_basis_points", "rake_cap", "rake_drop", "rake_step")],
        ("short_of_ante", np.int64),
        ("callers", np.int64),  # since the last bet or raise
        ("raises", np.int64, 4),  # by street, bets included and blinds not
        ("aggressors", np.int64, 4),  # who made the last of them
        ("lines", np.int8, (4, MOST_SEATS)),
    ],
    align=True,
)

_SETS = range(1 << MOST_SEATS)
SEAT_COUNT = frozen(np.array([seats.bit_count() for seats in _SETS], np.int8))
_FIRST_SEAT = frozen(np.array([(seats & -seats).bit_length() - 1 for seats in _SETS], np.int8))
_HEAD = 10
SETUP_SIZE = _HEAD + 3 * MOST_SEATS
_STATE_AFTER: WeakKeyDictionary[Block, Any] = WeakKeyDictionary()  # for as long as its hand lives


def setup_row(setup: Setup) -> list[int]:
    """A set-up as `start` takes it."""
    limit, empty = setup.structure, (0,) * (MOST_SEATS - len(setup.stacks))
    assert isinstance(limit, FixedLimit)
    return [
        *(len(setup.stacks), setup.big_blind),
        *(limit.small_bet, limit.big_bet, limit.cap, limit.capped_heads_up),
        *(setup.rake.basis_points, setup.rake.cap, setup.rake.drop, setup.rake.step),
        *(*setup.stacks, *empty, *setup.blinds, *empty, *setup.antes, *empty),
    ]


def action_codes(actions: Iterable[Action]) -> list[int]:
    """As `redo` takes them."""
    return [4 * action[0] + action[1] for action in actions]


def pack(betting: Betting) -> Any:
    """An array of one `State`, the same as this state of the rules engine."""
    log, row = betting.log, setup_row(betting.setup)
    if isinstance(log, tuple):
        return _after(None, row, log)
    known = len(log.blocks)
    while known and log.blocks[known - 1] not in _STATE_AFTER:
        known -= 1
    states = _STATE_AFTER[log.blocks[known - 1]] if known else None
    for block in log.blocks[known:]:
        states = _STATE_AFTER[block] = _after(states, row, block.actions)
    return _after(states, row, log.latest)


def _after(earlier: Any, row: list[int], actions: tuple[Action, ...]) -> Any:
    """With no earlier state, from the deal."""
    states = np.empty(1, STATE) if earlier is None else earlier.copy()
    _replay(states, np.array(row + action_codes(actions)), earlier is None)
    return states


@kernel
def _replay(states: Any, row_and_codes: Ints, from_the_deal: bool) -> None:
    if from_the_deal:
        start(states[0], row_and_codes)
    for place in range(SETUP_SIZE, len(row_and_codes)):
        redo(states[0], row_and_codes[place])


@step
def _next_seat(seats: int, first: int) -> int:
    """The first of these seats, clockwise from one that counts too."""
    later = seats >> first << first
    found: int = _FIRST_SEAT[later if later else seats]
    return found


@step
def has_rival(state: State, seat: int) -> bool:
    """Whether anyone else in the hand has chips left to bet."""
    return bool(state.live & state.with_chips & ~(1 << seat))


@step
def bet_size(state: State) -> int:
    size: int = state.small_bet if state.street < 2 else state.big_bet
    return size


@step
def to_call(state: State) -> int:
    seat, price = state.to_act, state.price
    if not has_rival(state, seat):
        price = 0
        for other in range(state.seats):
            if state.live >> other & 1:
                price = max(price, state.bets[other])
    owed: int = min(price - state.bets[seat], state.stacks[seat])
    return owed


@step
def can_raise(state: State) -> bool:
    seat = state.to_act
    if state.capped or state.answered >> seat & 1:
        return False
    return state.bets[seat] + state.stacks[seat] > state.price and has_rival(state, seat)


@step
def _pay(state: State, seat: int, chips: int) -> None:
    state.stacks[seat] -= chips
    state.bets[seat] += chips
    state.pot += chips
    if not state.stacks[seat]:
        state.with_chips &= ~(1 << seat)


@step
def _move_on(state: State, first: int) -> None:
    """To the next decision from this seat on, or else to the next round or the end."""
    state.to_act = NOBODY
    if SEAT_COUNT[state.live] == 1:
        state.waiting = 0
        return
    if state.waiting:
        state.to_act = _next_seat(state.waiting, first)
        if SEAT_COUNT[state.waiting] > 1 or has_rival(state, state.to_act) or to_call(state):
            return
    state.waiting = state.live & state.with_chips
    if SEAT_COUNT[state.waiting] < 2 or state.street == RIVER:
        state.street, state.waiting = RIVER, 0
    else:
        state.street += 1
    state.to_act = _FIRST_SEAT[state.waiting]
    state.price = state.full_bet = 0
    state.answered = state.bet_count = state.capped = state.callers = 0
    for seat in range(MOST_SEATS):
        state.bets[seat] = 0


@step
def start(state: State, row: Ints) -> None:
    """Post the antes and blinds of a `setup_row`."""
    state.seats, state.big_blind, state.small_bet, state.big_bet = row[0], row[1], row[2], row[3]
    state.cap, state.capped_heads_up = row[4], row[5]
    state.rake_basis_points, state.rake_cap = row[6], row[7]
    state.rake_drop, state.rake_step = row[8], row[9]
    state.live = state.with_chips = (1 << state.seats) - 1
    state.pot = state.price = 0
    state.street = state.answered = state.capped = state.callers = state.short_of_ante = 0
    for seat in range(MOST_SEATS):
        stack, blind = row[_HEAD + seat], row[_HEAD + MOST_SEATS + seat]
        ante = row[_HEAD + 2 * MOST_SEATS + seat]
        state.short_of_ante |= (stack < ante) << seat
        state.antes[seat] = min(ante, stack)
        state.reach[seat] = state.stacks[seat] = stack - state.antes[seat]
        state.pot += state.antes[seat]
        state.bets[seat] = 0
        _pay(state, seat, min(blind, state.reach[seat]))
        state.price = max(state.price, blind)
        for street in range(4):
            state.lines[street, seat] = 0
    for street in range(4):
        state.raises[street], state.aggressors[street] = 0, NOBODY
    state.full_bet, state.bet_count, state.waiting = state.price, 1, state.with_chips
    _move_on(state, state.big_blind + 1)


@step
def _raise(state: State, seat: int) -> None:
    size, others = bet_size(state), state.live & state.with_chips
    total = min(state.full_bet + size, state.bets[seat] + state.stacks[seat])
    _pay(state, seat, total - state.bets[seat])
    state.price, state.waiting = total, others
    if 2 * (total - state.full_bet) >= size:
        state.full_bet, state.answered = total, 0
        state.bet_count += 1
        is_capped_here = SEAT_COUNT[others] > 2 or state.capped_heads_up != 0
        state.capped = state.bet_count >= state.cap and is_capped_here


@step
def apply(state: State, move: int) -> None:
    """A move by the player whose turn it is."""
    seat, street = state.to_act, state.street
    line, is_opened = state.lines[street, seat], state.raises[street] > 0
    if move == FOLD:
        state.live &= ~(1 << seat)
    elif move == CALL:
        owed = to_call(state)
        _pay(state, seat, owed)
        state.callers += owed > 0
        state.lines[street, seat] = line & ~RAISED_LAST | (CALLED if is_opened else PASSED)
    else:
        _raise(state, seat)
        state.raises[street] += 1
        state.aggressors[street], state.callers = seat, 0
        state.lines[street, seat] = line | RAISED_LAST | (RERAISED if is_opened else OPENED)
    state.waiting &= ~(1 << seat)
    state.answered |= 1 << seat
    _move_on(state, seat + 1)


@step
def redo(state: State, code: int) -> None:
    """An action from the log, which may be a fold out of turn."""
    seat = code >> 2
    if seat == state.to_act:
        apply(state, code & 3)
    else:
        state.live &= ~(1 << seat)
        state.waiting &= ~(1 << seat)
        _move_on(state, state.to_act)
