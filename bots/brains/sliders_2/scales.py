"""What each setting of a slider means, as a tendency that can be measured in a person's hands.

A tendency is the log of the odds of doing something, less the population's in the same situations.
The knots were placed so that each preset measures as its name says.
"""

from dataclasses import astuple
from functools import lru_cache
from itertools import pairwise

import numpy as np

from bots.profile import Profile
from holdem.arrays import frozen

UNIT = 1024  # tendencies are whole numbers, with this many to one
LOOSENESS, POSITION, AGGRESSION, STUBBORNNESS = range(4)
POPULATION = Profile(61, 30, 45, 56)  # where every tendency is zero

_KNOTS = (
    {0: -3200, 23: -1850, 37: -1100, POPULATION.looseness: 0, 83: 1050, 100: 3000},
    {0: -350, POPULATION.position: 0, 100: 900},
    {0: -1900, 26: -900, POPULATION.aggression: 0, 68: 760, 90: 1280, 100: 1900},
    {0: -1150, 15: -760, 38: -280, POPULATION.stubbornness: 0, 90: 540, 100: 900},
)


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
