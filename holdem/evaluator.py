"""What a hand is worth at a showdown, which five cards play, and what to call it."""

from collections import Counter
from enum import IntEnum
from itertools import combinations
from typing import TypeAlias

import numpy as np

from holdem.arrays import Ints
from holdem.cards import RANK_NAMES, Cards, rank_of, ranks_name
from holdem.errors import BadCards

Value: TypeAlias = int  # 1 to 7,462; the higher wins


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


def evaluate_many(hands: Ints) -> Ints:
    """The value of each row of five, six or seven different cards."""
    from holdem.kernels.evaluate import evaluate_rows

    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        raise BadCards("A hand to evaluate has five, six or seven cards.")
    if hands.size and not 0 <= hands.min() <= hands.max() <= 51:
        raise BadCards("A card is a number from 0 to 51.")
    return evaluate_rows(np.ascontiguousarray(hands, np.int8))


def evaluate(cards: Cards) -> Value:
    from holdem.kernels.evaluate import evaluate_rows

    if not 5 <= len(set(cards)) == len(cards) <= 7:
        raise BadCards("A hand to evaluate has five, six or seven different cards.")
    return int(evaluate_rows(np.array([cards], np.int8))[0])


def category_of(value: Value) -> Category:
    from holdem.kernels.evaluate import CATEGORY_OF

    return Category(CATEGORY_OF[value])


def best_five(cards: Cards) -> Cards:
    """The five that play, most telling first. Of equal cards, the one listed earlier plays."""
    choices = list(combinations(cards, 5))
    five = choices[int(evaluate_many(np.array(choices)).argmax())]
    counts = Counter(map(rank_of, five))
    ordered = sorted(five, key=lambda card: (counts[rank_of(card)], card), reverse=True)
    if set(counts) == {12, 3, 2, 1, 0}:  # the ace plays low
        ordered.append(ordered.pop(0))
    return tuple(ordered)


def describe(cards: Cards) -> str:
    """As a dealer would announce it: "two pair, kings and nines"."""
    five = best_five(cards)
    ranks = [rank_of(card) for card in five]
    high, top = RANK_NAMES[ranks[0]], ranks_name(ranks[0])
    return {
        Category.HIGH_CARD: f"{high} high",
        Category.PAIR: f"a pair of {top}",
        Category.TWO_PAIR: f"two pair, {top} and {ranks_name(ranks[2])}",
        Category.THREE_OF_A_KIND: f"three {top}",
        Category.STRAIGHT: f"a straight, {high} high",
        Category.FLUSH: f"a flush, {high} high",
        Category.FULL_HOUSE: f"a full house, {top} full of {ranks_name(ranks[3])}",
        Category.FOUR_OF_A_KIND: f"four {top}",
        Category.STRAIGHT_FLUSH: (
            "a royal flush" if high == "ace" else f"a straight flush, {high} high"
        ),
    }[category_of(evaluate(five))]


def why_it_wins(winner: Cards, loser: Cards) -> str:
    """What separates a hand from a worse one, down to the kicker if that is what it takes."""
    name, beaten = describe(winner), describe(loser)
    if name != beaten:
        return f"{name} beats {beaten}"
    ours, theirs = next(
        (RANK_NAMES[rank_of(one)], RANK_NAMES[rank_of(other)])
        for one, other in zip(best_five(winner), best_five(loser), strict=True)
        if rank_of(one) != rank_of(other)
    )
    decider = "next card" if name.endswith("high") else "kicker"
    return f"both have {name}, and the {decider} decides: {ours} beats {theirs}"
