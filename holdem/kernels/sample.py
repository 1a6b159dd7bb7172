"""Drawing deals, and adding up who wins them.

A deal must be as likely as the product of its players' weights. There are two fair ways:

- Draw every player from their whole range, and start again if any two share a card. What
  survives has exactly that distribution.
- Draw each player from what the earlier ones left of their range. That makes a deal too likely
  by 1 / (the weight that was left) for each player, so it carries the product of those as its
  own weight.

A player who may hold anything has the same weight left whatever the others hold. So such
players, and then the board, are simply dealt from the rest of the deck.

A processor cannot predict whether two holdings clash, and a wrong guess costs more than a draw.
So the loops here do not branch on a clash. They write each result to the end of a list, and
lengthen the list only if the result is to be kept.
"""

from typing import TypeAlias

import numpy as np

from holdem.arrays import Floats, Ints, Places
from holdem.holdings import CARD_BITS, COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import hot_step, kernel, step, widened
from holdem.kernels.dice import below, fraction, roll
from holdem.kernels.evaluate import CARD_KEYS, HOLDING_KEYS, add_up, value

Tables: TypeAlias = tuple[Ints, Ints, Ints]  # sizes, cuts and choices: see `alias_tables`

_SEARCH_BELOW = 0.1  # with less of a range left than this, searching it beats redrawing
_TRIES = 256  # whole deals that are tried side by side
_U = np.uint64  # an unsigned index is spared the test for being negative


@kernel
def alias_tables(chances: Floats) -> Tables:
    """Walker's tables, which draw from a range in constant time. Rows of `chances` sum to 1.

    Column c of a player's `sizes[player]` columns gives `choices[player, 2c]` with probability
    `cuts[player, c]` / 2⁵³, and otherwise `choices[player, 2c + 1]`.
    """
    players, options = chances.shape
    sizes, cuts = np.zeros(players, np.int64), np.ones((players, options))
    choices = np.zeros((players, options, 2), np.int16)
    short, tall = np.empty(options, np.int64), np.empty(options, np.int64)
    for player in range(players):
        size = shorts = talls = 0
        for holding in range(options):
            if chances[player, holding] > 0:
                choices[player, size, 0] = choices[player, size, 1] = holding
                size += 1
        sizes[player] = size
        for column in range(size):
            cuts[player, column] = chances[player, choices[player, column, 0]] * size
            if cuts[player, column] < 1:
                short[shorts], shorts = column, shorts + 1
            else:
                tall[talls], talls = column, talls + 1
        while shorts and talls:
            filled, giver = short[shorts - 1], tall[talls - 1]
            choices[player, filled, 1] = choices[player, giver, 0]
            cuts[player, giver] -= 1 - cuts[player, filled]
            if cuts[player, giver] < 1:
                short[shorts - 1], talls = giver, talls - 1
            else:
                shorts -= 1
    return sizes, (cuts * 2.0**53).astype(np.int64), choices.reshape(players, -1)


@hot_step
def _spot(counter: int, size: int) -> int:
    """A random column of a player's tables, followed by 53 bits of a fraction."""
    return widened(_U(roll(counter)) * _U(np.uint16(size)))


@hot_step
def _holding_at(spot: int, cuts: Ints, choices: Ints) -> int:
    column, part = _U(spot) >> _U(53), spot & 2**53 - 1
    place = column + column + _U(part >= cuts[column])
    return np.uint16(choices[place])  # type: ignore[return-value]


@step
def _try_deals(
    counter: int, stride: int, tables: Tables, holdings: Ints, work: tuple[Ints, Ints, Ints]
) -> int:
    """Try the deals whose columns in `holdings` are listed, and drop each at its first clash.

    It returns how many fit. They are left at the start of the list, each with its cards in `taken`.
    A draw's counter goes up by one for each column, and by `stride` for each player.
    """
    (sizes, cuts, choices), (listed, taken, spots) = tables, work
    alive = len(listed)
    for player in range(len(sizes)):
        first, size = counter + player * stride, sizes[player]
        for index in range(alive):  # apart, since this loop runs on vector units
            spots[index] = _spot(first + listed[index], size)
        own_cuts, own_choices, drawn, kept = cuts[player], choices[player], holdings[player], 0
        if player == 0:  # who clashes with nobody
            for index in range(alive):
                holding = _holding_at(spots[index], own_cuts, own_choices)
                drawn[_U(listed[index])], taken[index] = holding, HOLDING_BITS[holding]
            continue
        for index in range(alive):
            column, before = listed[index], taken[index]
            drawn[_U(column)] = holding = _holding_at(spots[index], own_cuts, own_choices)
            bits = HOLDING_BITS[holding]
            listed[_U(kept)], taken[_U(kept)] = column, before | bits
            kept += before & bits == 0
        alive = kept
    return alive


