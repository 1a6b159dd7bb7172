"""Deals from a spot, drawn or all listed. `holdem.kernels.sample` says why drawn ones are fair."""

from itertools import combinations
from math import fsum
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.equity.pairing import Groups, groups_of
from holdem.equity.spot import Spot
from holdem.errors import ImpossibleDeal
from holdem.evaluator import evaluate_many
from holdem.holdings import CARD_BITS, HOLDING_BITS, HOLDINGS, bits_of
from holdem.lazy import cached_property
from holdem.streams import Stream

_LEAST_PASS_RATE = 0.05  # below this, rejecting whole deals wastes too much
_PILOT_DEALS = 256
_MOST_UNEVEN = 4  # groups with weights. With more, stopping at the first clash is faster.

_PRIME = 2**31 - 1  # a product of two residues fits in 64 bits


class Deals(NamedTuple):
    holdings: Ints  # (players, deals)
    values: Ints  # (players, deals), at the showdown
    weights: Floats  # (deals,): how likely each deal is, in proportion
    boards: Ints  # (deals,): the bits of all five cards
    sampled: bool  # if not, these are all the deals that there are

    def in_order(self, players: list[int]) -> "Deals":
        return self._replace(holdings=self.holdings[players], values=self.values[players])

    def shares(self) -> Floats:
        """(deals,): the first player's share of the pot at each showdown."""
        own, others = self.values[0], self.values[1:]
        shares: Floats = (own >= others.max(axis=0)) / (1 + (others == own).sum(axis=0))
        return shares


def every_deal(spot: Spot) -> Deals:
    """All of a small spot's showdowns, with the players as listed."""
    seated, used, weights = np.empty((0, 1), np.int64), np.zeros(1, np.int64), np.ones(1)
    for row in spot.weights:
        options = np.flatnonzero(row)
        deal, choice = np.nonzero(used[:, None] & HOLDING_BITS[options] == 0)
        chosen = options[choice]
        seated = np.vstack([seated[:, deal], chosen])
        used, weights = used[deal] | HOLDING_BITS[chosen], weights[deal] * row[chosen]

    runouts = np.array(list(combinations(spot.deck, spot.to_come)), np.int8)
    runout_bits = CARD_BITS[runouts].sum(axis=1)
    deal, runout = np.nonzero(used[:, None] & runout_bits == 0)
    holdings = seated.astype(np.int16).take(deal, axis=1)
    hands = np.empty((len(deal), 7), np.int8)
    hands[:, 2 : 2 + len(spot.board)] = spot.board
    hands[:, 2 + len(spot.board) :] = runouts.take(runout, axis=0)
    values = np.empty_like(holdings)
    for player, held in enumerate(holdings):
        hands[:, :2] = HOLDINGS.take(held, axis=0)
        values[player] = evaluate_many(hands)
    boards = runout_bits[runout] | bits_of(spot.board)
    return Deals(holdings, values, weights[deal], boards, sampled=False).in_order(spot.as_listed)


