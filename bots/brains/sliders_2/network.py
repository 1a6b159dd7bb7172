"""The network's arithmetic, all in integers, and the rules that bound what it may choose."""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from bots.brains.sliders_2.board import BOARD, Board, read_board
from bots.brains.sliders_2.holding import ALIKE, alike, holding_rows, is_made
from bots.brains.sliders_2.made import is_beaten_by_at_most, plays_the_board
from bots.brains.sliders_2.offsets import (
    FOR_GOOD_HANDS,
    against_calling_with_nothing,
    against_limping,
    for_a_bargain,
    for_betting_the_nuts,
    for_calling_down,
    for_defending,
    for_passivity,
    for_value,
)
from bots.brains.sliders_2.public import (
    BETTORS_AGGRESSION,
    DECISION,
    FEATURES,
    INPUTS,
    OTHERS_STUBBORNNESS,
    describe,
)
from bots.brains.sliders_2.scales import UNIT
from bots.brains.sliders_2.weights import SCALE, WIDTH
from holdem.arrays import Floats, Ints, frozen
from holdem.holdings import COUNT, HOLDING_BITS
from holdem.kernels.betting import CALL, FOLD, RAISE, State
from holdem.kernels.compiler import kernel, step, widened

CERTAIN = 1 << 16  # chances are whole numbers out of this
FLOOR = 16  # the least chance of a legal move
_NEAR_LOCK = 8  # the most holdings that may beat a hand which raises past four bets
_STEPS = 32  # of a score of one, in the table that stands for `exp`
_DECAY = 4_162_825_044  # exp(−1/32), times 2³²
_POWERS = accumulate(range(14 * _STEPS), lambda power, _: power * _DECAY >> 32, initial=1 << 30)
_EXP = frozen(np.array(list(_POWERS)))

Turn: TypeAlias = Any  # one record of TURN: all that a decision's holdings share
TURN = np.dtype(
    [
        ("hidden", np.int32, WIDTH),
        ("decision", DECISION),
        ("bet_count", np.int64),
        *[(name, np.int64) for name in ("fold_offset", "raise_offset", "value_offset")],
        *[(name, np.int64) for name in ("nothing_offset", "nuts_offset")],
    ],
    align=True,
)
_I, _UNIT_BITS = np.int32, UNIT.bit_length() - 1
assert not FEATURES % 3  # they are added three at a time


@step
def prepare(turn: Turn, state: State, board: Board, own: Ints, images: Ints, rows: Ints) -> None:
    """Add up the public rows. `own` and `images` are as `describe` takes them."""
    decision, hidden = turn.decision, turn.hidden
    describe(decision, state, board, own, images)
    turn.raise_offset = against_limping(decision, state, own)
    for_calling = for_defending(state, own) + for_a_bargain(decision, state)
    for_calling += for_calling_down(state, own, decision.inputs[BETTORS_AGGRESSION])
    turn.fold_offset = turn.raise_offset - for_calling
    turn.raise_offset -= for_passivity(own)
    turn.value_offset = for_value(state, own, decision.inputs[OTHERS_STUBBORNNESS])
    turn.nothing_offset = against_calling_with_nothing(state, board, own)
    turn.nuts_offset = for_betting_the_nuts(state)
    turn.bet_count = state.bet_count
    # Row by row, with each number read before its loop, so that the loops are vectorised.
    for unit in range(WIDTH):
        hidden[unit] = 0
    for place in range(INPUTS):
        row, amount = np.uint64(decision.first_input_row + place), decision.inputs[place]
        for unit in range(WIDTH):
            hidden[unit] += amount * rows[row, unit]
    for unit in range(WIDTH):
        hidden[unit] >>= _UNIT_BITS
    for place in range(0, FEATURES, 3):
        a, b = np.uint64(decision.rows[place]), np.uint64(decision.rows[place + 1])
        c = np.uint64(decision.rows[place + 2])
        for unit in range(WIDTH):
            hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit]


@step
def _offsets(turn: Turn, board: Board, holding: int, has_a_pair: bool) -> tuple[int, int]:
    folding, raising = turn.fold_offset, turn.raise_offset
    raising += turn.value_offset if has_a_pair else -turn.value_offset
    if not board.street:
        folding -= FOR_GOOD_HANDS[holding]
    elif turn.nothing_offset and plays_the_board(board, holding):
        folding, raising = folding + turn.nothing_offset, raising + turn.nothing_offset
    elif turn.nuts_offset and is_beaten_by_at_most(board, holding, 0):
        raising += turn.nuts_offset
    return folding, raising


