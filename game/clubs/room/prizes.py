"""Dividing a sit-and-go's pool."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from holdem.money import Chips


def prizes_of(pool: Chips, payouts: Sequence[int], players: int) -> list[Chips]:
    """One for each place. With fewer players than paid places, the shares left are scaled up."""
    shares = [*payouts, *[0] * players][:players]
    return in_whole_chips([Fraction(pool * share, sum(shares)) for share in shares])


def chip_model(stacks: Sequence[Chips], prizes: Sequence[Chips]) -> list[Chips]:
    """The Independent Chip Model: each place goes to one of those left, in proportion to chips."""
    worth = [Fraction(0)] * len(stacks)
    chances = {frozenset(range(len(stacks))): Fraction(1)}  # of each set of players being left
    for place in range(len(stacks)):
        if not any(prizes[place:]):
            break
        after: defaultdict[frozenset[int], Fraction] = defaultdict(Fraction)
        for left, chance in chances.items():
            chips = sum(stacks[player] for player in left)
            for player in left:
                takes_it = chance * stacks[player] / chips
                worth[player] += takes_it * prizes[place]
                after[left - {player}] += takes_it
        chances = after
    return in_whole_chips(worth)


def in_whole_chips(amounts: Sequence[Fraction]) -> list[Chips]:
    """With the same total. The odd chips go to the largest remainders."""
    chips = [int(amount) for amount in amounts]
    by_remainder = sorted(range(len(chips)), key=lambda index: chips[index] - amounts[index])
    for index in by_remainder[: int(sum(amounts)) - sum(chips)]:
        chips[index] += 1
    return chips
