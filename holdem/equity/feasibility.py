"""Whether ranges can be dealt together at all.

A search can take hours to fail: try five players who each need an ace. Algebra answers at once.
Give each card a random vector with two entries a player, and each player the skew matrix that
sums u∧v, times a random number, over their holdings. In the Pfaffian of the sum of those matrices
every term that uses a card twice cancels. Inclusion and exclusion over the players then keeps the
terms that use each player once, which are the deals. The sums are exact modulo a prime, so "yes"
is certain, and "no" is wrong about once in a hundred million spots.
"""

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import HOLDINGS

_PRIME = 2**31 - 1  # a product of two residues fits in 64 bits


def can_be_dealt(ranges: Floats) -> bool:
    players = len(ranges)
    rng = np.random.default_rng(0)
    vectors = rng.integers(_PRIME, size=(52, 2 * players))
    pairs = np.zeros((players, 52, 52), np.int64)
    scales = rng.integers(_PRIME, size=ranges.shape)
    pairs[:, HOLDINGS[:, 0], HOLDINGS[:, 1]] = np.where(ranges > 0, scales, 0)
    halves = np.array([_product(_product(vectors.T, pair), vectors) for pair in pairs])
    skew = halves - halves.transpose(0, 2, 1)

    subsets = (np.arange(2**players)[:, None] >> np.arange(players)) & 1
    signs = (-1) ** subsets.sum(axis=1)
    return bool((signs * _pfaffians(np.tensordot(subsets, skew, 1) % _PRIME)).sum() % _PRIME)


def _product(left: Ints, right: Ints) -> Ints:
    product: Ints = (left[:, :, None] * right % _PRIME).sum(axis=1) % _PRIME
    return product


def _pfaffians(matrices: Ints) -> Ints:
    """By elimination, two rows at a time. Random entries make a pivot 0 only when its row is."""
    result = np.ones(len(matrices), np.int64)
    while matrices.shape[1]:
        pivots = matrices[:, 0, 1]
        result = result * pivots % _PRIME
        inverses = np.array([pow(pivot, -1, _PRIME) if pivot else 0 for pivot in pivots.tolist()])
        first = matrices[:, 0, 2:] * inverses[:, None] % _PRIME
        outer = matrices[:, 1, 2:, None] * first[:, None, :] % _PRIME
        matrices = (matrices[:, 2:, 2:] + outer - outer.transpose(0, 2, 1)) % _PRIME
    return result
