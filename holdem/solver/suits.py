"""Which suits a spot treats alike, and names for them that do not depend on what they were."""

from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints, frozen
from holdem.cards import Cards
from holdem.renamings import RENAMED_CARDS, RENAMED_HOLDINGS

_BEFORE = frozen(np.argsort(RENAMED_HOLDINGS, axis=1))  # (24, 1326): what becomes each


class Suits(NamedTuple):
    """The renamings that give a spot its standard form. There are several if it is symmetric."""

    cards: Ints  # (renamings, 52): what each card becomes
    holdings: Ints  # (renamings, 1326)
    before: Ints  # (1326,): the holding that the first renaming turns into each


def standard_suits(board: Cards, ranges: Floats) -> Suits:
    """`ranges` is (players, 1326), with no weight on a holding that the board blocks."""
    boards = (1 << RENAMED_CARDS[:, board]).sum(axis=1)
    lowest = np.flatnonzero(boards == boards.min())
    forms = [ranges.take(_BEFORE[each], axis=1).tobytes() for each in lowest]
    best = lowest[[form == min(forms) for form in forms]]
    return Suits(RENAMED_CARDS[best], RENAMED_HOLDINGS[best], _BEFORE[best[0]])
