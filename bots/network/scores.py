"""The network's arithmetic, all in integers, and the rules that bound what it may choose."""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from bots.network import SCALE, UNIT, WIDTH
from bots.network.cards import (
    ALIKE,
    BOARD,
    Board,
    alike,
    could_be_the_nuts,
    holding_rows,
    is_beaten_by_at_most,
    is_made,
    is_weak,
    read_board,
)
from bots.network.offsets import (
    FOR_GOOD_HANDS,
    against_calling_with_nothing,
    against_leading,
    against_limping,
    for_a_bargain,
    for_betting_the_nuts,
    for_calling_down,
    for_defending,
    for_passivity,
    for_value,
    has_nothing,
)
from bots.network.public import (
    BETTING_FEATURES,
    BETTORS_AGGRESSION,
    DECISION,
    INPUTS,
    OTHERS_STUBBORNNESS,
    board_rows,
    describe_betting,
)
from holdem.arrays import Floats, Ints, frozen
from holdem.holdings import COUNT, HOLDING_BITS
from holdem.kernels.betting import CALL, FOLD, RAISE, State
from holdem.kernels.compiler import hot_step, kernel, step, widened

CERTAIN = 1 << 16  # chances are whole numbers out of this
FLOOR = 16  # the least chance of a legal move
NEAR_LOCK = 8  # the most holdings that may beat a hand which raises past four bets
STEPS = 32  # of a score of one, in the table that stands for `exp`
_DECAY = 4_162_825_044  # exp(−1/32), times 2³²
_POWERS = accumulate(range(14 * STEPS), lambda power, _: power * _DECAY >> 32, initial=1 << 30)
EXP = frozen(np.array(list(_POWERS)))

BettingSums: TypeAlias = Any  # one record of BETTING_SUMS: all that follows from the betting
BETTING_SUMS = np.dtype(
    [
        ("hidden", np.int16, WIDTH),
        ("scaled", np.int32, WIDTH),  # room to add up the inputs' rows
        ("decision", DECISION),
        ("bet_count", np.int64),
        *[(name, np.int64) for name in ("fold_offset", "raise_offset", "value_offset")],
        *[(name, np.int64) for name in ("nothing_offset", "nuts_offset", "lead_offset")],
    ],
    align=True,
)
CardSums: TypeAlias = Any  # one record of CARD_SUMS: all that follows from the cards
CARD_SUMS = np.dtype(
    [
        ("hidden", np.int16, WIDTH),
        *[(name, np.bool_) for name in ("has_a_pair", "is_weak", "is_strong")],
    ],
    align=True,
)
_H, _I, _UNIT_BITS = np.int16, np.int32, UNIT.bit_length() - 1
assert (BETTING_FEATURES % 3, INPUTS % 3) == (0, 1)  # they are added three at a time


@step
def prepare(turn: BettingSums, state: State, own: Ints, images: Ints, rows: Ints) -> None:
    """Add up the betting's rows. `own` and `images` are as `describe_betting` takes them."""
    decision, hidden = turn.decision, turn.hidden
    describe_betting(decision, state, own, images)
    turn.raise_offset = against_limping(decision, state, own)
    for_calling = for_defending(state, own) + for_a_bargain(decision, state)
    for_calling += for_calling_down(state, own, decision.inputs[BETTORS_AGGRESSION])
    turn.fold_offset = turn.raise_offset - for_calling
    turn.raise_offset -= for_passivity(own)
    turn.value_offset = for_value(state, own, decision.inputs[OTHERS_STUBBORNNESS])
    turn.nothing_offset = against_calling_with_nothing(state, own)
    turn.nuts_offset = for_betting_the_nuts(state)
    turn.lead_offset = against_leading(state, own)
    turn.bet_count = state.bet_count
    # Each row's number is read before its loop, so that the loops are vectorised.
    first, inputs, scaled = np.uint64(decision.first_input_row), decision.inputs, turn.scaled
    x = inputs[0]
    for unit in range(WIDTH):
        scaled[unit] = x * rows[first, unit]
    for place in range(1, INPUTS, 3):
        x, y, z = inputs[place], inputs[place + 1], inputs[place + 2]
        a = first + np.uint64(place)
        b, c = a + np.uint64(1), a + np.uint64(2)
        for unit in range(WIDTH):
            scaled[unit] += x * rows[a, unit] + y * rows[b, unit] + z * rows[c, unit]
    for unit in range(WIDTH):
        hidden[unit] = scaled[unit] >> _UNIT_BITS
    for place in range(0, BETTING_FEATURES, 3):
        a, b = np.uint64(decision.rows[place]), np.uint64(decision.rows[place + 1])
        c = np.uint64(decision.rows[place + 2])
        for unit in range(WIDTH):
            hidden[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit]


@step
def look(seen: CardSums, board: Board, holding: int, rows: Ints) -> None:
    """Add up the rows of a holding and of the board."""
    own, shared, hidden = holding_rows(board, holding), board_rows(board), seen.hidden
    a, b, c = np.uint64(own[0]), np.uint64(own[1]), np.uint64(own[2])
    d, e, f = np.uint64(own[3]), np.uint64(own[4]), np.uint64(own[5])
    g, h, i = np.uint64(shared[0]), np.uint64(shared[1]), np.uint64(shared[2])
    for unit in range(WIDTH):
        added = rows[a, unit] + rows[b, unit] + rows[c, unit]
        added += rows[d, unit] + rows[e, unit] + rows[f, unit]
        hidden[unit] = added + rows[g, unit] + rows[h, unit] + rows[i, unit]
    seen.has_a_pair, seen.is_strong = is_made(own), could_be_the_nuts(board, own)
    seen.is_weak = is_weak(board, own)


