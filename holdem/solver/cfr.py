"""Discounted counterfactual regret minimization (Brown and Sandholm, 2019), on whole ranges."""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats
from holdem.solver.game import Choice, End, Game, LastCard, Node
from holdem.solver.walker import Walker
from holdem.workers import OnProgress

MOST_ITERATIONS = 2_000
_FIRST_CHECK, _LONGEST_WAIT, _USUAL_ITERATIONS = 10, 50, 100


class Check(NamedTuple):
    """`exploitability` is the mean of what the two best responses gain, in chips."""

    iterations: int
    exploitability: float


class Solver:
    """It stops when the exploitability is under `target`, or after `most` iterations.

    All its progress is in `memory`, `iterations` and `checks`, so a copy of those goes on exactly
    as it would have. That memory, and an iteration's time, grow as the number of hands times the
    number of options in the tree, with each deal counted.
    """

    def __init__(self, game: Game, target: float, most: int = MOST_ITERATIONS) -> None:
        self.walker, self.target, self.most = Walker(game), target, most
        self.memory, strategies = self.walker.new_strategies(0, 1, 0, 1)
        self.regrets, self.averages = strategies[:2], strategies[2:]
        self.iterations, self.checks = 0, list[Check]()
        self._sums = _sums_of(game.root)

    @property
    def is_accurate(self) -> bool:
        return bool(self.checks) and self.checks[-1].exploitability < self.target

    @property
    def is_done(self) -> bool:
        return self.is_accurate or self.iterations >= self.most

    @property
    def next_check(self) -> int:
        """A check costs about an iteration, so it is made when the target may have been reached."""
        if not self.checks:
            return min(_FIRST_CHECK, self.most)
        done = self.checks[-1].iterations
        wait = min(max(self.iterations_needed - done, ceil(done / 20)), done, _LONGEST_WAIT)
        return min(done + wait, self.most)

    @property
    def iterations_needed(self) -> int:
        """A guess. Exploitability falls about as the square of the iterations rises."""
        if not self.checks:
            return min(_USUAL_ITERATIONS, self.most)
        done, exploitability = self.checks[-1]
        return min(ceil(done * sqrt(exploitability / self.target)), self.most)

    @property
    def iterations_left(self) -> int:
        return 0 if self.is_done else max(self.iterations_needed, self.next_check) - self.iterations

    def advance(self, most: int) -> None:
        """Up to the next check, but by no more than this many iterations."""
        reached = min(due := self.next_check, self.iterations + most)
        self.walker.train(self.regrets, self.averages, _discounts(self.iterations, reached))
        self.iterations = reached
        if reached == due:
            self.checks.append(Check(reached, self._exploitability()))

    def run(self, threads: int = 1, progress: OnProgress | None = None) -> None:
        with self.walker.on_threads(threads):
            while not self.is_done:
                self.advance(_FIRST_CHECK)
                if progress:
                    progress(self.iterations / (self.iterations + self.iterations_left))

    def _exploitability(self) -> float:
        walker, (first, second) = self.walker, self.averages
        walker.make_alike(0, first)
        walker.make_alike(1, second)
        best = walker.best_value(0, first, second) + walker.best_value(1, second, first)
        if len(self._sums) == 1:
            (total,) = self._sums
        else:  # The rake depends on how they play.
            total = walker.value(0, first, second) + walker.value(1, second, first)
        return max(best - total, 0) / 2


def _discounts(start: int, stop: int) -> Floats:
    """(iterations, 3): how much is kept of good regrets, of bad ones, and of the average.

    These did best on random spots, though anything near them does almost as well.
    """
    done, discounts = np.arange(start, stop, dtype=float), np.full((stop - start, 3), 0.25)
    power = done * np.sqrt(done)
    discounts[:, 0] = power / (power + 1)
    discounts[:, 2] = np.square(np.square(done / (done + 1)))
    return discounts


def _sums_of(node: Node) -> set[float]:
    """Each total that the two players' results can have."""
    match node:
        case End((one, two), (three, four)):
            return {one + four, two + three}
        case LastCard(then):
            return _sums_of(then)
        case Choice(_, options):
            return {each - cost for cost, then in options.values() for each in _sums_of(then)}
    raise TypeError(node)
