"""The 1,326 two-card holdings, and the 169 starting hands (AKs, 77) that they fall into."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from holdem.arrays import Flags, Floats, frozen
from holdem.cards import DECK, RANKS, Card, Cards, rank_of, suit_of

Holding: TypeAlias = int  # an index into HOLDINGS
Range: TypeAlias = Floats  # (1326,): a weight for each holding

COUNT = 1326
HOLDINGS = frozen(np.array([(high, low) for high in DECK for low in range(high)]))  # (1326, 2)
ANY_TWO: Range = frozen(np.ones(COUNT))

# A set of cards is an integer with 16 bits to a suit, so a suit's ranks can be cut out whole.
CARD_BITS = frozen(np.array([1 << (16 * suit_of(card) + rank_of(card)) for card in DECK]))
HOLDING_BITS = frozen(CARD_BITS[HOLDINGS].sum(axis=1))


def holding_of(cards: Cards) -> Holding:
    high, low = max(cards), min(cards)
    return high * (high - 1) // 2 + low


def cards_of(holding: Holding) -> Cards:
    return tuple(HOLDINGS[holding].tolist())


def bits_of(cards: Iterable[Card]) -> int:
    return sum(1 << (16 * suit_of(card) + rank_of(card)) for card in cards)


def avoiding(cards: Iterable[Card]) -> Flags:
    """Which holdings use none of these cards."""
    free: Flags = (HOLDING_BITS & bits_of(cards)) == 0
    return free


def only(cards: Cards) -> Range:
    """The range of a player whose two cards are known."""
    weights = np.zeros(COUNT)
    weights[holding_of(cards)] = 1
    return weights


def hand_name(high: int, low: int, suited: bool) -> str:
    return RANKS[high] + RANKS[low] + ("" if high == low else "s" if suited else "o")


def starting_hand(cards: Cards) -> str:
    high, low = max(cards), min(cards)
    return hand_name(rank_of(high), rank_of(low), suit_of(high) == suit_of(low))


# The usual 13×13 grid, row by row from AA, with suited hands above the diagonal.
GRID = tuple(
    hand_name(max(row, column), min(row, column), suited=row > column)
    for row in reversed(range(13))
    for column in reversed(range(13))
)
CELLS = {name: cell for cell, name in enumerate(GRID)}
CELL_OF = frozen(np.array([CELLS[starting_hand(pair)] for pair in HOLDINGS.tolist()]))  # (1326,)
CELL_SIZES = frozen(np.bincount(CELL_OF))


def cell_totals(weights: Range) -> Floats:
    """(169,): the weight in each cell of the grid."""
    return np.bincount(CELL_OF, weights, minlength=len(GRID)).astype(np.float64)
