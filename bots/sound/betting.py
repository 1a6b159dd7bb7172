"""The rows that the betting selects: those of `bots.network`, and finer ones."""

from itertools import accumulate

import numpy as np

from bots.network.public import BETTING_FEATURES as _SHARED
from bots.network.public import Decision, bettor, position_of
from bots.sound.cards import END_OF_CARD_ROWS
from holdem.arrays import Ints, frozen
from holdem.kernels.betting import (
    CALLED,
    LINES,
    NOBODY,
    OPENED,
    PASSED,
    RAISED_LAST,
    RERAISED,
    SEAT_COUNT,
    State,
    bet_size,
)
from holdem.kernels.compiler import step, widened
from holdem.kernels.pots import rake_of

_POSITIONS, _ENTRIES, _STORIES, _OUTLINES = 12, 8, 40, 16


def _levels(*steps: int) -> Ints:
    """For each whole number up to the last step, how many steps it has reached."""
    return frozen(np.searchsorted(steps, np.arange(steps[-1] + 1), side="right").astype(np.int8))


def _entry(line: int) -> int:
    if line & (OPENED | RERAISED):
        return 4 + 2 * bool(line & RERAISED) + (not line & RAISED_LAST)
    return line & (PASSED | CALLED)


_ODDS = _levels(3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 23, 26, 30, 36, 44, 56, 80, 160)  # ÷ 2
_RAKE = _levels(1, 3, 6, 10, 14, 19, 26, 36, 52, 80)  # in sixteenths of a small bet
_STACK = _levels(1, 2, 3, 5, 7, 9, 13, 17)  # in half bets
_ENTRY = frozen(np.array([_entry(line) for line in range(LINES)], np.int8))

# How many values each feature takes, in the order of `_features`. Every street has its own rows.
_SIZES = (
    *(
        23,
        48,
        11 * 4,
        9 * 3 * 3,
        _POSITIONS * _ENTRIES,
        _POSITIONS * _ENTRIES,
        (1 + _POSITIONS) * 4,
    ),
    *(4 * 4 * 3, *(2 * _STORIES,) * 3, 2 * 10 * _OUTLINES, 2 * _OUTLINES * _OUTLINES),
)
_FIRST_ROWS = tuple(accumulate(_SIZES, initial=0))
BETTING_FEATURES = _SHARED + len(_SIZES)
ROWS = END_OF_CARD_ROWS + 4 * _FIRST_ROWS[-1]


@step
def _position(state: State, seat: int) -> int:
    return 10 + seat if state.seats == 2 else position_of(state, seat)


@step
def _rival(state: State) -> int:
    """The opponent who matters most: the last to bet, or else the last to act."""
    seat = bettor(state)
    if seat == NOBODY:
        seat = state.seats - 1
        while seat == state.to_act or not state.live >> seat & 1:
            seat -= 1
    return seat


@step
def _story(state: State, street: int, rival: int) -> int:
    """A street's raises, who made the last of them, and whether that player had passed first."""
    seat = state.aggressors[street] if street >= 0 else NOBODY
    if seat == NOBODY:
        return 0
    who = 0 if seat == state.to_act else 1 if seat == rival else 3 - (state.live >> seat & 1)
    return int(8 * min(state.raises[street], 4) + 2 * who + (state.lines[street, seat] & PASSED))


@step
def _outline(state: State, street: int) -> int:
    """A shorter story, in which one opponent is like another."""
    seat = state.aggressors[street] if street >= 0 else NOBODY
    if seat == NOBODY:
        return 0
    has_passed = state.lines[street, seat] & PASSED
    return int(4 * min(state.raises[street], 3) + 2 * (seat == state.to_act) + has_passed)


@step
def _level(levels: Ints, number: int) -> int:
    return widened(levels[min(max(number, 0), len(levels) - 1)])


@step
def _rake(state: State, pot: int) -> int:
    """What would be taken if the pot grew a little, and how much more if it grew a lot."""
    if not (state.rake_cap or state.rake_drop):
        return 0
    small_bet = state.small_bet
    soon = _level(_RAKE, 16 * rake_of(state, pot + 2 * small_bet) // small_bet)
    later = _level(_RAKE, 16 * rake_of(state, pot + 8 * small_bet) // small_bet)
    return 4 * soon + min(later - soon, 3)


@step
def _features(state: State, owed: int) -> tuple[int, ...]:
    seat, street, size, rival = state.to_act, state.street, bet_size(state), _rival(state)
    pot, deepest, opener = state.pot, 0, 0  # the pot is as much of it as this seat can win
    limpers = cold_callers = posters = 0
    for other in range(state.seats):
        entry, is_opponent = state.lines[0, other], (state.live & ~(1 << seat)) >> other & 1
        pot -= max(state.reach[other] - state.stacks[other] - state.reach[seat], 0)
        deepest = max(deepest, is_opponent * (state.stacks[other] + state.bets[other]))
        opener += (other + 1) * (entry & OPENED != 0)
        limpers += (entry & PASSED) * (other > state.big_blind)
        cold_callers += (entry == CALLED) * (other > state.big_blind)
        posters += (state.bets[other] > 0) * (entry == 0) * is_opponent * (other > state.big_blind)
    behind = min(state.stacks[seat] + state.bets[seat], deepest) - state.price
    odds = 1 + _level(_ODDS, 2 * (pot - rake_of(state, pot + owed)) // owed) if owed else 0
    is_last = int(seat > rival)
    this_street = 2 * min(state.raises[street], 4) + (state.lines[street, seat] & PASSED)
    before, earlier = _outline(state, street - 1), _outline(state, street - 2)
    is_capped_here = SEAT_COUNT[state.live & state.with_chips] > 2 or state.capped_heads_up != 0
    to_the_cap = min(max(state.cap - state.bet_count, 1), 3) % 3 * is_capped_here
    stack = _level(_STACK, (2 * behind + size - 1) // size)
    return (
        odds,
        min(2 * pot // size, 47),
        _rake(state, pot),
        9 * stack + 3 * min(SEAT_COUNT[state.live & ~state.with_chips], 2) + to_the_cap,
        _ENTRIES * _position(state, seat) + _ENTRY[state.lines[0, seat]],
        _ENTRIES * _position(state, rival) + _ENTRY[state.lines[0, rival]],
        4 * (1 + _position(state, opener - 1) if opener else 0) + min(state.raises[0], 3),
        12 * min(limpers, 3) + 3 * min(cold_callers, 3) + min(posters, 2),
        2 * _story(state, 0, rival) + is_last,
        2 * _story(state, street - 1, rival) * (street > 1) + is_last,
        2 * _story(state, street, rival) * (street > 0) + is_last,
        2 * (10 * before + this_street) + is_last,
        2 * (_OUTLINES * earlier + before) + is_last,
    )


@step
def select_betting_rows(chosen: Ints, decision: Decision, state: State) -> None:
    """Fill in `BETTING_FEATURES` rows. `decision` is as `select_rows` has left it."""
    for place in range(_SHARED):
        chosen[place] = decision.rows[place]
    first = END_OF_CARD_ROWS + state.street * _FIRST_ROWS[-1]
    features = _features(state, decision.to_call)
    for place in range(len(_SIZES)):
        chosen[_SHARED + place] = first + _FIRST_ROWS[place] + features[place]
