"""The rake that a table's hands suggest. A history gives what was taken, and never the rule.

Amounts here are in hundredths, since two hands at one table may have chips of different sizes.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import TypeAlias

import numpy as np

from holdem.arrays import Ints
from holdem.histories.record import Record
from holdem.rules import NO_RAKE, Rake
from holdem.rules.rake import WHOLE

Flop: TypeAlias = tuple[int, int]  # the pot of a hand that saw one, and what was taken from it
Flops: TypeAlias = Mapping[Flop, int]  # how many hands were so

_SIZES = ("", "", "2", "3-4", "3-4", *["5-10"] * 6)  # rooms lower the cap for few players
# Of two percentages that fit alike, the rounder is taken.
_BASIS_POINTS = np.array(sorted(range(0, 1501, 25), key=lambda n: (n % 500 > 0, n % 100 > 0, n)))
_DROPS = (0, 25, 50, 100, 200)
_NEAR_ENOUGH = 0.05  # of all that was taken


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
    scale = 100 // record.currency.chips_per_unit
    cap, drop = ((amount + scale // 2) // scale for amount in (rake.cap, rake.drop))
    return replace(record, suggested_rake=Rake(rake.basis_points, cap, drop))


def suggest_rakes(
    tables: Mapping[str, Flops], so_far: Mapping[str, Rake] | None = None
) -> dict[str, Rake]:
    """A table keeps the rake that it has `so_far`, or else takes that of all tables at its stakes,
    unless another fits its own hands clearly better.
    """
    by_stakes: defaultdict[str, Counter[Flop]] = defaultdict(Counter)
    for table, flops in tables.items():
        by_stakes[table.split()[0]].update(flops)
    pools = {stakes: _Sample(flops, stakes) for stakes, flops in by_stakes.items()}
    usual = {stakes: pool.best() for stakes, pool in pools.items()}
    found = {}
    for table, flops in tables.items():
        stakes = table.split()[0]
        known = [so_far[table]] if so_far and table in so_far else []
        if not flops:
            found[table] = usual[stakes]
            continue
        own = _Sample(flops, stakes)
        slack = _NEAR_ENOUGH * own.total + pools[stakes].mean * (own.hands < pools[stakes].hands)
        found[table] = own.first_to_fit([*known, usual[stakes]], slack)
    return found


class _Sample:
    def __init__(self, flops: Flops, stakes: str) -> None:
        rows = np.array([(*flop, count) for flop, count in sorted(flops.items())], np.int64)
        self.pots, self.taken, self.counts = rows.reshape(-1, 3).T
        self.small_bet = int(stakes.partition("/")[0])
        self.chip = 1 if (self.pots % 100).any() or (self.taken % 100).any() else 100
        self.hands, self.total = int(self.counts.sum()), int(self.taken @ self.counts)
        self.mean = self.total / max(self.hands, 1)

    def first_to_fit(self, rakes: list[Rake], slack: float) -> Rake:
        if self._miss(rakes[0]) <= slack:  # which saves a search at nearly every table
            return rakes[0]
        best = self.best()
        return next(each for each in (*rakes, best) if self._miss(each) <= self._miss(best) + slack)

    def best(self) -> Rake:
        """No pot may have reached the true cap, so this one is no more than was ever taken."""
        if not self.total:
            return NO_RAKE
        is_large = np.cumsum(self.counts) > 0.9 * self.hands
        usual_top = int(np.median(np.repeat(self.taken[is_large], self.counts[is_large])))
        tops = dict.fromkeys([int(self.taken.max()), usual_top - usual_top % self.chip])
        drops = (each for each in _DROPS if each <= self.small_bet and not each % self.chip)
        rakes = []
        for drop, top in product(drops, tops):
            if (cap := top - drop) >= 0:
                points = int(_BASIS_POINTS[self._misses(_BASIS_POINTS, cap, drop).argmin()])
                rakes.append(Rake(points, cap if points else 0, drop))
        return min(rakes, key=self._miss)

    def _miss(self, rake: Rake) -> float:
        return float(self._misses(np.array([rake.basis_points]), rake.cap, rake.drop)[0])

    def _misses(self, basis_points: Ints, cap: int, drop: int) -> Ints:
        """For each percentage, how far it is from what was taken, over all the hands."""
        shares = np.outer(basis_points, self.pots.astype(float)) // (WHOLE * self.chip) * self.chip
        misses: Ints = np.abs(np.minimum(shares, cap) + drop - self.taken) @ self.counts
        return misses
