"""Results and gains on sound play in the order that they came, in a form that can be stored."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from coach.luck import LuckSums
from coach.report.counts import Counts, luck_rows, tidy
from holdem.arrays import Floats

# Stretches of play, each with the key of its luck row and then `STEP` numbers for each step.
Curve: TypeAlias = list[tuple[str, list[float]]]
STEP = 4  # hands, their net, their gain on sound play, and the sum of each one's gain squared


def curve_of(hand: Counts) -> Curve:
    sums = ((key, LuckSums.of(row)) for key, row in luck_rows(hand).items())
    return [(key, [each.hands, each.net, each.gain, each.gain_squared]) for key, each in sums]


def joined(curves: Iterable[Curve]) -> Curve:
    """Table sizes are kept apart, so the order matters only within each size."""
    whole: Curve = []
    latest: dict[str, tuple[str, list[float]]] = {}  # by size
    for curve in curves:
        for key, steps in curve:
            size = key.split("/")[1]
            if size not in latest or latest[size][0] != key:
                whole.append((key, []))
                latest[size] = whole[-1]
            latest[size][1].extend(steps)
    return whole


def steps_in(numbers: list[float]) -> Floats:
    """(steps, `STEP`)."""
    return np.array(numbers, float).reshape(-1, STEP)


def thinned(curve: Curve, most: int) -> Curve:
    """With about so many steps in all for each key."""
    totals: defaultdict[str, int] = defaultdict(int)
    for key, numbers in curve:
        totals[key] += len(numbers) // STEP
    return [(key, _merged(steps_in(numbers), -(-totals[key] // most))) for key, numbers in curve]


def _merged(steps: Floats, together: int) -> list[float]:
    return tidy(np.add.reduceat(steps, range(0, len(steps), together)).ravel().tolist())
