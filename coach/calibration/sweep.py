"""Running the sweep."""

from collections.abc import Callable
from math import fsum, sqrt
from typing import Any, TypeAlias

from coach.calculator import Question
from coach.calibration.verdicts import judge_coverage, judge_width, spread_quantile
from holdem.equity import Estimate, calculate
from holdem.equity.calculate import sample
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Sampler
from holdem.parallel import Progress
from holdem.streams import Stream

COVERAGE_SAMPLES, COVERAGE_RUNS = (1_500, 5_000, 20_000), 100
WIDTH_SAMPLES, WIDTH_RUNS = (500, 1_500, 5_000, 20_000), 60
_FEWEST_EXPECTED = 25  # with fewer wins or losses than this, results are too lumpy to judge width

Estimator: TypeAlias = Callable[[Sampler, int, int], Estimate]


def product_estimate(sampler: Sampler, deals: int, seed: int) -> Estimate:
    return sample(sampler, deals, seed).players[0].equity


def sweep(
    spots: dict[str, Question],
    runs: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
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
