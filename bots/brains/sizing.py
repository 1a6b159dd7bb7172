"""Sizing a bet at no limit. Released brains use this, so it never changes."""

from holdem.money import Chips
from holdem.rules import Betting


def round_bet(betting: Betting, fraction: float) -> Chips:
    """Near this fraction of the pot, in small blinds where that stays within 50% to 90% of it."""
    unit = max(betting.setup.small_bet // 2, 1)
    exact = betting.raise_by_pot(fraction)
    below = exact // unit * unit
    for chips in (below, below + unit):
        if betting.raise_by_pot(0.5) <= chips <= betting.raise_by_pot(0.9):
            return chips
    return exact
