"""Counting every showdown.

Ranges come packed: `holdings[player, :sizes[player]]` with matching `weights`, the widest last.
"""

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import CARD_BITS, HOLDING_BITS
from holdem.kernels.compiler import inlined, kernel, vectorised
from holdem.kernels.evaluate import add_up, value
from holdem.kernels.tables import CARD_KEYS, HOLDING_KEYS


@kernel
def count_seatings(sizes: Ints, holdings: Ints, most: int) -> int:
    """How many ways there are to give each player a holding, or more than `most` if there are
    too many, or if the search runs into so many dead ends that counting would be slow.
    """
    last = len(sizes) - 1
    at, used = np.zeros(last + 1, np.int64), np.zeros(last + 1, np.int64)
    found = player = 0
    steps_left = 20 * most + 100_000
    while player >= 0:
        steps_left -= 1
        if found > most or steps_left < 0:
            return most + 1
        if player == last:
            for index in range(sizes[last]):
                found += HOLDING_BITS[np.uint16(holdings[last, index])] & used[last] == 0
            steps_left -= sizes[last] >> 3
            player -= 1
        elif at[player] == sizes[player]:
            at[player] = 0
            player -= 1
        else:
            bits = HOLDING_BITS[holdings[player, at[player]]]
            at[player] += 1
            if not bits & used[player]:
                used[player + 1] = used[player] | bits
                player += 1
    return found


@inlined
def _twins(runout: int, symmetries: Ints) -> int:
    """How many runouts this one stands for: 0 if a renaming of suits gives an earlier one."""
    unchanged = 0
    for row in range(len(symmetries)):
        renamed = 0
        for suit in range(4):
            renamed |= ((runout >> 16 * suit) & 0x1FFF) << 16 * symmetries[row, suit]
        if renamed < runout:
            return 0
        unchanged += renamed == runout
    return len(symmetries) // unchanged


@inlined
def _step(places: Ints, deck_size: int) -> None:
    """Move to the next combination, in the order of `itertools.combinations`."""
    index = len(places) - 1
    while index > 0 and places[index] == deck_size - len(places) + index:
        index -= 1
    if index >= 0:
        places[index] += 1
        for later in range(index + 1, len(places)):
            places[later] = places[later - 1] + 1


@vectorised
def count_runouts(
    sizes: Ints,
    holdings: Ints,
    weights: Floats,
    board: Ints,
    deck: Ints,
    symmetries: Ints,
    places: Ints,
    runouts: int,
) -> Floats:
    """(players, 11): the weight of showdowns by how each player fared, laid out as in `tally`.

    It covers `runouts` runouts, starting from the one at these `places` in the deck. Each holding
    is valued once a runout. The last player's range is then summed in one vector loop for each
    way to seat the others.
    """
    players, last = len(sizes), len(sizes) - 1
    totals = np.zeros((players, 11))
    bits, keys = np.zeros(holdings.shape, np.int64), np.zeros(holdings.shape, np.int64)
    for player in range(players):
        for index in range(sizes[player]):
            bits[player, index] = HOLDING_BITS[holdings[player, index]]
            keys[player, index] = HOLDING_KEYS[holdings[player, index]]
    values = np.zeros(holdings.shape, np.int64)
    at, used, mass = np.zeros(players, np.int64), np.zeros(players, np.int64), np.ones(players)
    board_key, board_bits = add_up(board)

    for _ in range(runouts):
        key, runout = board_key, 0
        for place in places:
            key += CARD_KEYS[deck[place]]
            runout |= CARD_BITS[deck[place]]
        _step(places, len(deck))
        used[0], mass[0] = runout, _twins(runout, symmetries)
        if mass[0] == 0:
            continue
        # A holding that the runout blocks gets a meaningless value, which is never used.
        for player in range(players):
            for index in range(sizes[player]):
                cards = board_bits | runout | bits[player, index]
                values[player, index] = value(key + keys[player, index], cards)

        player = 0
        while player >= 0:
            if player < last:
                if at[player] == sizes[player]:
                    at[player] = 0
                    player -= 1
                    continue
                index = at[player]
                at[player] += 1
                if not bits[player, index] & used[player]:
                    used[player + 1] = used[player] | bits[player, index]
                    mass[player + 1] = mass[player] * weights[player, index]
                    player += 1
                continue

            best = sharing = 0
            for seated in range(last):
                held = values[seated, at[seated] - 1]
                sharing = 1 if held > best else sharing + (held == best)
                best = max(best, held)
            taken, worse, level, better = used[last], 0.0, 0.0, 0.0
            for index in range(sizes[last]):
                row = np.uint8(last)
                weight = weights[row, index] * (bits[row, index] & taken == 0)
                worse += weight if values[row, index] < best else 0.0
                level += weight if values[row, index] == best else 0.0
                better += weight if values[row, index] > best else 0.0
            worse, level, better = worse * mass[last], level * mass[last], better * mass[last]
            for seated in range(last):
                if values[seated, at[seated] - 1] == best:
                    totals[seated, sharing] += worse
                    totals[seated, sharing + 1] += level
                    totals[seated, 0] += better
                else:
                    totals[seated, 0] += worse + level + better
            totals[last, 0] += worse
            totals[last, sharing + 1] += level
            totals[last, 1] += better
            player -= 1
    return totals
