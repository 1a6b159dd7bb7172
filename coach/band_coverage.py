"""Testing the error band: the product's own sampler, forced onto spots that were counted.

Each spot is judged on its first player's equity. Among many rows some will look bad by luck, so
each threshold is set for a sound sampler to fail the whole sweep about once in a thousand seeds.
"""

from collections.abc import Callable
from math import exp, fsum, lgamma, log, sqrt
from statistics import NormalDist
from typing import Any, TypeAlias

from coach.calculator import EquityQuestion
from holdem.equity import Estimate, calculate
from holdem.equity.calculate import sample
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Sampler
from holdem.streams import Stream
from holdem.workers import OnProgress

DEFAULT_SPOTS = {"river": EquityQuestion(("8h8d", "random"), "Ac Kd 2s 9h 4c")}

ALL_SPOTS = DEFAULT_SPOTS | {
    "turn": EquityQuestion(("8h8d", "random"), "Ac Kd 2s 9h"),
    "flop": EquityQuestion(("8h8d", "random"), "Ac Kd 2s"),
    "preflop": EquityQuestion(("AhKh", "QsQc")),
    "three-way": EquityQuestion(("8h8d", "random", "random"), "Ac Kd 2s 9h 4c"),
    "six-way": EquityQuestion(
        ("Th9h", "AKs,AQs", "JJ,77", "KQs,KJs", "65s,54s", "A8s,88"), "Jh 8c 2d"
    ),
    "weighted ranges": EquityQuestion(("QQ+:0.3,AQs,T9s:0.8", "JJ-77,AK:0.25,QJs:0.6"), "Qd 8c 5s"),
    "overlapping ranges": EquityQuestion(("AA,KK,AKs", "AA,AK,QQ", "AK,KK,76s"), "Qd 8c 5s 2h"),
    # So few independent draws fit together here that the sampler must weight its deals.
    "weighted deals": EquityQuestion(
        ("AK,QQ", "AK,AA,TT:0.2", "AK,KK,JJ:0.1", "AK,AQs,77:0.2", "AK,KQs,66:0.2"), "9d 8c 5s 2h"
    ),
    "under 1%": EquityQuestion(("7c2d", "KsKd"), "Kh 7s 9d"),
    "over 99%": EquityQuestion(("KsKd", "random"), "Kh 7s 2d 7d"),
    "mostly ties": EquityQuestion(("Ah2c", "A7-A3,KQs"), "Ad Kc Ks 9h"),
}

COVERAGE_SAMPLES, COVERAGE_RUNS = (1_500, 5_000, 20_000), 100
WIDTH_SAMPLES, WIDTH_RUNS = (500, 1_500, 5_000, 20_000), 60
_FEWEST_EXPECTED = 25  # with fewer wins or losses than this, results are too lumpy to judge width

Estimator: TypeAlias = Callable[[Sampler, int, int], Estimate]

_FALSE_ALARMS = 0.001
_CHECKS_A_ROW = 3
_COVERS, _LUMPY_COVERS = 0.95, 0.91
_SLACK = 0.02  # Wilson's interval is not exactly 1.96 standard errors, nor exactly 95%


def product_estimate(sampler: Sampler, deals: int, seed: int) -> Estimate:
    return sample(sampler, deals, seed).players[0].equity


def sweep(
    spots: dict[str, EquityQuestion],
    runs: int | None = None,
    seed: int = 0,
    progress: OnProgress | None = None,
    estimator: Estimator = product_estimate,
) -> dict[str, Any]:
    rows = len(spots) * (len(COVERAGE_SAMPLES) + len(WIDTH_SAMPLES))
    reports: list[dict[str, Any]] = []
    done = 0
    for name, question in spots.items():
        spot = question.spot()
        counted, sampler = calculate(spot, exact=True).players[0], Sampler(spot)
        truth = counted.equity.value
        report: dict[str, Any] = {
            "name": name,
            "players": list(question.players),
            "board": question.board,
            "truth": truth,
            "ties": counted.tie.value,
            "weighted_deals": sampler.is_weighted,
        }
        # A tie is worth at most half a pot, so this bounds the share of variance that ties remove.
        tie_effect = min(counted.tie.value / 4 / (truth * (1 - truth)), 1)
        for table, sizes, usual_runs in (
            ("coverage", COVERAGE_SAMPLES, COVERAGE_RUNS),
            ("width", WIDTH_SAMPLES, WIDTH_RUNS),
        ):
            report[table] = []
            for deals in sizes:
                seeds = Stream(seed, "sweep", name, table, deals)
                estimates = [
                    estimator(sampler, deals, seeds.seed()) for _ in range(runs or usual_runs)
                ]
                is_lumpy = deals * min(truth, 1 - truth) < _FEWEST_EXPECTED
                row: dict[str, Any] = {"samples": deals, "runs": len(estimates), "lumpy": is_lumpy}
                if table == "coverage":
                    row |= _coverage(estimates, truth)
                    row["faults"] = judge_coverage(row, rows)
                else:
                    row |= _width(estimates, truth)
                    row["faults"] = judge_width(row, tie_effect, rows)
                report[table].append(row)
                done += 1
                if progress:
                    progress(done / rows)
        reports.append(report)
    faults = [row["faults"] for each in reports for row in each["coverage"] + each["width"]]
    return {"ok": not any(faults), "seed": seed, "spots": reports}


def _coverage(estimates: list[Estimate], truth: float) -> dict[str, Any]:
    misses = [max(each.low - truth, truth - each.high, 0) for each in estimates]
    held = Estimate.sampled(misses.count(0) / len(misses), len(misses))
    worst = 100 * max(misses)
    return {"contained": misses.count(0), "low": held.low, "high": held.high, "worst_miss": worst}


def _width(estimates: list[Estimate], truth: float) -> dict[str, Any]:
    runs = len(estimates)
    mean = fsum(each.value for each in estimates) / runs
    spread = sqrt(
        fsum((each.value - mean) * (each.value - mean) for each in estimates) / (runs - 1)
    )
    claimed = fsum(each.band for each in estimates) / runs / Z95
    return {
        "spread": 100 * spread,
        "claimed": 100 * claimed,
        "ratio": spread / claimed,
        "ratio_low": spread / claimed / spread_quantile(Z95, runs),
        "ratio_high": spread / claimed / spread_quantile(-Z95, runs),
        "bias": 100 * (mean - truth),
        "bias_error": 100 * (spread or claimed) / sqrt(runs),
    }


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
