"""The rake that a table's hands suggest. A history gives what was taken, and never the rule.

Amounts here are in hundredths, since two hands at one table may have chips of different sizes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import TypeAlias

import numpy as np

from holdem.arrays import Ints
from holdem.histories.record import Record
from holdem.lazy import cached_property
from holdem.rules import NO_RAKE, Rake
from holdem.rules.rake import WHOLE

Flop: TypeAlias = tuple[int, int]  # the pot of a hand that saw one, and what was taken from it
Flops: TypeAlias = Mapping[Flop, int]  # how many hands were so

_SIZES = ("", "", "2", "3-4", "3-4", *["5-10"] * 6)  # rooms lower the cap for few players
# Of two percentages that fit alike, the rounder is taken.
_BASIS_POINTS = np.array(sorted(range(0, 1501, 25), key=lambda n: (n % 500 > 0, n % 100 > 0, n)))
_DROPS = (0, 25, 50, 100, 200)
_STEPS = (100, 50, 25, 5, 1)
_AS_GOOD, _NEAR_ENOUGH = 0.02, 0.05  # of all that was taken


def table_of(record: Record) -> str:
    """Its stakes, a space, and what tells it from other tables at those stakes."""
    setup, scale = record.hand.betting.setup, 100 // record.currency.chips_per_unit
    stakes = f"{scale * setup.small_bet}/{scale * setup.big_bet}/{record.currency.symbol.strip()}"
    return f"{stakes} {_SIZES[len(setup.stacks)]} {record.table}"


def states_its_rake(record: Record) -> bool:
    """Our own hands do, even when there is none."""
    return bool(record.bots or record.hand.betting.setup.rake)


def flop_in(record: Record) -> Flop | None:
    if states_its_rake(record) or not record.pot_net or not record.hand.betting.street:
        return None
    taken, scale = -sum(record.pot_net), 100 // record.currency.chips_per_unit
    return scale * (sum(record.won) + taken), scale * taken


def with_suggested_rake(record: Record, rake: Rake) -> Record:
    if states_its_rake(record) or not rake:
        return record
    return replace(record, suggested_rake=rake.from_hundredths(record.currency))


def suggest_rakes(tables: Mapping[str, Flops]) -> dict[str, Rake]:
    """A table takes the rake of all tables of its stakes and size, unless another fits its own
    hands clearly better. If none of those saw a flop, it takes that of all at its stakes.
    """
    pools: defaultdict[tuple[str, ...], Counter[Flop]] = defaultdict(Counter)
    for table, flops in tables.items():
        stakes, size = table.split()[:2]
        pools[stakes,].update(flops)
        pools[stakes, size].update(flops)
    samples = {key: _Sample(flops, key[0]) for key, flops in pools.items()}
    found = {}
    for table, flops in tables.items():
        stakes, size = table.split()[:2]
        pool = samples[(stakes, size) if pools[stakes, size] else (stakes,)]
        own = _Sample(flops, stakes)
        # One odd pot is no reason to think that a table has a rule of its own.
        slack = _NEAR_ENOUGH * own.total + pool.total / max(pool.hands, 1)
        miss = own.miss(pool.best)
        is_usual = miss <= slack or miss <= own.miss(own.best) + slack  # the first saves a search
        found[table] = pool.best if is_usual else own.best
    return found


class _Sample:
    def __init__(self, flops: Flops, stakes: str) -> None:
        rows = np.array([(*flop, count) for flop, count in sorted(flops.items())], np.int64)
        self.pots, self.taken, self.counts = rows.reshape(-1, 3).T
        self.small_bet = int(stakes.partition("/")[0])
        self.hands, self.total = int(self.counts.sum()), int(self.taken @ self.counts)

    @cached_property
    def best(self) -> Rake:
        """The plainest of those that fit about as well as any, so that new hands seldom move it."""
        if not self.total:
            return NO_RAKE
        shapes = list(self._shapes())
        misses = np.array([self._misses(_BASIS_POINTS, *shape) for shape in shapes]).T
        fits = np.argwhere(misses <= misses.min() + _AS_GOOD * self.total).tolist()
        found = [(int(_BASIS_POINTS[row]), *shapes[column]) for row, column in fits]
        points, cap, drop, step = min(found, key=lambda rake: rake[2] > 0)  # few rooms have a drop
        return Rake(points, cap, drop, step) if points and cap else Rake(drop=drop)

    def _shapes(self) -> Iterator[tuple[int, int, int]]:
        """Each likely cap, drop and step, the plainest first. No pot may have reached the true cap,
        so these are no more than was ever taken.
        """
        is_large = np.cumsum(self.counts) > 0.9 * self.hands
        usual_top = int(np.median(np.repeat(self.taken[is_large], self.counts[is_large])))
        chip = 1 if (self.pots % 100).any() or (self.taken % 100).any() else 100
        raked = self.counts * (self.taken > 0)
        steps = [n for n in _STEPS if raked @ (self.taken % n == 0) >= 0.9 * raked.sum()]
        tops = dict.fromkeys([int(self.taken.max()), usual_top - usual_top % chip])
        for drop, step, top in product(_DROPS, steps[::-1] if chip == 1 else steps[:1], tops):
            if drop <= min(self.small_bet, top) and not drop % chip:
                yield top - drop, drop, step

    def miss(self, rake: Rake) -> int:
        return int(self._misses(np.array([rake.basis_points]), rake.cap, rake.drop, rake.step)[0])

    def _misses(self, basis_points: Ints, cap: int, drop: int, step: int) -> Ints:
        """For each percentage, how far it is from what was taken, over all the hands."""
        shares = np.outer(basis_points, self.pots.astype(float)) // (WHOLE * step) * step
        misses: Ints = np.abs(np.minimum(shares, cap) + drop - self.taken) @ self.counts
        return misses
