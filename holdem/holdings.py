"""The 1,326 two-card holdings, and the 169 starting hands (AKs, 77) that they fall into."""

from collections.abc import Iterable
from functools import cache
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


# Two rankings of the starting hands, best first. Released brains use them, so they never change.
# By equity against one random hand, counted exactly.
HEADS_UP = """
    AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o
    KJo 55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44
    A4o K6s K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s
    Q5s T8s K4o J7s Q4s Q7o T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s
    J4s T6s J3s Q3o 98o 87s T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o
    T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o
    75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s
    43o 72o 52o 62o 42o 32o
"""

# By equity against three random hands, from ten million deals each.
MULTIWAY = """
    AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo QTs A9s 77 ATo JTs KJo
    A8s K9s QJo KTo A7s Q9s A5s 66 QTo A6s J9s A9o T9s A4s K8s JTo A3s K7s A8o Q8s K9o A2s J8s
    K6s 55 T8s A7o 98s Q9o K5s A5o J9o Q7s T9o K4s A6o K8o A4o J7s Q6s T7s K3s 97s 87s A3o 44
    Q5s K7o K2s Q8o Q4s J8o A2o T8o K6o J6s 76s 98o T6s 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s
    K4o 75s J7o J3s T5s T7o 85s Q6o 87o 97o 95s K3o T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s
    84s 76o J6o 94s 86o T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o 73s 65o J4o 83s 75o 52s 82s 85o
    T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o
    52o 82o 42o 62o 72o 32o
"""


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


@cache
def percentiles(ranking: str) -> Floats:
    """(1326,): the share of holdings that rank above each, counting half of its own kind."""
    cells = [CELLS[hand] for hand in ranking.split()]
    places = np.empty(len(cells))
    places[cells] = (np.cumsum(CELL_SIZES[cells]) - CELL_SIZES[cells] / 2) / COUNT
    return frozen(places.take(CELL_OF))
