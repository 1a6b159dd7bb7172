"""The textbook values, which assume that the betting ends once this bet is answered."""

from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from bots.reads import Reads
from coach.values.averages import Amount, average, share
from coach.values.odds import at_risk, realisation
from holdem.arrays import Floats
from holdem.equity import Estimate
from holdem.equity.sampler import Deals
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Move, Pot, Seat, View
from holdem.rules.pots import pots_if_called, rake_by_pot, rake_on


@dataclass(frozen=True, slots=True)
class FoldEquity:
    all_fold: Estimate
    equity_when_called: Estimate | None  # None if nobody ever calls
    folds: dict[Seat, float]  # for each opponent who is asked, if those before have called
    even_share: float  # the player's part of the chips that match the bet, when it is called

    @property
    def called(self) -> float:
        """The equity when called, which is 0 if nobody ever calls."""
        return self.equity_when_called.value if self.equity_when_called else 0.0

    @property
    def is_for_value(self) -> bool:
        """Whether, when it is called, the bet wins more than its share of the chips that go in."""
        return self.called > self.even_share


@dataclass(frozen=True, slots=True)
class Textbook:
    """value = all_fold × pot + (1 − all_fold) × (realised × winnings − risked), after rake."""

    value: Amount
    risked: Chips = 0
    realised: float = 1.0
    winnings: float = 0.0  # the mean share of the pots, in chips, when there is a showdown
    has_side_pots: bool = False
    fold_equity: FoldEquity | None = None
    rake_if_all_fold: Chips = 0
    rake_if_all_call: Chips = 0


def textbook(view: View, reads: Reads, deals: Deals, move: Move) -> tuple[Textbook, Floats]:
    """The sum, and its result on each deal. In `deals` the player is first, then the opponents."""
    if move is FOLD:
        return Textbook(Amount(0.0, 0.0)), np.zeros(len(deals.weights))
    betting = view.betting
    risked, realised = at_risk(betting, move), realisation(betting, move)
    paid = betting.paid
    paid[view.seat] += risked
    stays = np.ones(deals.values.shape)
    if move is CALL:
        won, side_pots = _winnings(view, deals, stays, paid, paid)
        mean, by_deal = average(deals, won).mean, realised * won - risked
        return Textbook(average(deals, by_deal), risked, realised, mean, side_pots), by_deal

    folds, if_all_call = _ask_around(view, reads, CALL), paid.copy()
    for row, seat in enumerate(view.opponents, start=1):
        if seat in folds:
            stays[row] -= folds[seat].take(deals.holdings[row])
            if_all_call[seat] = min(paid[view.seat], betting.setup.reach[seat])
    none_stay = _all_fold(view, deals, folds)
    # Those answers say who calls, if anyone does. They do not say how often nobody does, since
    # the last player left defends more than one who has callers ahead.
    all_fold = none_stay
    if len(folds) > 1:
        in_turn = _all_fold(view, deals, _ask_around(view, reads, FOLD))
        all_fold = np.where(none_stay < 1, in_turn, 1)
    called = 1 - all_fold
    scale = called / np.where(none_stay < 1, 1 - none_stay, 1)
    won, side_pots = _winnings(view, deals, stays, paid, if_all_call)
    won = scale * (won - none_stay * (betting.pot + risked))
    uncontested = rake_on(betting.setup, paid) if betting.street else 0
    by_deal = all_fold * (betting.pot - uncontested) + realised * won - called * risked

    when_called, mean, callers = None, 0.0, 1.0
    if (chance_called := average(deals, called).mean) > 1e-12:
        when_called = share(deals, scale * (_pot_share(deals, stays) - none_stay), called)
        mean = average(deals, won).mean / chance_called
        callers = average(deals, scale * stays[1:].sum(axis=0)).mean / chance_called
    each_folds = {
        seat: float((held * folds[seat]).sum() / held.sum())
        for seat, held in reads.seen_from(view).items()
        if seat in folds
    }
    fold_equity = FoldEquity(share(deals, all_fold), when_called, each_folds, 1 / (1 + callers))
    rakes = uncontested, rake_on(betting.setup, if_all_call)
    value = average(deals, by_deal)
    return Textbook(value, risked, realised, mean, side_pots, fold_equity, *rakes), by_deal


def _ask_around(view: View, reads: Reads, answer: Move) -> dict[Seat, Floats]:
    """Each opponent's chance of folding to a raise, as if those before had given this answer."""
    betting, folds = view.betting.apply(RAISE), {}
    for seat in betting.waiting:
        folds[seat] = reads.policy(betting, view.board)[FOLD]
        betting = betting.apply(answer, free_fold=True)
    return folds


def _all_fold(view: View, deals: Deals, folds: dict[Seat, Floats]) -> Floats:
    chance = np.ones(len(deals.weights))
    for row, seat in enumerate(view.opponents, start=1):
        chance *= folds[seat].take(deals.holdings[row]) if seat in folds else 0
    return chance


def _pot_share(deals: Deals, stays: Floats) -> Floats:
    from coach.values.kernels import expected_winnings

    players = len(stays)
    return expected_winnings(deals.values, stays, 1.0, np.zeros(players), np.ones(players, bool))


def _winnings(
    view: View, deals: Deals, stays: Floats, paid: list[Chips], if_all_call: list[Chips]
) -> tuple[Floats, bool]:
    """The chips won in each deal, pot by pot, and whether there is more than one pot.

    No rake is counted for the times that everyone folds.
    """
    from coach.values.kernels import expected_winnings

    seats, won = (view.seat, *view.opponents), np.zeros(len(deals.weights))
    pots = list(pots_if_called(view.betting.setup, paid, if_all_call, seats))
    for (amount, contenders), added in pots:
        contends = np.array([seat in contenders for seat in seats])
        adds = np.array(added, float)
        won += expected_winnings(deals.values, stays, float(amount), adds, contends)
    if view.betting.setup.rake:
        won -= rake_borne(view, deals, stays, paid, if_all_call, pots)
    return won, len(pots) > 1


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
