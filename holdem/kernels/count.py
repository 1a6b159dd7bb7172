"""Counting every showdown.

Ranges come packed: `holdings[player, :sizes[player]]` with matching `weights`, the widest last.

Once the board and the other players are dealt, there are two ways to count the showdowns of the
last two players. Both add their weight, times `mass`, to the same table, `found`. Its row is 0, 1
or 2 when the first of the two is worse than, level with or better than the best of the others. Its
column says the same of the second player, against the best of everyone else. Both return the number
of showdowns.
"""

from typing import TypeAlias

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import CARD_BITS, COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import hot_step, inlined, kernel, step, vectorised, widened
from holdem.kernels.evaluate import CARD_KEYS, HOLDING_KEYS, add_up, value

# Sums of whole numbers can be taken from each other exactly, so a certain win stays certain.
# 1,326 weights of this size still fit in 63 bits.
WHOLE_WEIGHT = 2.0**52

Packed: TypeAlias = tuple[Ints, Ints, Floats]  # one range's bits, values and weights

_U = np.uint64  # an unsigned index is spared the test for being negative
_ALL = 52  # after the sums for each card comes the sum for all holdings
_HOLDING = 0xFFFF  # the part of a sorted entry that is not its value
_DIGIT = 7  # two digits of this many bits hold any value


@inlined
def pair_by_pair(
    taken: int, best: int, mass: float, first: Packed, second: Packed, found: Floats
) -> int:
    """One vector loop over the second range for each holding in the first."""
    (first_bits, first_values, first_weights), (bits, values, weights) = first, second
    showdowns = 0
    for held in range(len(first_bits)):
        if first_bits[held] & taken:
            continue
        gone, own = taken | first_bits[held], first_values[held]
        top, worse, level, better = max(own, best), 0.0, 0.0, 0.0
        for index in range(len(bits)):
            is_free = bits[index] & gone == 0
            weight = weights[index] * is_free
            worse += weight if values[index] < top else 0.0
            level += weight if values[index] == top else 0.0
            better += weight if values[index] > top else 0.0
            showdowns += is_free
        _add(found, own, best, mass * first_weights[held], (worse, level, better))
    return showdowns


@hot_step
def _add(found: Floats, own: int, best: int, weight: float, sums: tuple[float, ...]) -> None:
    row = _U(own >= best) + _U(own > best)
    found[row, 0] += weight * sums[0]
    found[row, 1] += weight * sums[1]
    found[row, 2] += weight * sums[2]


@step
def sort_by_value(holdings: Ints, values: Ints, taken: int, ranked: Ints, spare: Ints) -> int:
    """List `value << 16 | holding` in rising order, for the holdings that are free, and say how
    many those are. It is a radix sort. `spare` has two rows as long as a range can be.
    """
    count = 0
    for index in range(len(holdings)):
        holding = np.uint16(holdings[index])
        ranked[_U(count)] = values[index] << 16 | holding
        count += HOLDING_BITS[holding] & taken == 0
    _sort_by_digit(ranked[:count], spare[0], 16, spare[1])
    _sort_by_digit(spare[0, :count], ranked, 16 + _DIGIT, spare[1])
    return count


@hot_step
def _sort_by_digit(source: Ints, target: Ints, shift: int, places: Ints) -> None:
    digits, place = 1 << _DIGIT, 0
    places[:digits] = 0
    for index in range(len(source)):
        places[_U(source[index] >> shift & digits - 1)] += 1
    for each in range(digits):
        places[each], place = place, place + places[each]
    for index in range(len(source)):
        digit = _U(source[index] >> shift & digits - 1)
        target[_U(places[digit])] = source[index]
        places[digit] += 1


@hot_step
def _include(sums: Ints, holding: int, weight: int) -> None:
    sums[_U(HOLDINGS[holding, 0])] += weight
    sums[_U(HOLDINGS[holding, 1])] += weight
    sums[_ALL] += weight


@hot_step
def _missing(sums: Ints, holding: int) -> int:
    """The sum without this holding's two cards. The holding itself is taken away twice."""
    return widened(sums[_ALL] - sums[_U(HOLDINGS[holding, 0])] - sums[_U(HOLDINGS[holding, 1])])


@step
def in_order_of_value(
    taken: int,
    best: int,
    mass: float,
    first: Ints,
    second: Ints,
    weights: Ints,
    sums: Ints,
    found: Floats,
) -> int:
    """One pass up both ranges, which come from `sort_by_value`, with whole `weights` (2, 1326).

    It keeps the weight of the second player's holdings that it has passed, in all and for each
    card. What a holding of the first player beats is the whole, less the sums for its two cards.
    """
    sums[:] = 0
    below, up_to, whole, counts = sums[0], sums[1], sums[2], sums[3]
    for index in range(len(second)):
        holding = second[index] & _HOLDING
        is_free = widened(HOLDING_BITS[holding] & taken == 0)
        _include(whole, holding, weights[1, holding] * is_free)
        _include(counts, holding, is_free)

    showdowns = passed = reached = 0
    for index in range(len(first)):
        holding, own = first[index] & _HOLDING, first[index] >> 16
        if HOLDING_BITS[holding] & taken:
            continue
        top = max(own, best)
        passed = _pass(second, passed, top, taken, weights[1], below)
        reached = _pass(second, reached, top + 1, taken, weights[1], up_to)
        same = weights[1, holding]  # to put back, in each sum that has it
        worse = _missing(below, holding) + same * (own < top)
        no_better = _missing(up_to, holding) + same
        level, better = no_better - worse, _missing(whole, holding) + same - no_better
        weight = mass * weights[0, holding] / WHOLE_WEIGHT**2
        _add(found, own, best, weight, (float(worse), float(level), float(better)))
        showdowns += _missing(counts, holding) + (same > 0)
    return showdowns


@hot_step
def _pass(ranked: Ints, start: int, value: int, taken: int, weights: Ints, sums: Ints) -> int:
    """Add the holdings from `start` on that are under this value, and return where they end."""
    while start < len(ranked) and ranked[_U(start)] >> 16 < value:
        holding = ranked[_U(start)] & _HOLDING
        _include(sums, holding, weights[holding] * (HOLDING_BITS[holding] & taken == 0))
        start += 1
    return start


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
