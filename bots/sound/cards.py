"""The rows that a holding and a board select: those of `bots.network`, and finer ones."""

from itertools import accumulate

from bots.network.cards import (
    RANK_COUNT,
    TOP_RANK,
    Board,
    better_ranks,
    flush_draw,
    holding_rows,
    of_suit,
    ranks_above,
)
from bots.network.public import ROWS, board_rows
from bots.sound.strength import (
    AGAINST_GOOD_HANDS,
    BIG_HAND,
    BLOCKERS,
    BY_THE_RIVER,
    LEVELS,
    NOW,
    PAIR_OF,
    pattern_of,
)
from holdem.arrays import Ints
from holdem.holdings import CARD_BITS, HOLDING_BITS
from holdem.kernels.compiler import step, widened

_WITH_FLUSHES = LEVELS + 10  # a flush has a level of its own, by how many cards would beat it
_COARSE = 4  # levels to a coarse level, which is learned sooner
# How many values each feature takes, in the order of `_features`. Each street with a board has
# its own rows.
_SIZES = (
    *(4 * _WITH_FLUSHES, _WITH_FLUSHES, _WITH_FLUSHES, LEVELS, LEVELS),
    *(8 * (_WITH_FLUSHES // _COARSE + 1), 4 * 21, 13 * 14, 13 * 5, 4 * 13, 6 * 7),
)
_FIRST_ROWS = tuple(accumulate(_SIZES, initial=0))
_SHARED = 9  # features that `bots.network` has too
_BEFORE_THE_FLOP = 8  # the first of those, which say all that there is to say
CARD_FEATURES = _SHARED + len(_SIZES)
END_OF_CARD_ROWS = ROWS + 3 * _FIRST_ROWS[-1]


@step
def _flush_cards(board: Board, holding: int) -> tuple[int, int]:
    """How many hole cards are of the board's main suit, and how many cards outrank the better."""
    if board.suited < (2 if board.street == 1 else 3):
        return 0, 0
    mine = of_suit(HOLDING_BITS[holding], board.suit)
    if not mine:
        return 0, 0
    better = better_ranks(of_suit(board.bits, board.suit), TOP_RANK[mine])
    return widened(RANK_COUNT[mine]), min(widened(better), 9)


@step
def _most_suited(bits: int) -> int:
    most = 0
    for suit in range(4):
        most = max(most, RANK_COUNT[of_suit(bits, suit)])
    return most


@step
def _late_cards(board: Board) -> tuple[int, int]:
    """The last card's rank with the suits before it, and what the turn card was to the flop."""
    if board.street < 2:
        return 0, 0
    before = board.bits ^ CARD_BITS[board.last_card]
    last = 13 * (_most_suited(before) - 1) + (board.last_card >> 2)
    turn = board.last_card if board.street == 2 else board.card_before
    flop = before if board.street == 2 else before ^ CARD_BITS[turn]
    ranks = of_suit(flop, 0) | of_suit(flop, 1) | of_suit(flop, 2) | of_suit(flop, 3)
    to_ranks = ranks_above(ranks, turn >> 2) + 4 * (ranks >> (turn >> 2) & 1)
    return last, 7 * (2 * (_most_suited(flop) - 1) + (of_suit(flop, turn & 3) != 0)) + to_ranks


@step
def _features(board: Board, holding: int, strengths: Ints) -> tuple[int, ...]:
    levels = strengths[pattern_of(board.bits), PAIR_OF[holding]]
    now, later = widened(levels[NOW]), widened(levels[BY_THE_RIVER])
    against_good = widened(levels[AGAINST_GOOD_HANDS])
    held, better = _flush_cards(board, holding)
    if held and held + board.suited >= 5:
        now = later = against_good = LEVELS + better
    draw = flush_draw(board.bits, HOLDING_BITS[holding], board.street == 1) * (board.street < 3)
    top = widened(TOP_RANK[board.ranks])
    below = board.ranks & ~(1 << top)
    lowest = widened(TOP_RANK[board.ranks & -board.ranks])
    last, turn = _late_cards(board)
    to_flush = max(board.suited - 2, 0)
    return (
        _WITH_FLUSHES * to_flush + now,
        later,
        against_good,
        widened(levels[BIG_HAND]),
        widened(levels[BLOCKERS]),
        8 * (later // _COARSE) + draw,
        21 * to_flush + (10 * held - 9 + better if held else 0),
        14 * top + TOP_RANK[below] + 1,
        5 * lowest + min(RANK_COUNT[board.ranks >> 8], 4),
        last,
        turn,
    )


@step
def select_card_rows(chosen: Ints, board: Board, holding: int, strengths: Ints) -> int:
    """Fill in up to `CARD_FEATURES` rows, and count them. The first are `holding_rows`."""
    own, shared = holding_rows(board, holding), board_rows(board)
    for place in range(len(own)):
        chosen[place] = own[place]
    for place in range(len(shared)):
        chosen[len(own) + place] = shared[place]
    if not board.street:
        return _BEFORE_THE_FLOP
    first, features = (
        ROWS + (board.street - 1) * _FIRST_ROWS[-1],
        _features(board, holding, strengths),
    )
    for place in range(len(_SIZES)):
        chosen[_SHARED + place] = first + _FIRST_ROWS[place] + features[place]
    return CARD_FEATURES