@hot_step
def _offsets(turn: BettingSums, seen: CardSums, board: Board, holding: int) -> tuple[int, int]:
    folding, raising = turn.fold_offset, turn.raise_offset
    raising += turn.value_offset * (2 * seen.has_a_pair - 1) - turn.lead_offset * seen.is_weak
    if not board.street:
        folding -= FOR_GOOD_HANDS[holding]
    elif turn.nothing_offset and has_nothing(board, holding):
        folding, raising = folding + turn.nothing_offset, raising + turn.nothing_offset
    elif turn.nuts_offset and seen.is_strong and is_beaten_by_at_most(board, holding, 0):
        raising += turn.nuts_offset
    return folding, raising


@hot_step
def _scores(
    turn: BettingSums, seen: CardSums, board: Board, holding: int, outputs: Ints
) -> tuple[int, int]:
    """Of folding and of raising, in `STEPS`. Calling scores nothing."""
    head, of_betting, of_cards = np.uint64(turn.decision.head), turn.hidden, seen.hidden
    folding = raising = _I(0)
    for unit in range(WIDTH):
        active = max(_H(of_betting[unit] + of_cards[unit]), _H(0))
        folding = _I(folding + active * outputs[head, 0, unit])
        raising = _I(raising + active * outputs[head, 1, unit])
    fold_offset, raise_offset = _offsets(turn, seen, board, holding)
    per_unit, per_step = SCALE * SCALE // UNIT, SCALE * SCALE // STEPS
    return (
        (widened(folding) + fold_offset * per_unit + per_step // 2) // per_step,
        (widened(raising) + raise_offset * per_unit + per_step // 2) // per_step,
    )


@hot_step
def chances(
    turn: BettingSums, seen: CardSums, board: Board, holding: int, outputs: Ints
) -> tuple[int, int]:
    """Of folding, unless it holds the nuts, and of raising. A raise that is barred is a call."""
    fold_score, raise_score = _scores(turn, seen, board, holding, outputs)
    can_fold, last = turn.decision.to_call > 0, len(EXP) - 1
    best = max(fold_score if can_fold else 0, raise_score, 0)
    folding = EXP[min(best - fold_score, last)] if can_fold else 0
    raising = EXP[min(best - raise_score, last)]
    total, shared = folding + raising + EXP[min(best, last)], CERTAIN - 3 * FLOOR
    folds = FLOOR + shared * folding // total if can_fold else 0
    if not turn.decision.can_raise:
        return folds, 0
    if turn.bet_count >= 4 and not is_beaten_by_at_most(board, holding, NEAR_LOCK):
        return folds, FLOOR
    return folds, FLOOR + shared * raising // total


@hot_step
def choose(
    turn: BettingSums, seen: CardSums, board: Board, holding: int, draw: int, outputs: Ints
) -> int:
    """The move for a draw from 0 to `CERTAIN` − 1, as `bot_acts` takes it from a policy."""
    folds, raises = chances(turn, seen, board, holding, outputs)
    is_fold = draw >= CERTAIN - folds
    if seen.is_strong & is_fold and is_beaten_by_at_most(board, holding, 0):
        return CALL
    return CALL + (draw < raises) - is_fold  # a sum, since a branch here cannot be predicted


@kernel
def fill_policy(
    policy: Floats, turn: BettingSums, seen: CardSums, board: Board, rows: Ints, outputs: Ints
) -> None:
    known = np.full((ALIKE, 2), -1, np.int32)
    for holding in range(COUNT):
        group = alike(board, holding)
        if HOLDING_BITS[holding] & board.bits:  # nobody can hold it
            folds, raises = FLOOR * (turn.decision.to_call > 0), FLOOR * turn.decision.can_raise
        elif known[group, 0] >= 0:
            folds, raises = known[group, 0], known[group, 1]
        else:
            look(seen, board, holding, rows)
            folds, raises = chances(turn, seen, board, holding, outputs)
            if folds and is_beaten_by_at_most(board, holding, 0):
                folds = 0
            known[group, 0], known[group, 1] = folds, raises
        policy[FOLD, holding], policy[RAISE, holding] = folds / CERTAIN, raises / CERTAIN
        policy[CALL, holding] = (CERTAIN - folds - raises) / CERTAIN


def policy_at(states: Any, cards: Ints, tendencies: Ints, rows: Ints, outputs: Ints) -> Floats:
    """`tendencies` has a row for the image of each seat, and then one for the player to act."""
    records = states, np.empty(1, BOARD), np.empty(1, BETTING_SUMS), np.empty(1, CARD_SUMS)
    return _policy_at(records, cards, tendencies, rows, outputs)


@kernel
def _policy_at(records: Any, cards: Ints, tendencies: Ints, rows: Ints, outputs: Ints) -> Floats:
    state, board, turn, seen = records[0][0], records[1][0], records[2][0], records[3][0]
    policy = np.zeros((3, COUNT))
    read_board(board, cards, state.street)
    prepare(turn, state, tendencies[-1], tendencies, rows)
    fill_policy(policy, turn, seen, board, rows, outputs)
    return policy
