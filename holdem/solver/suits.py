"""Which suits a spot treats alike, and names for them that do not depend on what they were."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints, frozen
from holdem.cards import Cards
from holdem.holdings import HOLDINGS

# (24, 52) and (24, 1326): each card and each holding under each renaming of the suits.
_CARDS = frozen(np.arange(52) // 4 * 4 + np.tile(np.array([*permutations(range(4))]), 13))
_HIGH, _LOW = _CARDS[:, HOLDINGS].max(axis=2), _CARDS[:, HOLDINGS].min(axis=2)
_HOLDINGS = frozen(_HIGH * (_HIGH - 1) // 2 + _LOW)
_BEFORE = frozen(np.argsort(_HOLDINGS, axis=1))


class Suits(NamedTuple):
    """The renamings that give a spot its standard form. There are several if it is symmetric."""

    cards: Ints  # (renamings, 52): what each card becomes
    holdings: Ints  # (renamings, 1326)
    before: Ints  # (1326,): the holding that the first renaming turns into each


def standard_suits(board: Cards, ranges: Floats) -> Suits:
    """`ranges` is (players, 1326), with no weight on a holding that the board blocks."""
    boards = (1 << _CARDS[:, board]).sum(axis=1)
    lowest = np.flatnonzero(boards == boards.min())
    forms = [ranges.take(_BEFORE[each], axis=1).tobytes() for each in lowest]
    best = lowest[[form == min(forms) for form in forms]]
    return Suits(_CARDS[best], _HOLDINGS[best], _BEFORE[best[0]])
