"""When a row of the sweep fails.

Among many rows some will look bad by luck. So each threshold is set for a sound sampler to fail
the whole sweep about once in a thousand seeds.
"""

from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import Any

_FALSE_ALARMS = 0.001
_CHECKS_A_ROW = 3
_COVERS, _LUMPY_COVERS = 0.95, 0.91
_SLACK = 0.02  # Wilson's interval is not exactly 1.96 standard errors, nor exactly 95%


def spread_quantile(z: float, runs: int) -> float:
    """Measured spread over true spread, at this normal deviate (Wilson and Hilferty's formula)."""
    ninth = 2 / (9 * (runs - 1))
    root = max(1 - ninth + z * sqrt(ninth), 1e-3)
    return sqrt(root * root * root)


def judge_coverage(row: dict[str, Any], rows: int) -> list[str]:
    promised = _LUMPY_COVERS if row["lumpy"] else _COVERS
    is_low = _at_most(row["contained"], row["runs"], promised) < _alarm(rows)
    return ["coverage too low"] if is_low else []


def judge_width(row: dict[str, Any], tie_effect: float, rows: int) -> list[str]:
    """`tie_effect` is the most that ties can take off the variance, as a share of it."""
    z, runs, faults = -NormalDist().inv_cdf(_alarm(rows)), row["runs"], []
    if not row["lumpy"]:
        if row["ratio"] > (1 + _SLACK) * spread_quantile(z, runs):
            faults.append("band too narrow")
        if row["ratio"] < (1 - _SLACK) * sqrt(1 - tie_effect) * spread_quantile(-z, runs):
            faults.append("band too wide")
    # The error is itself measured, so its deviate is Student's: a little wider than z.
    if abs(row["bias"]) > (z + (z**3 + z) / (4 * (runs - 1))) * row["bias_error"]:
        faults.append("biased")
    return faults


def _alarm(rows: int) -> float:
    return _FALSE_ALARMS / rows / _CHECKS_A_ROW


def _at_most(successes: int, trials: int, chance: float) -> float:
    """The binomial distribution's lower tail."""
    return sum(
        exp(
            lgamma(trials + 1)
            - lgamma(k + 1)
            - lgamma(trials - k + 1)
            + k * log(chance)
            + (trials - k) * log(1 - chance)
        )
        for k in range(successes + 1)
    )
