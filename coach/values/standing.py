"""How a hand stands after the flop: how often it is ahead, its outs, and the cards that matter."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np

from holdem.arrays import Flags, Floats
from holdem.cards import DECK, Card, Cards, rank_of, suit_of
from holdem.equity.sampler import Deals
from holdem.evaluator import Category, category_of
from holdem.hand_names import out_cards
from holdem.holdings import bits_of, holding_of
from holdem.lazy import cached_property
from holdem.texture import Made, texture_of

_MATTERS = 0.1  # a change of equity, from that after the middling card
_FEWEST_OUTS = 0.25  # for a kind of out to be worth naming


class OutsOfAKind(NamedTuple):
    name: str
    cards: int  # 0 for backdoors, which need two
    worth: float  # in outs that always win


class NextCards(NamedTuple):
    """Each list has the largest change of equity first."""

    suits: list[int]
    ranks: list[int]


class Standing:
    """In `deals` the player comes first."""

    def __init__(self, hole: Cards, board: Cards, deals: Deals) -> None:
        self._hole, self._board, self._deals = hole, board, deals
        self._texture, self._shares = texture_of(board), deals.shares()
        self._unseen = [card for card in DECK if card not in hole + board]
        self.made = Made(self._texture.made[holding_of(hole)])

    @cached_property
    def _is_behind(self) -> Flags:
        now = self._texture.values.take(self._deals.holdings)
        behind: Flags = now[1:].max(axis=0) > now[0]
        return behind

    @cached_property
    def ahead(self) -> float:
        """The chance that nobody has a better hand now."""
        return self._mean(~self._is_behind)

    @property
    def splits(self) -> float:
        """The part of the equity that comes from split pots."""
        return self._mean(self._shares * (self._shares < 1))

    def wins_against_nothing(self, row: int) -> float:
        """Of the showdowns that the player wins, the share where this opponent now has no pair."""
        has_nothing = self._texture.made.take(self._deals.holdings[row]) == Made.NOTHING
        return self._mean(has_nothing, self._shares)

    @cached_property
    def improving(self) -> dict[str, list[Card]]:
        """The cards that would improve the hand, by kind, with none counted twice."""
        hole, board = self._hole, self._board
        category = category_of(self._texture.values[holding_of(hole)])
        if len(board) == 5:
            return {}
        draw = list(out_cards(hole, board))
        held = {rank_of(card) for card in hole + board * (category is Category.THREE_OF_A_KIND)}
        pairing = [card for card in self._unseen if rank_of(card) in held and card not in draw]
        if category >= Category.STRAIGHT:
            pairing = []
        if self.made is Made.NOTHING:
            top = max(map(rank_of, board))
            over = [card for card in pairing if rank_of(card) > top]
            under = [card for card in pairing if card not in over]
            return {"your draw": draw, "pairing an overcard": over, "a lower pair": under}
        if self.made is Made.STRONG:
            return {"your draw": draw, "filling up": pairing}
        return {"your draw": draw, "a set" if len(held) == 1 else "two pair or trips": pairing}

    @cached_property
    def kinds_of_outs(self) -> list[OutsOfAKind]:
        """For when the hand is behind. A card counts for the share of those times that it wins."""
        every = bits_of(card for cards in self.improving.values() for card in cards)
        to_come, found = self._deals.boards & every, []
        for name, cards in self.improving.items():
            # A pairing card gets no credit for the times that the other card rescues it.
            hits = to_come & bits_of(cards) != 0
            alone = hits if name == "your draw" else hits & (to_come & (to_come - 1) == 0)
            wins = self._mean(self._shares, alone & self._is_behind)
            found.append(OutsOfAKind(name, len(cards), len(cards) * wins))
        if len(self._board) == 3:
            found.append(OutsOfAKind("backdoor draws", 0, self._backdoors()))
        return [kind for kind in found if kind.worth >= _FEWEST_OUTS]

    @property
    def outs(self) -> float:
        """To the nearest half, as a player counts them."""
        return round(2 * sum(kind.worth for kind in self.kinds_of_outs)) / 2

    @property
    def next_card(self) -> float:
        """The chance that the next card is one of those outs."""
        return self.outs / len(self._unseen)

    @property
    def ahead_or_hits(self) -> float:
        return self.ahead + (1 - self.ahead) * self.next_card

    def _backdoors(self) -> float:
        """Wins with a straight or a flush that took both cards. An out comes 2 times in 47."""
        from holdem.kernels.evaluate import CATEGORY_OF

        if category_of(self._texture.values[holding_of(self._hole)]) >= Category.STRAIGHT:
            return 0.0
        final = CATEGORY_OF.take(self._deals.values[0])
        is_made = (final == Category.STRAIGHT) | (final == Category.FLUSH)
        took_both = self._deals.boards & bits_of(self.improving["your draw"]) == 0
        return self._mean(self._shares * (is_made & took_both), self._is_behind) * 47 / 2

    @cached_property
    def helping_and_hurting(self) -> tuple[NextCards, NextCards]:
        """Suits that could make a flush are judged whole, and ranks by their other cards."""
        from coach.values.kernels import totals_by_card

        deals = self._deals
        weights, won = totals_by_card(
            deals.boards ^ bits_of(self._board), deals.weights, self._shares
        )
        cards = [card for card in self._unseen if weights[card]]
        middle = float(np.median(won[cards] / weights[cards]))

        def change(group: list[Card]) -> float:
            return won[group].sum() / weights[group].sum() - middle if group else 0.0

        def sorted_by(changes: dict[int, float], sign: int, among: Container[int]) -> list[int]:
            large = [key for key in changes if sign * changes[key] >= _MATTERS and key in among]
            return sorted(large, key=lambda key: -abs(changes[key]))

        suited = [suit for suit in range(4) if [*map(suit_of, self._board)].count(suit) >= 2]
        suits = {suit: change([c for c in cards if suit_of(c) == suit]) for suit in suited}
        plain = [card for card in cards if abs(suits.get(suit_of(card), 0)) < _MATTERS]
        ranks = {rank: change([c for c in plain if rank_of(c) == rank]) for rank in range(13)}
        # A blank may be better than most cards, but nobody would say that it helps.
        improve = {
            rank_of(card) for some in self.improving.values() for card in some if card in plain
        }
        own_suits = [*map(suit_of, self._hole)]
        helping = NextCards(sorted_by(suits, 1, own_suits), sorted_by(ranks, 1, improve))
        return helping, NextCards(sorted_by(suits, -1, suits), sorted_by(ranks, -1, ranks))

    def _mean(self, each: Floats | Flags, among: Floats | Flags | float = 1.0) -> float:
        weights = self._deals.weights * among
        total = weights.sum()
        return float((weights * each).sum() / total) if total else 0.0
