"""The equity of a spot, by whichever method suits it."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from math import fsum
from typing import Literal, TypeVar

import numpy as np

from holdem.arrays import Floats
from holdem.equity.counter import ShowdownCounter
from holdem.equity.estimate import Estimate
from holdem.equity.sampler import Deals, Sampler
from holdem.equity.spot import Spot
from holdem.errors import BadSetup, ImpossibleDeal, TooMuchWork
from holdem.holdings import ANY_TWO, HOLDINGS
from holdem.streams import Stream
from holdem.workers import OnProgress, batches_of, in_order

COUNT_UP_TO = 5_000_000
EXACT_MINUTES = 5
DEALS = 1_000_000
_STEPS_A_MINUTE = 60e9  # of `Counter.steps`, on one core

# Work is cut into the same tasks for any number of threads, and added up in order.
_DEALS_A_BLOCK = 16_384
_BLOCKS_A_PIECE = 8
_MANY_DEALS = 250_000

# What a loss, a win, and a tie between k players count towards each figure.
_SHARE = np.array([0, *(1 / k for k in range(1, 11))])
_WIN = np.array([0, 1, *[0] * 9])
_TIE = np.array([0, 0, *[1] * 9])

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Showing:
    """How one player does: their mean share of the pot, and how often they win it all or tie."""

    equity: Estimate
    win: Estimate
    tie: Estimate


@dataclass(frozen=True)
class Equity:
    method: Literal["counted", "sampled"]
    showdowns: int
    players: tuple[Showing, ...]


def calculate(
    spot: Spot,
    *,
    samples: int | None = None,
    exact: bool = False,
    seed: int = 0,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> Equity:
    """Count up to five million showdowns, and otherwise sample a million deals.

    `samples` forces sampling. `exact` counts whatever takes a few minutes, or refuses.
    """
    sampler = Sampler(spot)  # which refuses a spot that cannot be dealt
    if samples is None:
        counter = ShowdownCounter(spot)
        if exact and counter.steps > EXACT_MINUTES * _STEPS_A_MINUTE:
            raise TooMuchWork(
                f"This spot is past the limit for an exact count, which is about {EXACT_MINUTES} "
                "minutes of work for one core. Sample it instead."
            )
        if exact or counter.showdowns(COUNT_UP_TO):
            return count(counter, threads, progress)
    return sample(sampler, DEALS if samples is None else samples, seed, threads, progress)


def count(counter: ShowdownCounter, threads: int = 1, progress: OnProgress | None = None) -> Equity:
    totals, showdowns = np.zeros((counter.spot.players, 11)), 0
    for found, number in _results(
        counter.count, counter.tasks(), lambda task: task.share, threads, progress
    ):
        totals += found
        showdowns += number
    players = tuple(_counted(totals[player]) for player in counter.spot.as_listed)
    return Equity("counted", showdowns, players)


def sample(
    sampler: Sampler, deals: int, seed: int, threads: int = 1, progress: OnProgress | None = None
) -> Equity:
    from holdem.kernels.sample import tally

    if deals < 1:
        raise BadSetup(f"A sample needs at least one deal, not {deals}.")

    def task(numbers: range) -> Floats:
        totals = np.zeros((sampler.spot.players, 2, 11))
        for first in numbers[::_DEALS_A_BLOCK]:
            size = min(_DEALS_A_BLOCK, numbers.stop - first)
            block = sampler.draw(size, Stream(seed, "equity", first), deals >= _MANY_DEALS)
            totals += tally(block.values, block.weights)
        return totals

    runs = batches_of(deals, _DEALS_A_BLOCK * _BLOCKS_A_PIECE)
    totals = reduce(np.add, _results(task, runs, lambda run: len(run) / deals, threads, progress))
    players = tuple(_sampled(totals[player], deals) for player in sampler.spot.as_listed)
    return Equity("sampled", deals, players)


def warm_up() -> None:
    """Compile or load every kernel of the engine, so that no calculation's time includes that."""
    spot = Spot([np.where(HOLDINGS[:, 1] >= 44, ANY_TWO, 0)] * 2, board=(0, 1, 2, 3, 4))
    calculate(spot)
    calculate(spot, samples=1)
    Sampler(Spot([np.where(HOLDINGS[:, 1] >= 24, ANY_TWO, 0)] * 3)).draw(1, Stream(), of_many=True)


def showing_in(deals: Deals, player: int) -> Showing:
    from holdem.kernels.sample import tally

    totals = tally(deals.values, deals.weights)[player]
    return _sampled(totals, len(deals.weights)) if deals.sampled else _counted(totals[0])


def _dot(weights: Floats, scores: Floats) -> float:
    return fsum((weights * scores).tolist())  # the same on every machine, unlike a dot product


def _mean(weights: Floats, scores: Floats) -> float:
    total = _dot(weights, np.ones(11))
    if not total:
        raise ImpossibleDeal("These ranges overlap so much that no deal was found. Widen one.")
    return _dot(weights, scores) / total


def _counted(weights: Floats) -> Showing:
    return Showing(*(Estimate.counted(_mean(weights, scores)) for scores in (_SHARE, _WIN, _TIE)))


def _sampled(totals: Floats, deals: int) -> Showing:
    weights, squares = totals
    total, ones = _dot(weights, np.ones(11)), np.ones(11)

    def estimate(scores: Floats) -> Estimate:
        # A weighted mean has variance Σw²(x − mean)² / (Σw)². Taking x² as x ignores what ties
        # remove, and setting that equal to mean × (1 − mean) / n says how many plain deals these
        # are worth. With equal weights it is simply their number.
        mean = _mean(weights, scores)
        spread = _dot(squares, scores * (1 - mean) ** 2 + (1 - scores) * mean**2)
        ratio = mean * (1 - mean) / spread if 0 < mean < 1 else 1 / _dot(squares, ones)
        return Estimate.sampled(mean, deals, worth=min(total * total * ratio, deals))

    return Showing(estimate(_SHARE), estimate(_WIN), estimate(_TIE))


def _results(
    work: Callable[[_Job], _Result],
    jobs: Iterable[_Job],
    share_of: Callable[[_Job], float],
    threads: int,
    progress: OnProgress | None,
) -> Iterator[_Result]:
    def measured(job: _Job) -> tuple[_Result, float]:
        return work(job), share_of(job)

    done = 0.0
    with ThreadPoolExecutor(threads) as pool:
        for result, share in in_order(pool if threads > 1 else None, measured, jobs, 4 * threads):
            yield result
            done += share
            if progress:
                progress(min(done, 1))
