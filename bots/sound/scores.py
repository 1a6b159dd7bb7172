"""The sound player's arithmetic, all in integers, and the rules that bound what it may choose."""

from typing import Any, TypeAlias

import numpy as np

from bots.network import SCALE
from bots.network.cards import (
    ALIKE,
    BOARD,
    Board,
    alike,
    could_be_the_nuts,
    is_beaten_by_at_most,
    read_board,
)
from bots.network.public import DECISION, select_rows
from bots.network.public import HEADS as _HEADS
from bots.network.scores import CERTAIN, EXP, NEAR_LOCK, STEPS
from bots.sound import SCORES, UNITS, WIDTH, SoundWeights
from bots.sound.betting import BETTING_FEATURES, select_betting_rows
from bots.sound.cards import CARD_FEATURES, select_card_rows
from bots.sound.strength import strength_table
from holdem.arrays import CACHE_LINE, Floats, Ints
from holdem.holdings import COUNT, HOLDING_BITS
from holdem.kernels.betting import CALL, FOLD, RAISE, SEAT_COUNT, State
from holdem.kernels.compiler import hot_step, kernel, step, widened

HEADS = 2 * _HEADS  # each of those, against one opponent and against more
MOST_ACTIVE = 16 * SCALE - 1  # a unit's ceiling, which keeps the sums within 32 bits
_TRIM = CERTAIN // 50  # Training keeps a little of every move, which play does without.
FLOOR = 1  # the least chance of a move that no rule bars, so that no range is ever empty


def _whole_lines(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """A record that fills whole cache lines, so that each of an aligned array starts at one."""
    size = np.dtype([*fields], align=True).itemsize
    return np.dtype([*fields, ("padding", np.uint8, CACHE_LINE - size % CACHE_LINE)], align=True)


BettingSums: TypeAlias = Any  # one record of BETTING_SUMS: all that follows from the betting
BETTING_SUMS = _whole_lines(
    *[(name, np.int16, WIDTH) for name in ("hidden", "active")],
    ("units", np.int32, UNITS),  # with `active`, the layers of the last holding scored
    ("rows", np.uint32, BETTING_FEATURES),
    ("decision", DECISION),
    *[(name, np.int64) for name in ("head", "bet_count")],
)
CardSums: TypeAlias = Any  # one record of CARD_SUMS: all that follows from the cards
CARD_SUMS = _whole_lines(
    ("hidden", np.int16, WIDTH),
    ("rows", np.uint16, CARD_FEATURES),
    ("row_count", np.uint16),
    ("is_strong", np.bool_),
)
_H, _I, _U, _SCALE_BITS = np.int16, np.int32, np.uint64, SCALE.bit_length() - 1
assert BETTING_FEATURES % 4 == CARD_FEATURES % 4 == 0  # they are taken four at a time


@hot_step
def _add_rows(hidden: Ints, chosen: Ints, count: int, rows: Ints) -> None:
    for unit in range(WIDTH):
        hidden[unit] = 0
    for place in range(0, count, 4):
        # Each row's number is read before its loop, so that the loop is vectorised.
        a, b = _U(chosen[place]), _U(chosen[place + 1])
        c, d = _U(chosen[place + 2]), _U(chosen[place + 3])
        for unit in range(WIDTH):
            hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]


@step
def prepare(turn: BettingSums, state: State, rows: Ints) -> None:
    """Add up the betting's rows."""
    select_rows(turn.decision, state)
    select_betting_rows(turn.rows, turn.decision, state)
    turn.head = 2 * turn.decision.head + (SEAT_COUNT[state.live] > 2)
    turn.bet_count = state.bet_count
    _add_rows(turn.hidden, turn.rows, BETTING_FEATURES, rows)


@step
def look(seen: CardSums, board: Board, holding: int, rows: Ints, strengths: Ints) -> None:
    """Add up the rows of a holding and of the board."""
    seen.row_count = count = select_card_rows(seen.rows, board, holding, strengths)
    seen.is_strong = could_be_the_nuts(board, seen.rows)
    _add_rows(seen.hidden, seen.rows, count, rows)


