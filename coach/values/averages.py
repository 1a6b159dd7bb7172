"""Averages over a set of deals, each with its 95% band."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats
from holdem.equity import Estimate
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Deals


class Amount(NamedTuple):
    """Chips on average. The band is 0 when every deal was counted."""

    mean: float
    band: float

    def times(self, factor: float) -> "Amount":
        return Amount(factor * self.mean, factor * self.band)


def average(deals: Deals, chips: Floats) -> Amount:
    total = deals.weights.sum()
    mean = float((deals.weights * chips).sum() / total)
    if not deals.sampled:
        return Amount(mean, 0.0)
    return Amount(mean, Z95 * sqrt(np.square(deals.weights * (chips - mean)).sum()) / float(total))


def share(deals: Deals, part: Floats, whole: Floats | float = 1.0) -> Estimate:
    """The ratio of two averages, where each deal's part is between 0 and its whole."""
    weights = deals.weights * whole
    total = float(weights.sum())
    value = min(max(float((deals.weights * part).sum()) / total, 0.0), 1.0)
    if not deals.sampled:
        return Estimate.counted(round(value, 12))
    # As for equity, take each deal as all or nothing, which errs on the safe side.
    hits = deals.weights * part
    spread = float((weights * (hits * (1 - 2 * value) + weights * value * value)).sum())
    if 0 < value < 1 and spread > 0:
        worth = value * (1 - value) * total * total / spread
    else:
        worth = total * total / float(np.square(weights).sum())
    return Estimate.sampled(value, len(weights), worth=min(worth, len(weights)))