@kernel
def deal_by_rejection(counter: int, tables: Tables, holdings: Ints, used: Ints) -> None:
    """Fill `holdings` (players, deals) and each deal's `used` cards, which start as none."""
    players, deals = holdings.shape
    listed, taken = np.empty(_TRIES, np.int64), np.empty(_TRIES, np.int64)
    spots = np.empty(_TRIES, np.int64)
    for start in range(0, deals, _TRIES):
        size = min(_TRIES, deals - start)
        for index in range(size):
            listed[index] = start + index
        work = listed[:size], taken, spots
        for index in range(_try_deals(counter, deals, tables, holdings, work)):
            used[_U(listed[index])] = taken[index]
    counter += players * deals

    # Each deal that clashed takes the next spare that fits.
    spares = np.empty((players, players * _TRIES), np.int16)
    found = spent = 0
    for deal in range(deals):
        if used[deal]:
            continue
        while spent == found:
            for index in range(_TRIES):
                listed[index] = players * index
            found, spent = _try_deals(counter, 1, tables, spares, (listed, taken, spots)), 0
            counter += players * _TRIES
        for player in range(players):
            holdings[player, deal] = spares[player, _U(listed[_U(spent)])]
        used[deal] = taken[_U(spent)]
        spent += 1


@hot_step
def _search(
    counter: int, taken: int, bits: Ints, chances: Floats, free: Ints
) -> tuple[int, int, float]:
    """The counter, a column whose `bits` are not taken, and the chance of all such columns."""
    count = 0
    for column in range(len(bits)):
        free[_U(count)] = column
        count += taken & bits[column] == 0
    # One pass keeps each holding with its share of the weight seen so far.
    left, chosen = 0.0, 0
    for index in range(count):
        chance = chances[_U(free[index])]
        left += chance
        chosen = max(chosen, index * (fraction(counter + 1 + index) * left <= chance))
    return counter + count, free[chosen], left


@kernel
def deal_in_turn(
    counter: int,
    tables: Tables,
    by_cards: Floats,
    holdings: Ints,
    used: Ints,
    weights: Floats,
) -> None:
    """As above, with a weight for each deal: 0 for one that left some player nothing.

    `by_cards[player, a, b]` is the chance of holding both cards, or card a at all when b is a.
    """
    sizes, cuts, choices = tables
    players = len(sizes)
    cards, free = np.empty((players, 2), np.int64), np.zeros(COUNT, np.int64)
    bits, by_column = np.empty((players, COUNT), np.int64), np.empty((players, COUNT))
    for player in range(players):
        for column in range(sizes[player]):
            own = choices[player, 2 * column]
            bits[player, column] = HOLDING_BITS[own]
            by_column[player, column] = by_cards[player, HOLDINGS[own, 0], HOLDINGS[own, 1]]
    for deal in range(len(used)):
        taken, weight = 0, 1.0
        for player in range(players):
            left = _left(by_cards[player], cards, player)
            if left >= _SEARCH_BELOW:
                while True:
                    counter += 1
                    spot = _spot(counter, sizes[player])
                    holding = _holding_at(spot, cuts[player], choices[player])
                    if not taken & HOLDING_BITS[holding]:
                        break
            else:
                own_bits = bits[player, : sizes[player]]
                counter, column, left = _search(counter, taken, own_bits, by_column[player], free)
                holding = np.uint16(choices[player, _U(2 * column)])  # type: ignore[assignment]
            weight *= left
            if weight == 0:
                holdings[:, deal], taken = 0, 0
                break
            holdings[player, deal] = holding
            taken |= HOLDING_BITS[holding]
            cards[player, 0], cards[player, 1] = HOLDINGS[holding, 0], HOLDINGS[holding, 1]
        used[deal], weights[deal] = taken, weight


@hot_step
def _left(by_cards: Floats, cards: Ints, seated: int) -> float:
    """The chance that a player's range misses the cards of those who are seated."""
    left = 1.0
    for player in range(seated):
        first, second = _U(cards[player, 0]), _U(cards[player, 1])
        # A holding with two cards gone has been taken away twice, so it is put back.
        gone = by_cards[first, first] + by_cards[second, second] - by_cards[first, second]
        for earlier in range(player):
            one, other = _U(cards[earlier, 0]), _U(cards[earlier, 1])
            gone -= by_cards[first, one] + by_cards[second, one]
            gone -= by_cards[first, other] + by_cards[second, other]
        left -= gone
    return left


