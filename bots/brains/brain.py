"""A brain, what it is given, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from bots.profile import Profile
from holdem.arrays import Floats
from holdem.cards import Cards
from holdem.holdings import Holding, Range
from holdem.money import Chips
from holdem.rules import Betting


class Situation(NamedTuple):
    """All of it is public, or follows from what is."""

    betting: Betting
    board: Cards
    images: tuple[Profile, ...]  # how each seat is known to play
    held: Range  # what the player to act could hold, given their own actions so far


Policy: TypeAlias = Floats  # (3, 1326): each holding's chance of folding, calling and raising


class Brain(NamedTuple):
    family: str
    version: int
    decide: Callable[[Situation, Profile], Policy]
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
