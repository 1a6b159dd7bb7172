"""What every holding has made of one board, and what it draws to."""

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import inlined, kernel
from holdem.kernels.evaluate import CATEGORY_OF, HOLDING_KEYS, STRAIGHT_TOP, add_up, value

# The members of holdem.texture.Made and holdem.evaluator.Category that are needed here.
_NOTHING, _WEAK_PAIR, _SECOND_PAIR, _TOP_PAIR, _OVERPAIR, _STRONG = range(6)
_STRAIGHT, _FLUSH, _QUADS = 4, 5, 7


@inlined
def _pairing(high: int, low: int, on_board: Ints) -> int:
    """What two ranks make with the board's ranks, straights and flushes aside."""
    if high == low and on_board[high]:
        return _STRONG
    if high != low and (on_board[high] > 1 or on_board[low] > 1):
        return _STRONG
    if high != low and not on_board[high] and not on_board[low]:
        return _NOTHING
    paired = high if on_board[high] or high == low else low
    ranks_above = pairs_above_low = 0
    for rank in range(low + 1, 13):
        ranks_above += rank > paired and on_board[rank] > 0
        pairs_above_low += on_board[rank] > 1
    if high != low and on_board[high] and on_board[low] and not pairs_above_low:
        return _STRONG
    if paired == low and pairs_above_low > 1:  # the board's two pair are both better
        return _NOTHING
    if ranks_above == 0:
        return _OVERPAIR if high == low else _TOP_PAIR
    return _SECOND_PAIR if ranks_above == 1 else _WEAK_PAIR


@kernel
def _straight_ranks(hole: int, board: int) -> int:
    """How many ranks would give these hole cards a better straight than the board's own."""
    count = 0
    for rank in range(13):
        count += STRAIGHT_TOP[hole | board | 1 << rank] > STRAIGHT_TOP[board | 1 << rank]
    return count


@kernel
def read_board(board: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """For each holding: its value (0 if the board blocks it), what it made, and its outs.

    The outs come as three arrays: to a flush, to a straight, and to either.
    """
    key, bits = add_up(board)
    on_board, in_suit, ranks = np.zeros(13, np.int64), np.zeros(4, np.int64), 0
    for card in board:
        on_board[card >> 2] += 1
        in_suit[card & 3] += 1
        ranks |= 1 << (card >> 2)
    river = len(board) == 5
    board_value = value(key, bits) if river else 0
    shared = _QUADS if on_board.max() == 4 else -1  # everyone has it, with one kicker or another

    pairings, straight_ranks = np.zeros((13, 13), np.int8), np.zeros((13, 13), np.int8)
    for high in range(13):
        for low in range(high + 1):
            pairings[high, low] = _pairing(high, low, on_board)
            if not river:
                straight_ranks[high, low] = _straight_ranks(1 << high | 1 << low, ranks)

    values, made = np.zeros(COUNT, np.int16), np.zeros(COUNT, np.int8)
    flush_outs, straight_outs = np.zeros(COUNT, np.int8), np.zeros(COUNT, np.int8)
    outs = np.zeros(COUNT, np.int8)
    for holding in range(COUNT):
        if HOLDING_BITS[holding] & bits:
            continue
        first, second = np.uint8(HOLDINGS[holding, 0]), np.uint8(HOLDINGS[holding, 1])
        worth = np.uint16(value(key + HOLDING_KEYS[holding], bits | HOLDING_BITS[holding]))
        category, pairing = CATEGORY_OF[worth], pairings[first >> 2, second >> 2]
        adds_nothing = (worth == board_value) | (category == shared)
        values[holding] = worth
        made[holding] = (_STRONG if category >= _STRAIGHT else pairing) * (not adds_nothing)
        wanted = 3 - (first & 3 == second & 3)
        four_suited = (in_suit[first & 3] == wanted) | (in_suit[second & 3] == wanted)
        to_flush = four_suited & (category < _FLUSH) & (not river)
        ranks_wanted = straight_ranks[first >> 2, second >> 2] * (category < _STRAIGHT)
        flush_outs[holding], straight_outs[holding] = 9 * to_flush, 4 * ranks_wanted
        outs[holding] = 9 * to_flush + (4 - to_flush) * ranks_wanted
    return values, made, flush_outs, straight_outs, outs


@kernel
def standings(values: Ints) -> tuple[Floats, Floats]:
    """For each holding, the share of possible holdings that beat it, and that it beats."""
    up_to = np.zeros(len(CATEGORY_OF), np.int16)
    for holding in range(COUNT):
        up_to[np.uint16(values[holding])] += 1
    up_to[0] = running = 0
    for level in range(1, len(up_to)):
        running += up_to[level]
        up_to[level] = running
    behind, ahead = np.ones(COUNT), np.zeros(COUNT)
    for holding in range(COUNT):
        if values[holding]:
            behind[holding] = (running - up_to[values[holding]]) / running
            ahead[holding] = up_to[values[holding] - 1] / running
    return behind, ahead
