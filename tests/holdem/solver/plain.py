"""Values and best responses worked out pair by pair, with none of the solver's code.

It walks the rules itself, pays each ending through `settle`, and ranks hands with phevaluator.
A strategy is a function from a line, a board and a holding to each move's chance.
"""

from functools import cache

import numpy as np
from phevaluator.evaluator import evaluate_cards

from holdem.cards import DECK
from holdem.holdings import cards_of
from holdem.rules import RAISE
from holdem.rules.pots import settle


class PlainGame:
    def __init__(self, betting, board, ranges, cap=99):
        self.start, self.board, self.cap, self.seats = betting, board, cap, betting.live
        self.holdings = [
            [h for h in np.flatnonzero(weights).tolist() if not set(cards_of(h)) & set(board)]
            for weights in ranges
        ]
        one, two = ([set(cards_of(h)) for h in each] for each in self.holdings)
        fits = np.array([[not a & b for b in two] for a in one])
        joint = fits * np.outer(ranges[0][self.holdings[0]], ranges[1][self.holdings[1]])
        self.joint, self.showdown = joint / joint.sum(), cache(self._showdown)

    def value(self, player, strategy, responds=False):
        """With `responds`, this player leaves the strategy for the best response to it."""
        return self.by_holding(player, strategy, responds).sum()

    def exploitability(self, strategy):
        return sum(self.value(n, strategy, True) - self.value(n, strategy) for n in (0, 1)) / 2

    def by_holding(self, player, strategy, responds=False):
        """Each holding's value, times its chance."""

        def walk(betting, line, board, joint):
            if len(board) < betting.street.board_size and len(betting.live) == 2:
                return sum(
                    walk(betting, line, (*board, card), joint * self._without(card) / 44)
                    for card in DECK
                    if card not in board
                )
            if betting.is_over:
                return (joint * self._results(betting, board, player)).sum(axis=1 - player)
            actor, results = self.seats.index(betting.to_act), []
            most = self.cap + self.start.bet_count * (betting.street == self.start.street)
            for move in betting.legal_moves:
                if move is RAISE and betting.bet_count >= most:
                    continue
                chances = np.ones(len(self.holdings[actor]))
                if not (responds and actor == player):
                    chances = np.array(
                        [strategy(line, board, h)[move] for h in self.holdings[actor]]
                    )
                left = joint * (chances if actor else chances[:, None])
                results.append(walk(betting.apply(move), line + move.letter, board, left))
            return np.max(results, axis=0) if responds and actor == player else sum(results)

        return walk(self.start, "", self.board, self.joint)

    def _without(self, card):
        return np.outer(*([card not in cards_of(h) for h in each] for each in self.holdings))

    def _showdown(self, board):
        """1 where the first player wins, and a half for a tie. phevaluator's best is lowest."""
        one, two = (
            np.array([evaluate_cards(*cards) if len(cards) == 7 else 0 for cards in hands])
            for hands in ([{*cards_of(h), *board} for h in each] for each in self.holdings)
        )
        return (np.sign(two - one[:, None]) + 1) / 2

    def _results(self, betting, board, player):
        seat = self.seats[player]
        if_first, if_second = (
            settle(betting, {winner: 1}).stacks[seat] - self.start.stacks[seat]
            for winner in self.seats
        )
        if len(betting.live) == 1:
            return if_first
        return if_second + (if_first - if_second) * self.showdown(board)


def strategy_in(subgame, walker, strategies):
    """Both players' strategies, read from the solver's tables. Suits must not be merged."""
    layout, found = walker.layout, {}
    for street, laid_out in enumerate(layout.streets):
        for at, each in enumerate(laid_out.rounds):
            found |= {line: (street, at, made) for line, made in each.decisions.items()}

    @cache
    def places(street, deal, player):
        holdings = subgame.holdings[player][layout.orders[player]].tolist()
        hands = layout.streets[street].sides[player].hands[deal].tolist()
        return {holdings[hand]: place for place, hand in enumerate(hands) if hand < len(holdings)}

    @cache
    def strategy(line, board, holding):
        street, at, made = found[line]
        deal = subgame.boards.index(board) if street else 0
        if (place := places(street, deal, made.player).get(holding)) is None:
            return np.zeros(3)  # It cannot be dealt here.
        block, lane = divmod(place, 16)
        table = strategies[made.player][street][deal, at, block, :, lane]
        entries = np.array([table[row - 1] for row in made.rows], float)
        chances = np.zeros(3)
        chances[["fcr".index(letter) for letter in made.letters]] = entries if entries.any() else 1
        return chances / chances.sum()

    return strategy