@step
def scores(turn: BettingSums, seen: CardSums, layer: Ints, outputs: Ints) -> tuple[int, int]:
    """Of folding and of raising, in `STEPS`. Calling scores nothing."""
    head, of_betting, of_cards = _U(turn.head), turn.hidden, seen.hidden
    active, units = turn.active, turn.units
    for unit in range(WIDTH):
        active[unit] = min(max(_H(of_betting[unit] + of_cards[unit]), _H(0)), _H(MOST_ACTIVE))
    for each in range(UNITS):
        total = _I(0)
        for unit in range(WIDTH):
            total = _I(total + active[unit] * layer[head, each, unit])
        units[each] = total
    folding, raising = widened(units[0]), widened(units[1])
    for unit in range(SCORES, UNITS):
        units[unit] = second = min(max(units[unit] >> _SCALE_BITS, 0), MOST_ACTIVE)
        folding += second * outputs[head, 0, unit]
        raising += second * outputs[head, 1, unit]
    per_step = SCALE * SCALE // STEPS
    return (folding + per_step // 2) // per_step, (raising + per_step // 2) // per_step


@step
def may_raise(turn: BettingSums, board: Board, holding: int) -> bool:
    """Past four bets only a near lock may, and each further bet halves what may beat it."""
    if turn.decision.can_raise and turn.bet_count >= 4:
        return is_beaten_by_at_most(board, holding, NEAR_LOCK >> min(turn.bet_count - 4, 4))
    return bool(turn.decision.can_raise)


@hot_step
def chances_of(
    fold_score: int, raise_score: int, can_fold: bool, can_raise: bool, trim: int
) -> tuple[int, int]:
    """Of folding and of raising, out of `CERTAIN`, once `trim` of it is taken from each move."""
    best, last = max(fold_score * can_fold, raise_score * can_raise, 0), len(EXP) - 1
    folding = EXP[min(best - fold_score, last)] if can_fold else 0
    raising = EXP[min(best - raise_score, last)] if can_raise else 0
    calling = EXP[min(best, last)]
    cut = trim * (folding + calling + raising) // CERTAIN
    folding, calling, raising = max(folding - cut, 0), max(calling - cut, 0), max(raising - cut, 0)
    total, shared = folding + calling + raising, CERTAIN - 3 * FLOOR
    return (
        FLOOR * can_fold + shared * folding // total,
        FLOOR * can_raise + shared * raising // total,
    )


@hot_step
def chances(
    turn: BettingSums, seen: CardSums, board: Board, holding: int, layer: Ints, outputs: Ints
) -> tuple[int, int]:
    """Of folding, unless it holds the nuts, and of raising."""
    fold_score, raise_score = scores(turn, seen, layer, outputs)
    can_raise = may_raise(turn, board, holding)
    return chances_of(fold_score, raise_score, turn.decision.to_call > 0, can_raise, _TRIM)


@step
def choose(
    turn: BettingSums,
    seen: CardSums,
    board: Board,
    holding: int,
    draw: int,
    layer: Ints,
    outputs: Ints,
) -> int:
    """The move for a draw from 0 to `CERTAIN` − 1, as `bot_acts` takes it from a policy."""
    folds, raises = chances(turn, seen, board, holding, layer, outputs)
    is_fold = draw >= CERTAIN - folds
    if seen.is_strong & is_fold and is_beaten_by_at_most(board, holding, 0):
        return CALL
    return CALL + (draw < raises) - is_fold


def policy_at(states: Any, cards: Ints, weights: SoundWeights) -> Floats:
    records = states, np.empty(1, BOARD), np.empty(1, BETTING_SUMS), np.empty(1, CARD_SUMS)
    return _policy_at(records, cards, *weights, strength_table())


@kernel
def _policy_at(
    records: Any, cards: Ints, rows: Ints, layer: Ints, outputs: Ints, strengths: Ints
) -> Floats:
    state, board, turn, seen = records[0][0], records[1][0], records[2][0], records[3][0]
    policy, known = np.zeros((3, COUNT)), np.full((ALIKE, 2), -1, np.int32)
    read_board(board, cards, state.street)
    prepare(turn, state, rows)
    for holding in range(COUNT):
        group = alike(board, holding)
        if HOLDING_BITS[holding] & board.bits:  # nobody can hold it
            folds, raises = FLOOR * (turn.decision.to_call > 0), 0
        elif known[group, 0] >= 0:
            folds, raises = known[group, 0], known[group, 1]
        else:
            look(seen, board, holding, rows, strengths)
            folds, raises = chances(turn, seen, board, holding, layer, outputs)
            if folds and seen.is_strong and is_beaten_by_at_most(board, holding, 0):
                folds = 0
            known[group, 0], known[group, 1] = folds, raises
        policy[FOLD, holding], policy[RAISE, holding] = folds / CERTAIN, raises / CERTAIN
        policy[CALL, holding] = (CERTAIN - folds - raises) / CERTAIN
    return policy
