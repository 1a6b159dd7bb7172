"""Counting a spot's showdowns: how many there are, and who wins them."""

from collections.abc import Iterator
from math import ceil, comb, prod
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.equity.spot import Spot
from holdem.holdings import HOLDING_BITS
from holdem.lazy import cached_property
from holdem.renamings import RENAMED_CARDS, RENAMED_HOLDINGS, RENAMINGS
from holdem.workers import batches_of

# Work is reckoned in steps, which each take about a nanosecond.
_STEPS_A_PIECE = 20_000_000
_TRIAL_SEATINGS = 64


class CountingTask(NamedTuple):
    runouts: range
    part: slice  # of the first range that has more than one holding
    share: float  # of the whole count


class ShowdownCounter:
    """`sorts` chooses between the methods in `holdem.kernels.count`: by default, the quicker."""

    def __init__(self, spot: Spot, sorts: bool | None = None) -> None:
        self.spot = spot
        self._sorts = sorts
        self.runouts = comb(len(spot.deck), spot.to_come)
        self._holdings = np.zeros((spot.players, spot.sizes.max()), np.int16)
        self._weights = np.zeros(self._holdings.shape)
        for player, row in enumerate(spot.weights):
            held = np.flatnonzero(row)
            self._holdings[player, : len(held)] = held
            self._weights[player, : len(held)] = row[held]

    def showdowns(self, limit: int) -> int | None:
        """How many there are, or None if that is past the limit."""
        from holdem.kernels.count import count_seatings

        spot = self.spot
        cards = len(spot.deck) - 2 * (spot.dealt - spot.known)
        any_two = prod(comb(cards - 2 * seated, 2) for seated in range(spot.players - spot.dealt))
        each = any_two * spot.runouts_per_seating
        most = limit // each
        seatings = 1
        if most and spot.dealt:
            seatings = count_seatings(spot.sizes[: spot.dealt], self._holdings, most)
        return seatings * each if seatings <= most else None

    @property
    def sorts(self) -> bool:
        return self._steps(True) < self._steps(False) if self._sorts is None else self._sorts

    @property
    def steps(self) -> float:
        """About how much work the whole count is."""
        return self._steps(self.sorts)

    def tasks(self) -> Iterator[CountingTask]:
        """Runs of runouts, or parts of one runout where even that is long work."""
        per_runout = self.steps / self.runouts
        size = self.spot.sizes[self._cut]
        parts = min(ceil(per_runout / _STEPS_A_PIECE), size)
        for runouts in batches_of(self.runouts, ceil(_STEPS_A_PIECE / per_runout)):
            for part in range(parts):
                yield CountingTask(
                    runouts, slice(part, size, parts), len(runouts) / self.runouts / parts
                )

    def count(self, task: CountingTask) -> tuple[Floats, int]:
        """How each player fares over a task, (players, 11), and in how many showdowns."""
        from holdem.kernels.count import count_runouts

        spot, cut = self.spot, self._cut
        sizes, holdings, weights = spot.sizes.copy(), self._holdings.copy(), self._weights.copy()
        sizes[cut] = len(holdings[cut, task.part])
        for packed in (holdings, weights):
            packed[cut, : sizes[cut]] = packed[cut, task.part]
        return count_runouts(
            sizes,
            holdings,
            weights,
            np.array(spot.board, np.int64),
            spot.deck,
            self._symmetries,
            _combination(len(spot.deck), spot.to_come, task.runouts.start),
            len(task.runouts),
            self.sorts,
        )

    @property
    def _cut(self) -> int:
        return min(self.spot.known, self.spot.players - 1)

    def _steps(self, sorts: bool) -> float:
        sizes = self.spot.sizes.tolist()
        first, second = sizes[-2:]
        seatings, searching = self._seating_the_others
        each = 100 + 8 * (first + second) if sorts else 30 + first * (10 + second / 2)
        sorting = 400 + 6 * (first + second) if sorts else 0
        per_runout = 4 * sum(sizes) + sorting + searching + seatings * each
        return float(self.runouts * (20 + per_runout / len(self._symmetries)))

    @cached_property
    def _seating_the_others(self) -> tuple[float, float]:
        """About how many ways a runout leaves to seat all but the last two, and the steps that it
        takes to find them. This is Knuth's estimate of a search, from a few random paths down it.
        """
        spot, searching, seatings = self.spot, 0.0, 1.0
        used, ways = np.zeros(_TRIAL_SEATINGS, np.int64), np.ones(_TRIAL_SEATINGS)
        for seated, player in enumerate(range(spot.known, spot.players - 2), start=1):
            bits = HOLDING_BITS[self._holdings[player, : spot.sizes[player]]]
            searching += 4 * seatings * len(bits)
            free = used[:, None] & bits == 0
            ways *= free.sum(axis=1)
            used |= bits[(free * np.random.default_rng(player).random(free.shape)).argmax(axis=1)]
            seatings = ways.mean() * comb(len(spot.deck) - 2 * seated, spot.to_come) / self.runouts
        return seatings, searching

    @cached_property
    def _symmetries(self) -> Ints:
        """The renamings of suits that leave the board, the deck and every range as they are."""
        spot = self.spot
        place = np.zeros(52, np.int8)
        place[spot.deck], place[list(spot.board)] = 1, 2
        rows = np.flatnonzero((place[RENAMED_CARDS] == place).all(axis=1))
        weights = spot.weights
        same = [(weights.take(RENAMED_HOLDINGS[row], axis=1) == weights).all() for row in rows]
        return np.array(RENAMINGS)[rows[same]]


def _combination(items: int, size: int, index: int) -> Ints:
    """The one at this index in `combinations(range(items), size)`."""
    places, item = [], 0
    for still_to_pick in reversed(range(size)):
        while index >= (starting_here := comb(items - item - 1, still_to_pick)):
            index -= starting_here
            item += 1
        places.append(item)
        item += 1
    return np.array(places, np.int64)
