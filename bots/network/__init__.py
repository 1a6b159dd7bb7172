"""The network that learned brains play by: its weights, and what each slider means to it.

Released brains play from this package, so what it computes never changes.
docs/bots.md describes it.
"""

from dataclasses import astuple
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from bots.profile import Profile
from core.files import ORDINARY, replacing
from holdem.arrays import Floats, Ints, frozen

WIDTH = 64  # of the hidden layer
SCALE = 256  # a weight of one, as a whole number


# A tendency is the log of the odds of doing something, less the population's in the same contexts.
# The knots were placed so that each preset measures as its name says.
UNIT = 1024  # tendencies are whole numbers, with this many to one
LOOSENESS, POSITION, AGGRESSION, STUBBORNNESS = range(4)
POPULATION = Profile(61, 30, 45, 56)  # where every tendency is zero

_KNOTS = (
    {0: -3200, 23: -1850, 37: -1100, POPULATION.looseness: 0, 83: 1050, 100: 3000},
    {0: -350, POPULATION.position: 0, 100: 900},
    {0: -1900, 26: -900, POPULATION.aggression: 0, 68: 760, 90: 1280, 100: 1900},
    {0: -1150, 15: -760, 38: -280, POPULATION.stubbornness: 0, 90: 540, 100: 900},
)


class Weights(NamedTuple):
    rows: Ints  # (features, WIDTH): what each feature adds to the hidden layer
    outputs: Ints  # (HEADS, 2, WIDTH): the hidden layer's part in the fold and the raise score
    population: Floats  # (choices, contexts): how often people do each, as in bots.tendencies

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(frozen(arrays[name]) for name in cls._fields))

    def save(self, path: Path) -> None:
        with replacing(path.resolve(), ORDINARY) as draft, draft.open("wb") as file:
            np.savez_compressed(file, **self._asdict())


def _joined(knots: dict[int, int]) -> list[int]:
    return [
        low + (high - low) * (setting - start) // (end - start)
        for (start, low), (end, high) in pairwise(knots.items())
        for setting in range(start, end)
    ] + [knots[100]]


TENDENCY_AT = frozen(np.array([_joined(knots) for knots in _KNOTS]))  # (4, 101)


@lru_cache(maxsize=1024)
def tendencies_of(profile: Profile) -> tuple[int, ...]:
    return tuple(TENDENCY_AT[range(4), astuple(profile)].tolist())
