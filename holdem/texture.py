"""A board as all 1,326 holdings see it. Worked out once a street and shared by the seats.

Released brains play from these arrays, so their definitions never change.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints, frozen
from holdem.cards import Cards


class Made(IntEnum):
    """What the hole cards add to the board. A pair that everyone shares is nothing."""

    NOTHING = 0
    WEAK_PAIR = 1
    SECOND_PAIR = 2
    TOP_PAIR = 3
    OVERPAIR = 4
    STRONG = 5  # two pair with both hole cards, or better


class Texture(NamedTuple):
    """Each array is (1326,). Draws use a hole card and need one more card."""

    values: Ints  # 0 for a holding that uses a board card
    made: Ints
    flush_outs: Ints
    straight_outs: Ints
    outs: Ints  # to either, with no card counted twice
    behind: Floats  # the share of possible holdings that beat this one now
    ahead: Floats  # the share that it beats


@lru_cache(maxsize=16)
def texture_of(board: Cards) -> Texture:
    from holdem.kernels.texture import read_board, standings

    read = read_board(np.array(board))
    texture = Texture(*read, *standings(read[0]))
    for array in texture:
        frozen(array)
    return texture
