"""A brain, what it is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from bots.network import Weights, tendencies_of
from bots.profile import AVERAGE, Profile
from bots.sound import SoundWeights
from holdem.arrays import Floats, Ints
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


@dataclass(frozen=True)
class Network:
    """A way to decide: by the network of `bots.network`, with the weights in one file."""

    file: str  # from this folder

    def __call__(self, public: PublicState, profile: Profile) -> Policy:
        from bots.network.scores import policy_at
        from holdem.kernels.betting import pack

        rows, outputs, _ = _weights_in(self.file)
        cards, tendencies = np.array(public.board, np.int64), _tendencies(*public.images, profile)
        return policy_at(pack(public.betting), cards, tendencies, rows, outputs)


@dataclass(frozen=True)
class SoundNetwork:
    """A way to decide: by the network of `bots.sound`, with the weights in one file."""

    file: str  # from this folder

    def __call__(self, public: PublicState, profile: Profile) -> Policy:
        from bots.sound.scores import policy_at
        from holdem.kernels.betting import pack

        cards = np.array(public.board, np.int64)
        return policy_at(pack(public.betting), cards, self.weights)

    @property
    def weights(self) -> SoundWeights:
        return _sound_weights_in(self.file)


@cache
def _weights_in(file: str) -> Weights:
    return Weights.load(Path(__file__).parent / file)


@cache
def _sound_weights_in(file: str) -> SoundWeights:
    return SoundWeights.load(Path(__file__).parent / file)


@lru_cache(maxsize=1024)
def _tendencies(*profiles: Profile) -> Ints:
    """It is writable, as the other callers' are, or numba would compile their steps twice."""
    return np.array([tendencies_of(each) for each in profiles])


class Brain(NamedTuple):
    family: str
    version: int
    decide: Callable[[PublicState, Profile], Policy]
    # How much to raise to at no limit, given a chance from 0 to 1. Without it, the least.
    size: Callable[[Betting, Cards, Holding, float], Chips] | None = None
    has_sliders: bool = True
    image: Profile = AVERAGE  # with no sliders: how others see it, and what `no_limit` is given
    # When it stands for a person, each legal move gets at least this chance with any cards.
    human_floor: float = 0.02
    no_limit: "Brain | None" = None  # which takes its place there, if it plays fixed limit only

    @property
    def name(self) -> str:
        return f"{self.family}-{self.version}"

    @property
    def is_compiled(self) -> bool:
        """Whether it is a network, which play-outs and compiled simulation can play."""
        return isinstance(self.decide, Network | SoundNetwork)

    @property
    def weights(self) -> Weights:
        """For a network with sliders. A `SoundNetwork` has weights of another shape."""
        if not isinstance(self.decide, Network):
            raise TypeError(f"{self.name} is not a network with sliders.")
        return _weights_in(self.decide.file)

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
