"""What the player wins in each deal: `holdem.rules.pots` compiled, and tested against it.

Row 0 of `values` is the player's. As with `holdem.kernels`, import this only where it is used.
"""

import numpy as np

from holdem.arrays import Flags, Floats, Ints
from holdem.holdings import CARD_BITS
from holdem.kernels.compiler import kernel

_APART = 67  # Every power of two up to 2⁶⁵ leaves a different remainder.
_CARD_OF = np.zeros(_APART, np.uint8)
_CARD_OF[CARD_BITS % _APART] = range(52)


@kernel
def expected_winnings(
    values: Ints, stays: Floats, fixed: float, added: Floats, contends: Flags
) -> Floats:
    """The player's mean share of one pot in each deal, over every way that the others can answer.

    Opponent j stays with chance `stays[j, deal]` and then adds `added[j]` to the `fixed` chips.
    Row 0 of these is unused. The player wins only if every better hand folds.
    """
    players, deals = values.shape
    alive, pot, ties = np.ones(deals), np.full(deals, fixed), np.zeros(deals, np.int8)
    for other in range(1, players):
        for deal in range(deals):
            stay = stays[other, deal]
            better = contends[other] and values[other, deal] > values[0, deal]
            level = contends[other] and values[other, deal] == values[0, deal]
            alive[deal] *= 1 - stay * better
            pot[deal] += stay * added[other] * (not (better or level))
            ties[deal] += level

    # With ties: chance[k] that k of them stay, and chips[k], the pot's size times that chance.
    chance, chips = np.empty(players), np.empty(players)
    for deal in range(deals):
        if ties[deal] and alive[deal]:
            chance[:], chips[:] = 0.0, 0.0
            chance[0], chips[0] = 1.0, pot[deal]
            for other in range(1, players):
                if contends[other] and values[other, deal] == values[0, deal]:
                    stay = stays[other, deal]
                    for k in range(ties[deal], 0, -1):
                        joined = chips[k - 1] + chance[k - 1] * added[other]
                        chips[k] = chips[k] * (1 - stay) + joined * stay
                        chance[k] = chance[k] * (1 - stay) + chance[k - 1] * stay
                    chips[0] *= 1 - stay
                    chance[0] *= 1 - stay
            pot[deal] = 0.0
            for k in range(ties[deal] + 1):
                pot[deal] += chips[k] / (k + 1)
        pot[deal] *= alive[deal]
    return pot


@kernel
def expected_rake(
    values: Ints, stays: Floats, after: Ints, rakes: Floats, contends: Flags
) -> Floats:
    """The player's mean share of one pot's rake in each deal, as in `expected_winnings`.

    A state says who has stayed, and starts at 0. When opponent j stays, state s becomes
    `after[j, s]`, which is never lower. `rakes` has the pot's rake in each state.
    """
    players, deals = values.shape
    borne, chance = np.zeros(deals), np.empty((players, len(rakes)))  # by ties, and by state
    for deal in range(deals):
        chance[0], ties = 0.0, 0
        chance[0, 0] = 1.0
        for other in range(1, players):
            if contends[other] and values[other, deal] > values[0, deal]:
                chance[0, 0] *= 1 - stays[other, deal]
        for other in range(1, players if chance[0, 0] else 0):
            if contends[other] and values[other, deal] > values[0, deal]:
                continue
            level = int(contends[other] and values[other, deal] == values[0, deal])
            chance[ties + 1] = 0.0
            for k in range(ties, -1, -1):
                for state in range(len(rakes) - 1, -1, -1):
                    moved = chance[k, state] * stays[other, deal]
                    chance[k, state] -= moved
                    chance[k + level, after[other, state]] += moved
            ties += level
        for k in range(ties + 1):
            for state in range(len(rakes)):
                borne[deal] += chance[k, state] * rakes[state] / (k + 1)
    return borne


@kernel
def totals_by_card(to_come: Ints, weights: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """For each card: the weight of the deals whose bits `to_come` hold it, and their shares."""
    seen, won = np.zeros(52), np.zeros(52)
    for deal, bits in enumerate(to_come):
        while bits:
            lowest = bits & -bits
            card = _CARD_OF[lowest % _APART]
            seen[card] += weights[deal]
            won[card] += weights[deal] * shares[deal]
            bits ^= lowest
    return seen, won
