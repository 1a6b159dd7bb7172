"""Which players to draw two at a time, and the tables that `holdem.kernels.pairs` draws from."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from holdem.arrays import Flags, Floats, Ints
from holdem.holdings import HOLDING_BITS

_MOST_OPTIONS = 2**14  # Longer tables would crowd the evaluator out of the cache.


class Groups(NamedTuple):
    """A group is one player or two. Column c of its alias tables has the places 2c and 2c + 1."""

    sizes: Ints  # (groups,): how many columns
    cuts: Ints  # (groups, columns)
    is_uneven: Flags  # (groups,): whether any column's two places differ
    cards: Ints  # (groups, places): as bits
    of_player: Ints  # (players,): their group
    members: Ints  # (players, places): their holding


class _Options(NamedTuple):
    holdings: dict[int, Ints]  # by player, with an entry for each option
    chances: Floats
    fit: float  # their sum, which is the chance that the players' draws share no card


def groups_of(chances: Floats) -> Groups:
    """`chances` is (players, 1326), and each row adds up to 1. Those who clash most are paired."""
    from holdem.kernels.sample import alias_tables

    players, counts = range(len(chances)), np.count_nonzero(chances, axis=1)
    small = (two for two in combinations(players, 2) if counts[[*two]].prod() <= _MOST_OPTIONS)
    pairs = sorted((_options(chances, two) for two in small), key=lambda each: each.fit)
    groups: list[_Options] = []
    for each in pairs + [_options(chances, (player,)) for player in players]:
        if all(each.holdings.keys().isdisjoint(group.holdings) for group in groups):
            groups.append(each)

    joint = np.zeros((len(groups), max(len(group.chances) for group in groups)))
    for row, group in zip(joint, groups, strict=True):
        row[: len(group.chances)] = group.chances / group.fit
    sizes, cuts, choices = alias_tables(joint)
    cards, of_player = np.zeros(choices.shape, np.int64), np.empty(len(players), np.int64)
    members = np.empty((len(players), choices.shape[1]), np.int16)
    for number, group in enumerate(groups):
        for player, holdings in group.holdings.items():
            of_player[player], members[player] = number, holdings[choices[number]]
            cards[number] |= HOLDING_BITS[members[player]]
    is_uneven = (choices[:, ::2] != choices[:, 1::2]).any(axis=1)
    return Groups(sizes, cuts, is_uneven, cards, of_player, members)


def _options(chances: Floats, players: tuple[int, ...]) -> _Options:
    """Each way for these players to be dealt together."""
    every = np.meshgrid(*(np.flatnonzero(chances[player]) for player in players))
    bits = HOLDING_BITS[np.array(every)]
    fits = bits.sum(axis=0) == np.bitwise_or.reduce(bits)
    holdings = {player: own[fits] for player, own in zip(players, every, strict=True)}
    joint = np.prod([chances[player, own] for player, own in holdings.items()], axis=0)
    return _Options(holdings, joint, float(joint.cumsum()[-1]))
