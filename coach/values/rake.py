"""The rake in a textbook sum, which depends on how many of the opponents call."""

from itertools import product
from math import prod

import numpy as np

from holdem.arrays import Floats
from holdem.equity.deals import Deals
from holdem.money import Chips
from holdem.rules import Pot, View
from holdem.rules.pots import rake_by_pot, rake_on


def rake_borne(
    view: View,
    deals: Deals,
    stays: Floats,
    paid: list[Chips],
    if_all_call: list[Chips],
    pots: list[tuple[Pot, list[Chips]]],
) -> Floats:
    """How much the rake takes from the player's winnings in each deal, when someone stays.

    Opponents with the same bet before and after calling are alike to the house, so a state counts
    the callers of each such kind. Of those who add nothing, it matters only whether any stays.
    """
    from coach.values.kernels import expected_rake

    seats = (view.seat, *view.opponents)
    by_kind: dict[tuple[Chips, Chips] | None, list[int]] = {}  # rows of `deals`
    for row, seat in enumerate(view.opponents, start=1):
        bets = paid[seat], if_all_call[seat]
        by_kind.setdefault(bets if bets[0] < bets[1] else None, []).append(row)
    kinds = list(by_kind.values())
    sizes = [len(rows) + 1 if bets else 2 for bets, rows in by_kind.items()]

    after = np.zeros((len(seats), prod(sizes)), np.int64)
    rakes = np.zeros((len(pots), prod(sizes)))
    for state, counts in enumerate(product(*map(range, sizes))):
        called, callers = paid.copy(), []
        for kind, (rows, count) in enumerate(zip(kinds, counts, strict=True)):
            after[rows, state] = state + (count + 1 < sizes[kind]) * prod(sizes[kind + 1 :])
            callers += rows[:count]
        for row in callers:
            called[seats[row]] = if_all_call[seats[row]]
        if callers:
            amounts = [pot.amount + sum(added[row] for row in callers) for pot, added in pots]
            rakes[:, state] = list(rake_by_pot(amounts, rake_on(view.betting.setup, called)))

    borne = np.zeros(len(deals.weights))
    for (pot, _), cuts in zip(pots, rakes, strict=True):
        if cuts.any():
            contends = np.array([seat in pot.contenders for seat in seats])
            borne += expected_rake(deals.values, stays, after, cuts, contends)
    return borne
