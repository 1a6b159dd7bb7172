"""What the network sees in a board. A set of ranks is an integer with one bit a rank."""

from typing import Any, TypeAlias

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.holdings import CARD_BITS
from holdem.kernels.compiler import step
from holdem.kernels.evaluate import value
from holdem.kernels.tables import CARD_KEYS, STRAIGHT_TOP

Board: TypeAlias = Any  # one record of BOARD
BOARD = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("street", "key", "bits", "last_card"),
            "value",  # on the river, and 0 before it
            *("ranks", "pairs", "trips", "earlier_ranks"),  # sets; trips are among the pairs
            *("suited", "suit"),  # the most cards of one suit, and which
            *("pairing", "connection", "height", "change", "threat"),  # numbered kinds of each
        )
    ]
)
PAIRINGS, CONNECTIONS, HEIGHTS, CHANGES, THREATS = 5, 6, 5, 36, 12
ALL_RANKS = 0x1FFF

_SETS = np.arange(ALL_RANKS + 1)
RANK_COUNT = frozen(np.bitwise_count(_SETS).astype(np.int8))
TOP_RANK = frozen(np.array([ranks.bit_length() - 1 for ranks in range(ALL_RANKS + 1)], np.int8))
_RUNS = np.array([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))])
_IN_RUN = RANK_COUNT[_SETS[:, None] & _RUNS]  # (8192, 10): the cards held of each straight
MOST_IN_A_RUN = frozen(_IN_RUN.max(axis=1))
RUNS_OF_THREE = frozen((_IN_RUN >= 3).sum(axis=1).astype(np.int8))
BEST_STRAIGHT = frozen(((_IN_RUN >= 3) * np.arange(3, 13)).max(axis=1).astype(np.int8))
_RANKS = 1 << np.arange(13)
STRAIGHT_OUTS = frozen(((STRAIGHT_TOP[_SETS[:, None] | _RANKS] > 0) @ _RANKS).astype(np.int16))


@step
def of_suit(bits: int, suit: int) -> int:
    """The ranks of one suit among some cards."""
    return bits >> 16 * suit & ALL_RANKS


@step
def ranks_above(ranks: int, rank: int) -> int:
    count: int = RANK_COUNT[ranks >> (rank + 1)]
    return count


@step
def _pairing(board: Board) -> int:
    if board.trips:
        return 4
    if RANK_COUNT[board.pairs] != 1:
        return 3 if board.pairs else 0
    return 2 if TOP_RANK[board.pairs] == TOP_RANK[board.ranks] else 1


@step
def _change(board: Board) -> int:
    """What the turn or river card did: to the ranks, to a flush, and to a straight."""
    rank, before = board.last_card >> 2, board.earlier_ranks
    above = ranks_above(before, rank)
    to_ranks = (2 if above else 3) if before >> rank & 1 else int(above == 0)
    to_flush = min(max(RANK_COUNT[of_suit(board.bits, board.last_card & 3)] - 2, 0), 2)
    to_straight = int(RUNS_OF_THREE[board.ranks] > RUNS_OF_THREE[before])
    if MOST_IN_A_RUN[board.ranks] > max(MOST_IN_A_RUN[before], 3):
        to_straight = 2
    return int(9 * to_ranks + 3 * to_flush + to_straight)


@step
def read_board(board: Board, cards: Ints, street: int) -> None:
    """Fill in the record for as many of these cards as the street shows."""
    board.street = street
    board.key = board.bits = board.last_card = board.earlier_ranks = 0
    board.ranks = board.pairs = board.trips = board.suited = board.suit = 0
    for place in range(street + 2 if street else 0):
        card = cards[place]
        rank = 1 << (card >> 2)
        board.key += CARD_KEYS[card]
        board.bits |= CARD_BITS[card]
        board.last_card, board.earlier_ranks = card, board.ranks
        board.trips |= board.pairs & rank
        board.pairs |= board.ranks & rank
        board.ranks |= rank
        if RANK_COUNT[of_suit(board.bits, card & 3)] > board.suited:
            board.suited, board.suit = board.suited + 1, card & 3
    board.value = value(board.key, board.bits) if street == 3 else 0

    in_a_run = MOST_IN_A_RUN[board.ranks]
    board.pairing = _pairing(board)
    board.connection = in_a_run if in_a_run > 3 else min(RUNS_OF_THREE[board.ranks], 3)
    board.height = min(12 - TOP_RANK[board.ranks], HEIGHTS - 1)
    board.change = _change(board) if street > 1 else 0
    to_flush = min(max(board.suited - 2, 0), 2)
    board.threat = 4 * to_flush + 2 * (in_a_run > 3) + (board.pairs > 0)
