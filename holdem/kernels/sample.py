"""Drawing deals, and adding up who wins them.

A deal must be as likely as the product of its players' weights. There are two fair ways:

- Draw every player from their whole range, and start again if any two share a card. What
  survives has exactly that distribution.
- Draw each player from what the earlier ones left of their range. That makes a deal too likely
  by 1 / (the weight that was left) for each player, so it carries the product of those as its
  own weight.

A player who may hold anything has the same weight left whatever the others hold. So such
players, and then the board, are simply dealt from the rest of the deck.
"""

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import CARD_BITS, COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import inlined, kernel
from holdem.kernels.dice import below, fraction
from holdem.kernels.evaluate import add_up, value
from holdem.kernels.tables import CARD_KEYS, HOLDING_KEYS

_SEARCH_BELOW = 0.1  # with less of a range left than this, searching it beats redrawing


@kernel
def alias_tables(chances: Floats) -> tuple[Ints, Floats, Ints]:
    """Walker's tables, which draw from a range in constant time. Rows of `chances` sum to 1.

    Column c of a player's `sizes[player]` columns gives `choices[player, c, 0]` with probability
    `cuts[player, c]`, and otherwise `choices[player, c, 1]`.
    """
    players = len(chances)
    sizes, cuts = np.zeros(players, np.int64), np.ones((players, COUNT))
    choices = np.zeros((players, COUNT, 2), np.int16)
    short, tall = np.empty(COUNT, np.int64), np.empty(COUNT, np.int64)
    for player in range(players):
        size = shorts = talls = 0
        for holding in range(COUNT):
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
    return sizes, cuts, choices


@inlined
def _draw(counter: int, player: int, sizes: Ints, cuts: Floats, choices: Ints) -> int:
    spot = fraction(counter) * sizes[player]
    column = np.uint32(np.int32(spot))
    holding: int = choices[player, column, np.uint8(spot - column >= cuts[player, column])]
    return np.uint16(holding)  # type: ignore[return-value]


@kernel
def deal_by_rejection(
    counter: int, sizes: Ints, cuts: Floats, choices: Ints, holdings: Ints, used: Ints
) -> None:
    """Fill `holdings` (players, deals) and each deal's `used` cards."""
    players, deals = holdings.shape
    for player in range(players):  # first tries apart: they do not wait on one another
        for deal in range(deals):
            holdings[player, deal] = _draw(counter + deal, player, sizes, cuts, choices)
        counter += deals
    for deal in range(deals):
        taken = clash = 0
        for player in range(players):
            bits = HOLDING_BITS[np.uint16(holdings[player, deal])]
            taken, clash = taken | bits, clash | (taken & bits)
        while clash:
            taken = clash = 0
            for player in range(players):
                holding = _draw(counter + player, player, sizes, cuts, choices)
                holdings[player, deal], bits = holding, HOLDING_BITS[holding]
                taken, clash = taken | bits, clash | (taken & bits)
            counter += players
        used[deal] = taken


@kernel
def deal_in_turn(
    counter: int,
    sizes: Ints,
    cuts: Floats,
    choices: Ints,
    by_cards: Floats,
    holdings: Ints,
    used: Ints,
    weights: Floats,
) -> None:
    """As above, with a weight for each deal: 0 for one that left some player nothing.

    `by_cards[a, b, player]` is the chance of holding both cards, or card a at all when b is a.
    """
    players = len(sizes)
    cards, left = np.empty(2 * players, np.uint8), np.empty(players)
    for deal in range(len(used)):
        taken, weight = 0, 1.0
        left[:] = 1.0
        for player in range(players):
            if left[player] >= _SEARCH_BELOW:
                while True:
                    counter += 1
                    holding = _draw(counter, player, sizes, cuts, choices)
                    if not taken & HOLDING_BITS[holding]:
                        break
            else:  # One pass keeps each free holding with its share of the weight seen so far.
                left[player], holding = 0.0, np.uint16(0)  # type: ignore[assignment]
                for column in range(sizes[player]):
                    option = np.uint16(choices[player, column, 0])
                    if not taken & HOLDING_BITS[option]:
                        chance = by_cards[HOLDINGS[option, 0], HOLDINGS[option, 1], player]
                        left[player] += chance
                        counter += 1
                        if fraction(counter) * left[player] <= chance:
                            holding = option  # type: ignore[assignment]
            weight *= left[player]
            if weight == 0:
                holdings[:, deal], taken = 0, 0
                break
            holdings[player, deal] = holding
            taken |= HOLDING_BITS[holding]
            first, second = np.uint8(HOLDINGS[holding, 0]), np.uint8(HOLDINGS[holding, 1])
            for later in range(np.uint8(player + 1), np.uint8(players)):
                # A holding with two cards gone has been taken away twice, so it is put back.
                gone = by_cards[first, first, later] + by_cards[second, second, later]
                gone -= by_cards[first, second, later]
                for earlier in range(2 * player):
                    card = cards[earlier]
                    gone -= by_cards[first, card, later] + by_cards[second, card, later]
                left[later] -= gone
            cards[2 * player], cards[2 * player + 1] = first, second
        used[deal], weights[deal] = taken, weight


@kernel
def _deal_one_each(counter: int, options: Ints, bits: Ints, used: Ints, chosen: Ints) -> int:
    """Give every deal one of the options (cards or holdings) that it has not used."""
    for deal in range(len(used)):  # first tries apart, since this loop runs on vector units
        chosen[deal] = options[below(counter + deal, len(options))]
    counter += len(used)
    for deal in range(len(used)):
        option = np.uint16(chosen[deal])
        while used[deal] & bits[option]:
            option = np.uint16(options[below(counter, len(options))])
            counter += 1
        used[deal], chosen[deal] = used[deal] | bits[option], option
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
    for player in range(players):
        won = won_squared = lost = lost_squared = 0.0
        for deal in range(deals):
            weight, top = weights[deal], values[player, deal] == best[deal]
            if sharing[deal] > 1 and top:
                totals[player, 0, sharing[deal]] += weight
                totals[player, 1, sharing[deal]] += weight * weight
            else:
                gain = weight * top
                loss = weight - gain
                won, won_squared = won + gain, won_squared + gain * gain
                lost, lost_squared = lost + loss, lost_squared + loss * loss
        totals[player, 0, 0], totals[player, 1, 0] = lost, lost_squared
        totals[player, 0, 1], totals[player, 1, 1] = won, won_squared
    return totals