@step
def _scores(turn: Turn, board: Board, holding: int, rows: Ints, outputs: Ints) -> tuple[int, int]:
    """Of folding and of raising, in `_STEPS`. Calling scores nothing."""
    own = holding_rows(board, holding)
    a, b, c = np.uint64(own[0]), np.uint64(own[1]), np.uint64(own[2])
    d, e, f = np.uint64(own[3]), np.uint64(own[4]), np.uint64(own[5])
    head, hidden = np.uint64(turn.decision.head), turn.hidden
    folding = raising = _I(0)
    for unit in range(WIDTH):
        added = rows[a, unit] + rows[b, unit] + rows[c, unit]
        added += rows[d, unit] + rows[e, unit] + rows[f, unit]
        active = max(_I(hidden[unit] + added), _I(0))
        folding = _I(folding + active * outputs[head, 0, unit])
        raising = _I(raising + active * outputs[head, 1, unit])
    fold_offset, raise_offset = _offsets(turn, board, holding, is_made(own))
    per_unit, per_step = SCALE * SCALE // UNIT, SCALE * SCALE // _STEPS
    return (
        (widened(folding) + fold_offset * per_unit + per_step // 2) // per_step,
        (widened(raising) + raise_offset * per_unit + per_step // 2) // per_step,
    )


@step
def _chances(turn: Turn, board: Board, holding: int, rows: Ints, outputs: Ints) -> tuple[int, int]:
    """Of folding, unless it holds the nuts, and of raising. A raise that is barred is a call."""
    fold_score, raise_score = _scores(turn, board, holding, rows, outputs)
    can_fold, last = turn.decision.to_call > 0, len(_EXP) - 1
    best = max(fold_score if can_fold else 0, raise_score, 0)
    folding = _EXP[min(best - fold_score, last)] if can_fold else 0
    raising = _EXP[min(best - raise_score, last)]
    total, shared = folding + raising + _EXP[min(best, last)], CERTAIN - 3 * FLOOR
    folds = FLOOR + shared * folding // total if can_fold else 0
    if not turn.decision.can_raise:
        return folds, 0
    if turn.bet_count >= 4 and not is_beaten_by_at_most(board, holding, _NEAR_LOCK):
        return folds, FLOOR
    return folds, FLOOR + shared * raising // total


@step
def choose(turn: Turn, board: Board, holding: int, draw: int, rows: Ints, outputs: Ints) -> int:
    """The move for a draw from 0 to `CERTAIN` − 1, as `Play.bot_acts` takes it from a policy."""
    folds, raises = _chances(turn, board, holding, rows, outputs)
    if draw < raises:
        return RAISE
    is_fold = draw >= CERTAIN - folds and not is_beaten_by_at_most(board, holding, 0)
    return FOLD if is_fold else CALL


@kernel
def fill_policy(
    policy: Floats, holdings: Ints, turn: Turn, board: Board, rows: Ints, outputs: Ints
) -> None:
    known = np.full((ALIKE, 2), -1, np.int32)
    for holding in holdings:
        group = alike(board, holding)
        if HOLDING_BITS[holding] & board.bits:  # nobody can hold it
            folds, raises = FLOOR * (turn.decision.to_call > 0), FLOOR * turn.decision.can_raise
        elif known[group, 0] >= 0:
            folds, raises = known[group, 0], known[group, 1]
        else:
            folds, raises = _chances(turn, board, holding, rows, outputs)
            if folds and is_beaten_by_at_most(board, holding, 0):
                folds = 0
            known[group, 0], known[group, 1] = folds, raises
        policy[FOLD, holding], policy[RAISE, holding] = folds / CERTAIN, raises / CERTAIN
        policy[CALL, holding] = (CERTAIN - folds - raises) / CERTAIN


def policy_at(
    states: Any, cards: Ints, holdings: Ints, tendencies: Ints, rows: Ints, outputs: Ints
) -> Floats:
    """`tendencies` has a row for the image of each seat, and then one for the player to act."""
    records = states, np.empty(1, BOARD), np.empty(1, TURN)
    return _policy_at(records, cards, holdings, tendencies, rows, outputs)


@kernel
def _policy_at(
    records: Any, cards: Ints, holdings: Ints, tendencies: Ints, rows: Ints, outputs: Ints
) -> Floats:
    state, board, turn = records[0][0], records[1][0], records[2][0]
    policy = np.zeros((3, COUNT))
    read_board(board, cards, state.street)
    prepare(turn, state, board, tendencies[-1], tendencies, rows)
    fill_policy(policy, holdings, turn, board, rows, outputs)
    return policy
