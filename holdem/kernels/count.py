"""Counting every showdown.

Ranges come packed: `holdings[player, :sizes[player]]` with matching `weights`, the widest last.
"""

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import CARD_BITS, COUNT, HOLDING_BITS
from holdem.kernels.compiler import hot_step, inlined, kernel, vectorised, widened
from holdem.kernels.evaluate import add_up, value
from holdem.kernels.last_two import WHOLE_WEIGHT, in_order_of_value, pair_by_pair, sort_by_value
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


@hot_step
def _share_out(found: Floats, seated: Ints, best: int, totals: Floats) -> None:
    """Empty the last two players' table into everyone's totals. `seated` has the others' values."""
    first, sharing = len(seated), 0
    for player in range(first):
        sharing += seated[player] == best
    for row in range(3):
        for column in range(3):
            if not found[row, column]:
                continue
            weight = found[row, column]
            others_win, first_wins, second_wins = (
                max(row, column) < 2,
                row > 0 and column < 2,
                column > 0,
            )
            winners = sharing * others_win + first_wins + second_wins
            for player in range(first):
                totals[player, winners * (others_win and seated[player] == best)] += weight
            totals[first, winners * first_wins] += weight
            totals[first + 1, winners * second_wins] += weight
            found[row, column] = 0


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
    sorts: bool,
) -> tuple[Floats, int]:
    """The weight of showdowns by how each player fared, (players, 11) as in `tally`, and their
    number.

    It covers `runouts` runouts, starting from the one at these `places` in the deck. Each holding
    is valued once a runout. The last two players are then counted together, for each way to seat
    the others, and `sorts` says by which method.
    """
    players, first, second = len(sizes), len(sizes) - 2, len(sizes) - 1
    totals, found, showdowns = np.zeros((players, 11)), np.zeros((3, 3)), 0
    bits, keys = np.zeros(holdings.shape, np.int64), np.zeros(holdings.shape, np.int64)
    whole = np.zeros((players, COUNT), np.int64)
    for player in range(players):
        for index in range(sizes[player]):
            holding = holdings[player, index]
            bits[player, index], keys[player, index] = HOLDING_BITS[holding], HOLDING_KEYS[holding]
            whole[player, holding] = np.ceil(weights[player, index] * WHOLE_WEIGHT)
    values, seated = np.zeros(holdings.shape, np.int64), np.zeros(first, np.int64)
    at, used, mass = np.zeros(players, np.int64), np.zeros(players, np.int64), np.ones(players)
    ranked, spare = np.empty((2, COUNT), np.int64), np.empty((2, COUNT), np.int64)
    lengths, sums = np.zeros(2, np.int64), np.empty((4, 53), np.int64)
    last_two = whole[first:]
    one = bits[first, : sizes[first]], values[first], weights[first]
    other = bits[second, : sizes[second]], values[second], weights[second]
    board_key, board_bits = add_up(board)

    for _ in range(runouts):
        key, runout = board_key, 0
        for place in places:
            key += CARD_KEYS[deck[place]]
            runout |= CARD_BITS[deck[place]]
        _step(places, len(deck))
        twins = _twins(runout, symmetries)
        if not twins:
            continue
        used[0], mass[0] = runout, twins
        # A holding that the runout blocks gets a meaningless value, which is never used.
        for player in range(players):
            for index in range(sizes[player]):
                cards = board_bits | runout | bits[player, index]
                values[player, index] = value(key + keys[player, index], cards)
        for row in range(2 * sorts):
            held = holdings[first + row, : sizes[first + row]]
            lengths[row] = sort_by_value(held, values[first + row], runout, ranked[row], spare)

        player = 0
        while player >= 0:
            if player == first:
                best, taken, weight = 0, used[first], mass[first]
                for earlier in range(first):
                    best = max(best, seated[earlier])
                if sorts:
                    rising = ranked[0, : lengths[0]], ranked[1, : lengths[1]]
                    count = in_order_of_value(taken, best, weight, *rising, last_two, sums, found)
                else:
                    count = pair_by_pair(taken, best, weight, one, other, found)
                showdowns += twins * count
                if first:  # heads up, the table can wait until the end
                    _share_out(found, seated, best, totals)
                player -= 1
            elif at[player] == sizes[player]:
                at[player] = 0
                player -= 1
            else:
                index = at[player]
                at[player] += 1
                if not bits[player, index] & used[player]:
                    seated[player] = values[player, index]
                    used[player + 1] = used[player] | bits[player, index]
                    mass[player + 1] = mass[player] * weights[player, index]
                    player += 1
    _share_out(found, seated, widened(0), totals)
    return totals, showdowns
