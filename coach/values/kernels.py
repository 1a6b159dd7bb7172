"""What the player wins in each deal: `holdem.rules.pots` compiled, and tested against it.

Row 0 of `values` is the player's. As with `holdem.kernels`, import this only where it is used.
"""

import numpy as np

from holdem.arrays import Flags, Floats, Ints
from holdem.kernels.compiler import kernel
from holdem.kernels.dice import fraction

_NEGLIGIBLE = 1e-12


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
def split(
    deals: Ints, reach: Floats, holdings: Ints, policy: Floats, dice: int, draw: bool
) -> tuple[Ints, Floats, int, int, int]:
    """Sort deals by what one opponent does in them: (3, n) deals and chances, and three counts.

    With `draw`, each deal follows one action, by its own roll. Without, it follows all three,
    and its chance of reaching here is shared between them.
    """
    sorted_deals, chances = np.empty((3, len(deals)), np.int32), np.empty((3, len(deals)))
    counts = np.zeros(3, np.int64)
    for index in range(len(deals)):
        deal = deals[index]
        holding = np.uint16(holdings[np.uint32(deal)])
        if draw:
            roll = fraction(dice + deal)
            move = 2 if roll < policy[2, holding] else int(roll < 1 - policy[0, holding])
            sorted_deals[move, counts[move]], chances[move, counts[move]] = deal, 1.0
            counts[move] += 1
            continue
        for move in range(3):
            chance = reach[index] * policy[move, holding]
            sorted_deals[move, counts[move]], chances[move, counts[move]] = deal, chance
            counts[move] += chance > _NEGLIGIBLE
    return sorted_deals, chances, counts[0], counts[1], counts[2]


@kernel
def pay(
    chips: Floats, deals: Ints, reach: Floats, values: Ints, rivals: int, pot: int, spent: int
) -> None:
    """Credit each deal with its share of a pot against the rows set in `rivals`, less `spent`."""
    for index in range(len(deals)):
        deal = np.uint32(deals[index])
        beaten, sharing = False, 1
        for other in range(1, len(values)):
            if rivals >> other & 1:
                beaten |= values[other, deal] > values[0, deal]
                sharing += values[other, deal] == values[0, deal]
        chips[deal] += reach[index] * (pot * (not beaten) / sharing - spent)
