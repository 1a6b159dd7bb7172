"""Passes over a whole game for one player, with the last card's deals shared between threads."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import reduce
from itertools import pairwise
from math import frexp, prod
from typing import TypeAlias

import numpy as np

from holdem.arrays import WIDTH, Floats, Ints, Singles, aligned_zeros
from holdem.solver.game import Game, Hands
from holdem.solver.layout import Layout, StreetLayout, by_place, in_blocks

# A table for each street. At each choice, a hand plays in proportion to its positive entries.
Strategy: TypeAlias = list[Singles]
_UNDISCOUNTED = 1.0, 1.0, 1.0


class Walker:
    """Its results are the same, to the bit, for any number of threads and on any processor."""

    def __init__(self, game: Game) -> None:
        from holdem.kernels import regrets

        self.game, self.layout, self._kernels = game, Layout(game), regrets
        self._first, *later = self.layout.streets
        self._later = later[0] if later else None
        one, two = game.hands
        self._pairs = _dot(one.weights, met_by(one.cards, two.cards, two.weights[None])[0])
        nothing_before = np.ones((0, 0), np.float32), 0, np.ones(1, np.float32)
        self._work = self._first.work(0, *nothing_before), self._first.work(1, *nothing_before)
        self._pool: ThreadPoolExecutor | None = None
        if self._later:
            sides = self._later.sides
            largest = max(abs(side.scales).sum() + abs(side.factors).sum() for side in sides)
            # A value times this is a whole number that has room for any range's weight in 63 bits.
            self._unit = 2.0 ** (46 - frexp(largest)[1])
            self._share_out(self._later, 1)

    @contextmanager
    def on_threads(self, threads: int) -> Iterator[None]:
        if not self._later or threads == 1:
            yield
            return
        with ThreadPoolExecutor(threads - 1) as self._pool:
            self._share_out(self._later, min(threads, self._later.deals))
            try:
                yield
            finally:
                self._share_out(self._later, 1)

    def _share_out(self, street: StreetLayout, threads: int) -> None:
        """For each player, each thread's room and its deals."""
        chances = (self.game.chances * self._unit).astype(np.float32)
        places = [blocks * WIDTH + 1 for blocks in self._first.blocks]
        spans = list(pairwise(street.deals * n // threads for n in range(threads + 1)))
        self._tasks = []
        for player in (0, 1):
            arriving = np.zeros((len(street.rounds), places[1 - player]), np.float32)
            room = arriving, places[player], chances
            self._tasks.append([(street.work(player, *room), *span) for span in spans])

    def new_strategies(self, *players: int) -> tuple[Singles, list[Strategy]]:
        """One block of memory, and in it a strategy for each, which takes every option alike.

        The system takes a large block back as soon as it is freed, which it may not do for parts.
        """
        streets = self.layout.streets
        shapes = [[street.table_shape(player) for street in streets] for player in players]
        memory = aligned_zeros((sum(prod(shape) for each in shapes for shape in each),))
        strategies, start = list[Strategy](), 0
        for each in shapes:
            strategies.append([])
            for shape in each:
                strategies[-1].append(memory[start : start + prod(shape)].reshape(shape))
                start += prod(shape)
        return memory, strategies

    def train(self, regrets: list[Strategy], averages: list[Strategy], discounts: Floats) -> None:
        """An iteration for each row of `discounts`, in which the players take turns to learn."""
        strategies = [(regrets[n], regrets[1 - n], averages[1 - n]) for n in (0, 1)]
        if not self._later:
            one, two = ((own[0], other[0], average[0]) for own, other, average in strategies)
            self._kernels.train_one_street(self._first.sides, (one, two), discounts, self._work)
            return
        for rates in map(tuple, discounts.tolist()):
            for player in (0, 1):
                self._walk(player, self._kernels.TRAIN, strategies[player], rates)
                self.make_alike(player, regrets[player])  # One deal stands for others only then.

    def value(self, player: int, own: Strategy, other: Strategy) -> float:
        return self._value_of(player, self._kernels.FOLLOW, own, other)

    def best_value(self, player: int, own: Strategy, other: Strategy) -> float:
        """That of the best response to `other`. Only the shape of `own` matters."""
        return self._value_of(player, self._kernels.BEST, own, other)

    def respond(self, player: int, own: Strategy, other: Strategy) -> float:
        """The same, and `own` becomes that best response."""
        return self._value_of(player, self._kernels.RESPOND, own, other)

    def row_values(self, player: int) -> Singles:
        """(rows, places), from that player's latest pass, times the opponent's weight there."""
        return by_place(self._work[player].values)

    def row_reach(self, player: int) -> Singles:
        """(rows, places): that player's chance of each row, from the other's latest pass."""
        return by_place(self._work[1 - player].reach)

    def make_alike(self, player: int, strategy: Strategy) -> None:
        """Take out what rounding has left between hands of one class on the first street."""
        if (hands := self.layout.hands[player]).classes is not None:
            table = strategy[0][0, 0]
            table[...] = in_blocks(_class_means(hands, by_place(table)))

    def _value_of(self, player: int, job: int, own: Strategy, other: Strategy) -> float:
        self._walk(player, job, (own, other, other), _UNDISCOUNTED)
        weights = self.layout.hands[player].weights
        return _dot(weights, self._work[player].values[:, 0].ravel()[: len(weights)]) / self._pairs

    def _walk(
        self,
        player: int,
        job: int,
        strategies: tuple[Strategy, Strategy, Strategy],
        discounts: tuple[float, float, float],
    ) -> None:
        walk, work, sides = self._kernels.walk, self._work[player], self._first.sides
        tables = list(zip(*strategies, strict=True))
        first = sides[player], sides[1 - player], tables[0]
        if street := self._later:
            walk(*first, self._kernels.REACH, discounts, work, 0, 1)
            own, *others = self._tasks[player]
            entries = np.array([each.entry for each in street.rounds]).T
            own[0].arriving[:, :-1] = by_place(work.reach[:, entries[1 - player]])
            later = street.sides[player], street.sides[1 - player], tables[1], job, discounts
            running = [self._pool.submit(walk, *later, *task) for task in others if self._pool]
            walk(*later, *own)
            for each in running:
                each.result()
            self._bring_back(player, entries[player])
        walk(*first, job, discounts, work, 0, 1)

    def _bring_back(self, player: int, entries: Ints) -> None:
        """Credit the first street's rows with what they win after the last card."""
        totals = [work.totals for work, _, _ in self._tasks[player]]
        later = self._work[player].later
        sums = (reduce(np.add, totals)[:, :-1] / self._unit).astype(np.float32)
        by_line = in_blocks(_class_means(self.layout.hands[player], sums))
        for each in (*totals, later):
            each.fill(0)
        for line, row in enumerate(entries.tolist()):
            later[:, row] += by_line[:, line]


def _dot(weights: Floats, values: Floats | Singles) -> float:
    return float((weights * values).cumsum()[-1])  # in a fixed order, unlike a dot product


def _class_means(hands: Hands, rows: Singles) -> Singles:
    """`rows` is (rows, places), and is changed."""
    if (classes := hands.classes) is not None:
        sizes = np.bincount(classes)[classes]
        for row in rows[:, : len(classes)]:
            row[:] = np.bincount(classes, row)[classes] / sizes
    return rows


def met_by(cards: Ints, their_cards: Ints, weights: Floats) -> Floats:
    """(rows, hands): how much of each row of the opponent's weights can be dealt with each hand."""
    from holdem.kernels.regrets import add_up_met

    met = np.empty((len(weights), len(cards)))
    add_up_met(np.array(cards), np.array(their_cards), weights, np.zeros((52, 52)), met)
    return met
