"""A question for the equity engine: the players' ranges, the board and the dead cards."""

from collections.abc import Sequence
from math import comb

import numpy as np

from holdem.arrays import Floats
from holdem.cards import DECK, Card, Cards, card_text, cards_text
from holdem.errors import BadCards, BadRange, BadSetup, ImpossibleDeal, quoted
from holdem.holdings import COUNT, Range, avoiding, cards_of
from holdem.rules.setup import MOST_SEATS

_NAMES = tuple(f"Player {number + 1}" for number in range(MOST_SEATS))


class Spot:
    """The engine works on the players in an order of its own, narrowest range first.

    That order depends on the ranges alone, so the order in which they were listed changes
    nothing. First come the `known` players with one holding, and from `dealt` on come those who
    may hold any two cards. An error calls the players by their `names`.
    """

    def __init__(
        self,
        ranges: Sequence[Range] | Floats,
        board: Cards = (),
        dead: Cards = (),
        names: Sequence[str] = _NAMES,
    ) -> None:
        _check(ranges, board, dead, names)
        weights = np.where(avoiding(board + dead), np.array(ranges, np.float64), 0)
        self.board, self.dead = board, dead
        self.players = len(ranges)
        gone = board + dead + _remove_known_hands(weights, names)
        self.ranges: Floats = weights  # (players, 1326), as listed, less the cards in sight
        self.deck = np.array([card for card in DECK if card not in gone])
        self.pairs = np.flatnonzero(avoiding(gone))  # the holdings within the deck

        weights = weights / weights.max(axis=1, keepdims=True)
        sizes = np.count_nonzero(weights, axis=1)
        any_two = (weights[:, self.pairs] == 1).all(axis=1) & (sizes > 1)
        keys = [(any_two[n], sizes[n], weights[n].tobytes()) for n in range(self.players)]
        self.order = sorted(range(self.players), key=keys.__getitem__)
        self.weights: Floats = weights[self.order]
        self.sizes = sizes[self.order]
        self.known = int((sizes == 1).sum())
        self.dealt = self.players - int(any_two.sum())

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @property
    def runouts_per_seating(self) -> int:
        return comb(len(self.deck) - 2 * (self.players - self.known), self.to_come)

    @property
    def as_listed(self) -> list[int]:
        """The index that puts rows in the engine's order back in the caller's."""
        return [self.order.index(player) for player in range(self.players)]


def check_players(count: int) -> None:
    if not 2 <= count <= MOST_SEATS:
        raise BadSetup(f"Equity needs 2 to {MOST_SEATS} players, not {count}.")


def _check(
    ranges: Sequence[Range] | Floats, board: Cards, dead: Cards, names: Sequence[str]
) -> None:
    check_players(len(ranges))
    if len(board) not in (0, 3, 4, 5):
        raise BadCards(
            f"A board has 0, 3, 4 or 5 cards, but {quoted(cards_text(board, ' '))} "
            f"has {len(board)}."
        )
    for weights in ranges:
        if weights.shape != (COUNT,) or not 0 <= weights.min() <= weights.max() < np.inf:
            raise BadRange("A range is 1,326 finite weights, none of them negative.")
    hands = [
        (f"for {name}", cards_of(int(weights.argmax())))
        for name, weights in zip(names, ranges, strict=False)
        if np.count_nonzero(weights) == 1
    ]
    _check_distinct([*hands, ("on the board", board), ("among the dead cards", dead)])
    if len(dead) + 2 * len(ranges) + 5 > len(DECK):
        raise ImpossibleDeal(
            f"With {len(dead)} dead cards the deck is too short for {len(ranges)} players."
        )


def _check_distinct(places: list[tuple[str, Cards]]) -> None:
    seen: dict[Card, str] = {}
    for place, cards in places:
        for card in cards:
            if card in seen:
                raise BadCards(
                    f"{quoted(card_text(card))} is named twice, {seen[card]} and {place}, and a "
                    "deck has only one."
                )
            seen[card] = place


def _remove_known_hands(weights: Floats, names: Sequence[str]) -> Cards:
    """Take each known hand out of the other ranges, which may leave one of those known too."""
    known: dict[int, Cards] = {}
    while True:
        sizes = [int(np.count_nonzero(row)) for row in weights > 0]
        if 0 in sizes:
            raise ImpossibleDeal(
                f"{names[sizes.index(0)]} has no holding left: every one in that range needs "
                "a card that is on the board, dead or in another hand."
            )
        player = next((n for n, size in enumerate(sizes) if size == 1 and n not in known), None)
        if player is None:
            return sum(known.values(), ())
        known[player] = cards_of(int(weights[player].argmax()))
        own = weights[player].copy()
        weights *= avoiding(known[player])
        weights[player] = own
