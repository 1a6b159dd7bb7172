"""Deals kept one by one, for a caller that wants more from them than equity."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.equity.spot import Spot
from holdem.evaluator import evaluate_many
from holdem.holdings import CARD_BITS, HOLDING_BITS, HOLDINGS, bits_of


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
