"""All that the algorithm knows of a game: a tree of betting, and two players' hands.

The players are 0 and 1. Chips are counted from the root on, so what is in the pot is nobody's.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from holdem.arrays import Floats, Ints


class End(NamedTuple):
    """What each player collects with the better hand, and with the worse. A tie gets the mean."""

    if_better: tuple[float, float]
    if_worse: tuple[float, float]


class Option(NamedTuple):
    cost: float
    then: Node


class Choice(NamedTuple):
    player: int
    options: dict[str, Option]  # up to three, by a letter. A line is those that lead to a node.


class LastCard(NamedTuple):
    """One card is dealt face up. No line has two of these."""

    then: Choice | End


Node: TypeAlias = Choice | LastCard | End


class Hands(NamedTuple):
    """A player's range. Two hands that share a card are never dealt together.

    A deal is one way for the last card to fall. A game with no `LastCard` has a single deal.
    """

    cards: Ints  # (hands, 2), from 0 to 51, with the higher first
    weights: Floats  # (hands,), from 0 to 1
    strengths: Ints  # (deals, hands): the higher wins, and 0 is a hand that holds the dealt card
    classes: Ints | None = None  # (hands,): the same number for hands that the game treats alike


class Game(NamedTuple):
    """A deal may stand for several that differ only by swapping hands within their classes."""

    root: Choice
    hands: tuple[Hands, Hands]
    chances: Floats  # (deals,): they add up to 1 over the cards that two hands leave
