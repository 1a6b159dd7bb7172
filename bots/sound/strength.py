"""How good two ranks are on a board of ranks, counted once for every board, with suits left out.

A pattern is the ranks of a board, in no order. There are only 8,568 of up to five cards, so a
holding's strength is one look in a table, where counting it would take a thousand.
"""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.holdings import HOLDINGS, MULTIWAY, percentiles
from holdem.kernels.compiler import kernel, step
from holdem.kernels.evaluate import CARD_KEYS, value

# A table entry has a level of each of these. Level 0 is the strongest, or else the least.
NOW, BY_THE_RIVER, AGAINST_GOOD_HANDS, BIG_HAND, BLOCKERS = range(MEASURES := 5)
LEVELS = 48

_WHOLE = 1 << 16  # shares are whole numbers out of this
_GOOD_HANDS = 0.2  # the share of starting hands that count as good
_BIG_HAND = _WHOLE // 10  # the most holdings that beat a big hand
_RANK_KEYS = frozen(CARD_KEYS[::4] >> 16 << 16)  # without the count of suits
_PAIRS = frozen(np.array([(high, low) for high in range(13) for low in range(high + 1)]))
_HIGH, _LOW = (HOLDINGS >> 2).T
PAIR_OF = frozen((_HIGH * (_HIGH + 1) // 2 + _LOW).astype(np.uint8))  # (1326,): its two ranks
# (91,): how much of each pair of ranks is among the good hands, out of 48.
_IS_GOOD = frozen(
    48
    * np.bincount(PAIR_OF[percentiles(MULTIWAY) < _GOOD_HANDS], minlength=91)
    // np.bincount(PAIR_OF)
)
# Patterns are numbered by their size, and then in the combinatorial number system.
_FIRST_OF_SIZE = frozen(np.array([comb(12 + size, 13) for size in range(7)]))
_PLACE = frozen(np.array([[comb(rank + n, n + 1) for rank in range(13)] for n in range(5)]))
_LOWEST = frozen(np.array([(n & -n).bit_length() - 1 for n in range(1 << 13)], np.int8))
_LEVEL_STARTS = np.arange(1, LEVELS) ** 2 * _WHOLE // LEVELS**2  # finest among the best hands


@step
def pattern_of(bits: int) -> int:
    """The number of the pattern of up to five cards."""
    number = size = 0
    while bits:
        rank = _LOWEST[(bits | bits >> 16 | bits >> 32 | bits >> 48) & 0x1FFF]
        of_rank = bits & 0x0001_0001_0001_0001 << rank
        bits ^= of_rank & -of_rank
        number, size = number + _PLACE[size, rank], size + 1
    return int(_FIRST_OF_SIZE[size] + number)


@cache
def strength_table() -> Ints:
    """(patterns, 91, MEASURES): the levels of each pair of ranks."""
    patterns = [
        ranks[::-1]
        for size in range(6)
        for ranks in reversed([*combinations_with_replacement(range(12, -1, -1), size)])
    ]
    counts = np.array([[ranks.count(rank) for rank in range(13)] for ranks in patterns])
    shares = np.zeros((len(patterns), len(_PAIRS), MEASURES), np.int32)
    _count_showdowns(counts, shares)
    _average_over_cards_to_come(counts, shares)
    level_of = np.searchsorted(_LEVEL_STARTS, np.arange(_WHOLE + 1), side="right").astype(np.int8)
    return frozen(level_of[shares])


@kernel
def _count_showdowns(counts: Ints, shares: Ints) -> None:
    """Fill in each measure as if the board were complete. A tie counts as half a loss."""
    values, is_big = np.zeros(len(_PAIRS), np.int64), np.zeros(len(_PAIRS), np.int64)
    left = np.zeros(13, np.int64)
    for pattern in range(_FIRST_OF_SIZE[3], len(counts)):
        key = 0
        for rank in range(13):
            key += counts[pattern, rank] * _RANK_KEYS[rank]
            left[rank] = 4 - counts[pattern, rank]
        for pair in range(len(_PAIRS)):
            values[pair] = value(key + _RANK_KEYS[_PAIRS[pair, 0]] + _RANK_KEYS[_PAIRS[pair, 1]], 0)
        big = 0
        for pair in range(len(_PAIRS)):
            if _ways(left, pair):
                lost, lost_to_good = _losses(left, values, pair)
                is_big[pair] = lost <= _BIG_HAND
                big += is_big[pair] * _ways(left, pair)
                found = shares[pattern, pair]
                found[NOW] = found[BY_THE_RIVER] = lost
                found[AGAINST_GOOD_HANDS], found[BIG_HAND] = lost_to_good, is_big[pair] * _WHOLE
        for pair in range(len(_PAIRS)):
            if big and _ways(left, pair):
                _take(left, pair, 1)
                blocked = big
                for other in range(len(_PAIRS)):
                    blocked -= is_big[other] * _ways(left, other)
                shares[pattern, pair, BLOCKERS] = _WHOLE * blocked // big
                _take(left, pair, -1)


@step
def _ways(left: Ints, pair: int) -> int:
    """In how many ways two ranks can be dealt from the cards that are left of each rank."""
    high, low = max(left[_PAIRS[pair, 0]], 0), max(left[_PAIRS[pair, 1]], 0)
    return int(high * (high - 1) // 2 if _PAIRS[pair, 0] == _PAIRS[pair, 1] else high * low)


@step
def _take(left: Ints, pair: int, times: int) -> None:
    left[_PAIRS[pair, 0]] -= times
    left[_PAIRS[pair, 1]] -= times


@step
def _losses(left: Ints, values: Ints, pair: int) -> tuple[int, int]:
    """The share of showdowns that are lost to any holding, and to a good one."""
    _take(left, pair, 1)
    lost = every = lost_to_good = good = 0
    for other in range(len(_PAIRS)):
        ways = _ways(left, other)
        halves = ways * ((values[other] > values[pair]) + (values[other] >= values[pair]))
        lost, every = lost + halves, every + 2 * ways
        lost_to_good += halves * _IS_GOOD[other]
        good += 2 * ways * _IS_GOOD[other]
    _take(left, pair, -1)
    return _WHOLE * lost // every, _WHOLE * lost_to_good // good


@kernel
def _average_over_cards_to_come(counts: Ints, shares: Ints) -> None:
    """Replace the measures that look ahead, on the turn and then on the flop."""
    after = np.zeros(13, np.int64)
    for pattern in range(_FIRST_OF_SIZE[5] - 1, _FIRST_OF_SIZE[3] - 1, -1):
        bits = 0
        for rank in range(13):
            for suit in range(counts[pattern, rank]):
                bits |= 1 << 16 * suit + rank
        for rank in range(13):
            after[rank] = pattern_of(bits | 1 << 48 + rank)
        for pair in range(len(_PAIRS)):
            for measure in (BY_THE_RIVER, AGAINST_GOOD_HANDS, BIG_HAND):
                total = cards = 0
                for rank in range(13):
                    held = (_PAIRS[pair, 0] == rank) + (_PAIRS[pair, 1] == rank)
                    left = max(4 - counts[pattern, rank] - held, 0)
                    total, cards = total + left * shares[after[rank], pair, measure], cards + left
                shares[pattern, pair, measure] = total // cards