@kernel
def _deal_one_each(counter: int, options: Ints, bits: Ints, used: Ints, chosen: Ints) -> int:
    """Give every deal one of the options (cards or holdings) that it has not used."""
    deals = len(used)
    for deal in range(deals):  # first tries apart, since this loop runs on vector units
        chosen[deal] = options[below(counter + deal, len(options))]
    counter += deals
    clashing, clashes = np.empty(deals + 1, np.uint32), 0
    for deal in range(deals):
        wanted = bits[np.uint16(chosen[deal])]
        clashing[_U(clashes)] = deal
        clashes += used[deal] & wanted != 0
        used[deal] ^= wanted
    taken, redrawn = np.empty(clashes, np.int64), np.empty(clashes, np.int16)
    for index in range(clashes):
        taken[index] = used[clashing[index]] ^ bits[np.uint16(chosen[clashing[index]])]
    mended = 0
    while mended < clashes:
        redrawn[_U(mended)] = option = np.uint16(options[below(counter, len(options))])
        mended += taken[_U(mended)] & bits[option] == 0
        counter += 1
    for index in range(clashes):
        chosen[clashing[index]] = redrawn[index]
        used[clashing[index]] = taken[index] | bits[np.uint16(redrawn[index])]
    return counter


@kernel
def finish_deals(
    counter: int, board: Ints, deck: Ints, pairs: Ints, dealt: int, holdings: Ints, used: Ints
) -> tuple[Ints, Ints]:
    """Deal any two cards to each player after the first `dealt`, run the board out, and return
    each player's value (players, deals) and each board's bits. `pairs` lists the holdings within
    `deck`.
    """
    players, deals = holdings.shape
    for player in range(dealt, players):
        counter = _deal_one_each(counter, pairs, HOLDING_BITS, used, holdings[player])

    board_key, board_bits = add_up(board)
    keys, boards = np.full(deals, board_key), used ^ board_bits
    chosen = np.empty(deals, np.int16)
    for to_come in range(5 - len(board), 0, -2):  # two cards at a time, while two are wanted
        if to_come > 1:
            options, option_bits, option_keys = pairs, HOLDING_BITS, HOLDING_KEYS
        else:
            options, option_bits, option_keys = deck, CARD_BITS, CARD_KEYS
        counter = _deal_one_each(counter, options, option_bits, used, chosen)
        for deal in range(deals):
            keys[deal] += option_keys[np.uint16(chosen[deal])]
    for deal in range(deals):
        boards[deal] ^= used[deal]  # which cancels the hole cards

    values = np.empty((players, deals), np.int16)
    for player in range(players):
        for deal in range(deals):
            held = np.uint16(holdings[player, deal])
            key = keys[deal] + HOLDING_KEYS[held]
            values[player, deal] = value(key, boards[deal] | HOLDING_BITS[held])
    return values, boards


@kernel
def tally(values: Ints, weights: Floats) -> Floats:
    """(players, 2, 11): the deals' weights, and their squares, by how a player fared.

    Place 0 is a loss, 1 a win, and k a tie between k players.
    """
    players, deals = values.shape
    best, sharing = np.zeros(deals, np.int16), np.zeros(deals, np.uint8)
    for player in range(players):
        for deal in range(deals):
            best[deal] = max(best[deal], values[player, deal])
    for player in range(players):
        for deal in range(deals):
            sharing[deal] += values[player, deal] == best[deal]
    totals = np.zeros((players, 2, 11))
    if np.count_nonzero(weights != 1):
        for deal in range(deals):  # the players take turns, so that no sum waits on the one before
            weight, top, tie = weights[deal], best[deal], sharing[deal]
            for player in range(players):
                place = _U(tie * (values[player, deal] == top))
                totals[player, 0, place] += weight
                totals[player, 1, place] += weight * weight
        return totals
    places = np.empty(deals, np.uint8)
    for player in range(players):  # Deals of equal weight are only counted, on vector units.
        for deal in range(deals):
            places[deal] = sharing[deal] * (values[player, deal] == best[deal])
        for each in range(players + 1):
            totals[player, 0, each] = totals[player, 1, each] = _count(places, np.uint8(each))
    return totals


@step
def _count(places: Places, place: np.uint8) -> int:
    count = np.uint32(0)
    for deal in range(len(places)):
        count = np.uint32(count + (places[deal] == place))
    return widened(count)
