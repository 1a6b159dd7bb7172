"""Drawing three or more ranges for a large sample, by the first way of `holdem.kernels.sample`.

Two players who often clash are drawn as one group, from a list of the pairs of their holdings that
fit. That gives the same distribution in far fewer tries. Each loop does one small thing to many
tries, so that it runs on vector units or at least never waits.
"""

from typing import TYPE_CHECKING

import numpy as np

from holdem.arrays import Ints, Places
from holdem.kernels.compiler import kernel, step, widened
from holdem.kernels.dice import Words, new_dice, roll_all

if TYPE_CHECKING:
    from holdem.equity.pairing import Groups

_TRIES = 512
_U = np.uint64


@step
def _choose(words: Words, size: int, cuts: Ints, places: Places) -> None:
    """A place in one group's alias tables for each word. With no `cuts`, all are equally likely."""
    columns = _U(np.uint16(size))
    for index in range(len(words)):
        spot = (words[index] >> _U(15)) * columns  # a column, and 49 bits of a fraction
        places[index], words[index] = spot >> _U(49) << _U(1), spot << _U(15) >> _U(11)
    for index in range(len(words) if len(cuts) else 0):
        places[index] += widened(words[index]) >= cuts[_U(places[index] >> 1)]


@step
def _look_up(table: Ints, places: Places, found: Ints) -> None:
    for index in range(len(places)):
        found[index] = table[places[index]]


@kernel
def deal_in_groups(counter: int, groups: "Groups", holdings: Ints, used: Ints) -> None:
    """Fill `holdings` (players, deals), and each deal's `used` cards."""
    dice, words = new_dice(counter, _TRIES), np.empty(_TRIES, np.uint64)
    places, fitting = np.empty((len(groups.sizes), _TRIES), np.uint16), np.empty(_TRIES, np.uint16)
    cards, taken = np.empty(_TRIES, np.int64), np.empty(_TRIES, np.int64)
    clashes, dealt = np.empty(_TRIES, np.int64), 0
    while dealt < len(used):
        for index in range(_TRIES):
            taken[index] = clashes[index] = 0
        for group, size in enumerate(groups.sizes):
            roll_all(dice, words)
            _choose(
                words, size, groups.cuts[group, : size * groups.is_uneven[group]], places[group]
            )
            _look_up(groups.cards[group], places[group], cards)
            for index in range(_TRIES):
                clashes[index] |= taken[index] & cards[index]
                taken[index] |= cards[index]
        count = 0
        for index in range(_TRIES):
            fitting[_U(count)] = index
            count += clashes[index] == 0
        kept = fitting[: min(count, len(used) - dealt)]
        _look_up(taken, kept, used[dealt:])
        for player, group in enumerate(groups.of_player):
            held, drawn, members = holdings[player, dealt:], places[group], groups.members[player]
            for index in range(len(kept)):
                held[index] = members[drawn[kept[index]]]
        dealt += len(kept)
