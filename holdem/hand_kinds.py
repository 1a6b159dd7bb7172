"""Sorting all 1,326 holdings into the kinds that a player thinks in: sets, top pair, draws, air."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holdem.arrays import Flags, Ints, frozen
from holdem.cards import Cards, parse_rank
from holdem.evaluator import Category
from holdem.holdings import HOLDINGS
from holdem.texture import Made, texture_of

_HIGH, _LOW = (HOLDINGS >> 2).T
_IS_SUITED = HOLDINGS[:, 0] & 3 == HOLDINGS[:, 1] & 3
_IS_PAIR, _HAS_ACE = _HIGH == _LOW, parse_rank("A") == _HIGH


class Kinds(NamedTuple):
    names: tuple[str, ...]  # strongest first
    of: Ints  # (1326,): each holding's place in `names`


@lru_cache(maxsize=16)
def kinds_on(board: Cards) -> Kinds:
    """A holding is of the first kind that fits, so a pair with a draw counts as the pair."""
    tests, rest = (_after_the_flop(board), "Air") if board else (_starting(), "Other offsuit")
    places = np.select(list(tests.values()), list(range(len(tests))), len(tests))
    return Kinds((*tests, rest), frozen(places))


def _starting() -> dict[str, Flags]:
    is_broadway = parse_rank("T") <= _LOW
    return {
        "Pairs, TT and up": _IS_PAIR & is_broadway,
        "Smaller pairs": _IS_PAIR,
        "Suited aces": _IS_SUITED & _HAS_ACE,
        "Suited, both T+": _IS_SUITED & is_broadway,
        "Suited connectors": _IS_SUITED & (_HIGH - _LOW == 1),
        "Other suited": _IS_SUITED,
        "Offsuit aces": _HAS_ACE,
        "Offsuit, both T+": is_broadway,
    }


def _after_the_flop(board: Cards) -> dict[str, Flags]:
    from holdem.kernels.evaluate import CATEGORY_OF

    texture = texture_of(board)
    category, is_strong = CATEGORY_OF.take(texture.values), texture.made == Made.STRONG
    has_three = is_strong & (category == Category.THREE_OF_A_KIND)
    return {
        "Full house or better": is_strong & (category > Category.FLUSH),
        "Flushes": is_strong & (category == Category.FLUSH),
        "Straights": is_strong & (category == Category.STRAIGHT),
        "Sets": has_three & _IS_PAIR,
        "Trips": has_three,
        "Two pair": is_strong,
        "Overpairs": texture.made == Made.OVERPAIR,
        "Top pair": texture.made == Made.TOP_PAIR,
        "Second pair": texture.made == Made.SECOND_PAIR,
        "Weak pairs": texture.made == Made.WEAK_PAIR,
        "Flush draws": texture.flush_outs > 0,
        "Straight draws": texture.straight_outs > 4,
        "Gutshots": texture.straight_outs > 0,
        "Playing the board": category >= Category.STRAIGHT,
        "Ace high": _HAS_ACE,
    }