class Sampler:
    def __init__(self, spot: Spot) -> None:
        from holdem.kernels.sample import alias_tables

        self.spot = spot
        ranged = spot.weights[spot.known : spot.dealt]
        self._chances = ranged / np.cumsum(ranged, axis=1)[:, -1:]  # summed in a fixed order
        self._tables = alias_tables(self._chances)
        self._board = np.array(spot.board, np.int64)
        self._known = spot.weights[: spot.known].argmax(axis=1)[:, None]
        self.pass_rate = self._pilot() if len(ranged) > 1 else 1.0
        self.is_weighted = self.pass_rate < _LEAST_PASS_RATE

    @property
    def steps_per_deal(self) -> int:
        """A deal's cost at worst, in steps that each take about as long as drawing a holding."""
        spot = self.spot
        sizes = spot.sizes[spot.known : spot.dealt].tolist()
        if self.is_weighted:  # any range may have to be searched, if little of it is left
            seating = sum(10 + min(size, 400) // 4 for size in sizes)
        else:
            seating = round(len(sizes) / self.pass_rate)
        crowding = 52 / (len(spot.deck) - 2 * (spot.players - spot.known) - spot.to_come + 2)
        return seating + round((spot.players - spot.dealt + 3) * crowding * crowding) + spot.players

    def draw(self, count: int, stream: Stream, of_many: bool = False) -> Deals:
        """Deals with the players in the spot's own order.

        `of_many` spends a few milliseconds, once, to draw three or more ranges faster.
        """
        from holdem.kernels.pairs import deal_in_groups
        from holdem.kernels.sample import deal_by_rejection, finish_deals

        spot = self.spot
        holdings = np.empty((spot.players, count), np.int16)
        holdings[: spot.known] = self._known
        ranged = holdings[spot.known : spot.dealt]
        used, weights = np.zeros(count, np.int64), np.ones(count)
        if self.is_weighted:
            self._deal_in_turn(stream, ranged, used, weights)
        elif of_many and len(ranged) > 2 and self._groups.is_uneven.sum() <= _MOST_UNEVEN:
            deal_in_groups(stream.seed(), self._groups, ranged, used)
        elif len(ranged):
            deal_by_rejection(stream.seed(), self._tables, ranged, used)
        values, boards = finish_deals(
            stream.seed(), self._board, spot.deck, spot.pairs, spot.dealt, holdings, used
        )
        return Deals(holdings, values, weights, boards, sampled=True)

    @cached_property
    def _groups(self) -> Groups:
        return groups_of(self._chances)

    @cached_property
    def _by_cards(self) -> Floats:
        table = np.zeros((len(self._chances), 52, 52))
        high, low = HOLDINGS.T
        table[:, high, low] = table[:, low, high] = self._chances
        table[:, range(52), range(52)] = np.cumsum(table, axis=2)[:, :, -1]
        return table

    def _deal_in_turn(self, stream: Stream, holdings: Ints, used: Ints, weights: Floats) -> None:
        from holdem.kernels.sample import deal_in_turn

        deal_in_turn(stream.seed(), self._tables, self._by_cards, holdings, used, weights)

    def _pilot(self) -> float:
        """About how often independent draws share no card: that is a weighted deal's mean weight.

        It has a stream of its own, so the choice of method tells nothing about the real deals.
        """
        holdings = np.empty((len(self._chances), _PILOT_DEALS), np.int16)
        used, weights = np.zeros(_PILOT_DEALS, np.int64), np.empty(_PILOT_DEALS)
        self._deal_in_turn(Stream("pilot"), holdings, used, weights)
        if not weights.any() and not can_be_dealt(self._chances):
            raise ImpossibleDeal(
                "These ranges cannot be dealt together: one deck has too few of the cards "
                "that they need."
            )
        return fsum(weights.tolist()) / _PILOT_DEALS


def can_be_dealt(ranges: Floats) -> bool:
    """Whether ranges can be dealt together at all.

    A search can take hours to fail: try five players who each need an ace. Algebra answers at once.
    Give each card a random vector with two entries a player, and each player the skew matrix that
    sums u∧v, times a random number, over their holdings. In the Pfaffian of the sum of those, every
    term that uses a card twice cancels. Inclusion and exclusion over the players then keeps the
    terms that use each player once, which are the deals. The sums are exact modulo a prime, so
    "yes" is certain, and "no" is wrong about once in a hundred million spots.
    """
    players = len(ranges)
    rng = np.random.default_rng(0)
    vectors = rng.integers(_PRIME, size=(52, 2 * players))
    pairs = np.zeros((players, 52, 52), np.int64)
    scales = rng.integers(_PRIME, size=ranges.shape)
    pairs[:, HOLDINGS[:, 0], HOLDINGS[:, 1]] = np.where(ranges > 0, scales, 0)
    halves = np.array([_product(_product(vectors.T, pair), vectors) for pair in pairs])
    skew = halves - halves.transpose(0, 2, 1)

    subsets = (np.arange(2**players)[:, None] >> np.arange(players)) & 1
    signs = (-1) ** subsets.sum(axis=1)
    return bool((signs * _pfaffians(np.tensordot(subsets, skew, 1) % _PRIME)).sum() % _PRIME)


def _product(left: Ints, right: Ints) -> Ints:
    product: Ints = (left[:, :, None] * right % _PRIME).sum(axis=1) % _PRIME
    return product


def _pfaffians(matrices: Ints) -> Ints:
    """By elimination, two rows at a time. Random entries make a pivot 0 only when its row is."""
    result = np.ones(len(matrices), np.int64)
    while matrices.shape[1]:
        pivots = matrices[:, 0, 1]
        result = result * pivots % _PRIME
        inverses = np.array([pow(pivot, -1, _PRIME) if pivot else 0 for pivot in pivots.tolist()])
        first = matrices[:, 0, 2:] * inverses[:, None] % _PRIME
        outer = matrices[:, 1, 2:, None] * first[:, None, :] % _PRIME
        matrices = (matrices[:, 2:, 2:] + outer - outer.transpose(0, 2, 1)) % _PRIME
    return result
