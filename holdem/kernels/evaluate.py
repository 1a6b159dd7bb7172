"""The value of five to seven cards, from 1 (7-5-4-3-2) to 7,462 (a royal flush)."""

import numpy as np

from holdem.arrays import Ints
from holdem.holdings import CARD_BITS
from holdem.kernels.compiler import inlined, kernel
from holdem.kernels.tables import (
    BUCKET_SHIFT,
    BUCKETS,
    CARD_KEYS,
    DISPLACEMENTS,
    FLUSH_VALUES,
    SLOT_SHIFT,
    SLOTS,
    VALUES,
)


@inlined
def _flush_in(key: int) -> int:
    return (key + 0x3333) & 0x8888  # a suit's count of five or more carries into its top bit


@inlined
def value(key: int, bits: int) -> int:
    """`key` is the sum of the cards' keys and `bits` the union of their bits."""
    flush = _flush_in(key)
    if flush:  # Seven cards cannot hold a flush as well as a full house or quads.
        suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
        found: int = FLUSH_VALUES[(bits >> 16 * suit) & 0x1FFF]
    else:
        displacement = DISPLACEMENTS[(key >> BUCKET_SHIFT) & (BUCKETS - 1)]
        found = VALUES[((key >> SLOT_SHIFT) ^ displacement) & (SLOTS - 1)]
    return found


@inlined
def add_up(cards: Ints) -> tuple[int, int]:
    key = bits = 0
    for index in range(len(cards)):
        card = np.uint8(cards[index])  # unsigned, to spare the test for a negative index
        key += CARD_KEYS[card]
        bits |= CARD_BITS[card]
    return key, bits


@kernel
def evaluate_rows(hands: Ints) -> Ints:
    values = np.empty(len(hands), np.int16)
    for row in range(len(hands)):
        key = bits = 0
        for place in range(7):  # a fixed count, so that the loop is unrolled
            if place < hands.shape[1]:
                key += CARD_KEYS[np.uint8(hands[row, place])]
        if _flush_in(key):
            key, bits = add_up(hands[row])
        values[row] = value(key, bits)
    return values
