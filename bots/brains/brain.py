"""A brain, what it is given, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bots.profile import Profile
from holdem.arrays import Floats
from holdem.cards import Cards
from holdem.holdings import Holding, Range
from holdem.money import Chips
from holdem.rules import Betting

Policy: TypeAlias = Floats  # (3, 1326): each holding's chance of folding, calling and raising


class PublicState(NamedTuple):
    """All of it is public, or follows from what is."""

    betting: Betting
    board: Cards
    images: tuple[Profile, ...]  # how each seat is known to play
    held: Range  # what the player to act could hold, given their own actions so far


class Brain(NamedTuple):
    family: str
    version: int
    decide: Callable[[PublicState, Profile], Policy]
    # How much to raise to at no limit, given a chance from 0 to 1. Without it, the least.
    size: Callable[[Betting, Cards, Holding, float], Chips] | None = None
    has_sliders: bool = True
    # When it stands for a person, each legal move gets at least this chance with any cards.
    human_floor: float = 0.02
    no_limit: "Brain | None" = None  # which takes its place there, if it plays fixed limit only

    @property
    def name(self) -> str:
        return f"{self.family}-{self.version}"

    def playing(self, is_fixed_limit: bool) -> "Brain":
        return self if is_fixed_limit else self.no_limit or self


def round_bet(betting: Betting, fraction: float) -> Chips:
    """Near this fraction of the pot, in small blinds where that stays within 50% to 90% of it.

    Released brains size their bets at no limit with this, so it never changes.
    """
    unit = max(betting.setup.small_bet // 2, 1)
    exact = betting.raise_by_pot(fraction)
    below = exact // unit * unit
    for chips in (below, below + unit):
        if betting.raise_by_pot(0.5) <= chips <= betting.raise_by_pot(0.9):
            return chips
    return exact
