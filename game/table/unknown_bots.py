"""What unknown bots have been seen to do, and how near the player's labels for them are.

Only public actions are counted. The counts are whole numbers, so that a link which starts in
mid-session goes on to the very same reads.
"""

from functools import lru_cache
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from bots.profile import PRESETS, Profile
from bots.style import Style, person
from bots.tendencies import SHAPE, Choice, count_tendencies, presets_by_distance, sliders_of
from core.words import listed
from holdem.arrays import Ints
from holdem.errors import BadSetup
from holdem.histories import Record
from holdem.rules import Seat
from holdem.statistics import Rate, count_play

# For each bot from the player's left: its hands, those in which it was asked, played and raised
# before the flop, and then its tendencies, with the population's part in thousandths.
Seen: TypeAlias = tuple[int, ...]
_OPENING = 4
_WIDTH = _OPENING + prod(SHAPE)
_SCALE = np.array([1, 1, 1000])
_MOST = 10**10

_NOTICEABLE = 10  # points on a slider
_GAPS = {
    "looseness": ("tighter", "looser"),
    "aggression": ("more passive", "more aggressive"),
    "stubbornness": ("quicker to fold", "more stubborn"),
}


class ObservedPlay(NamedTuple):
    hands: int
    plays: Rate
    raises: Rate
    bets: Rate  # after the flop, of the turns on which it did not fold
    folds: Rate  # to a bet after the flop


def nothing_seen(bots: int) -> Seen:
    return (0,) * (bots * _WIDTH)


def _split(seen: Seen) -> tuple[Ints, Ints]:
    """(bots, 4) and (bots, 6, 3)."""
    rows = np.reshape(seen, (-1, _WIDTH))
    return rows[:, :_OPENING], rows[:, _OPENING:].reshape(-1, *SHAPE)


def check_seen(seen: Seen, bots: int) -> None:
    if len(seen) == bots * _WIDTH and 0 <= min(seen) <= max(seen) < _MOST:
        opening, tendencies = _split(seen)
        if (np.diff(opening) <= 0).all() and (tendencies <= tendencies[..., :1] * _SCALE).all():
            return
    raise BadSetup("Its reads of the opponents are not those of a session.")


def after_hand(seen: Seen, record: Record, seats: tuple[Seat, ...]) -> Seen:
    """`seats` has each bot's seat in that finished hand."""
    opening = [
        (1, each["vpip"].chances, each["vpip"].times, each["pfr"].times)
        for each in count_play(record.hand.betting)
    ]
    tendencies = np.rint(count_tendencies(record) * _SCALE).astype(np.int64)
    added = np.hstack([opening, tendencies.reshape(len(opening), -1)])[list(seats)]
    return tuple((added.ravel() + seen).tolist())


@lru_cache(maxsize=128)
def reads_of(seen: Seen) -> tuple[Style, ...]:
    """Each bot, read as a person with the same hands would be."""
    return tuple(person(Profile(*each)) for each in sliders_of(_split(seen)[1] / _SCALE).tolist())


def observed(seen: Seen) -> list[ObservedPlay]:
    opening, tendencies = _split(seen)
    found = []
    for (hands, asked, played, raised), own in zip(
        opening.tolist(), tendencies.tolist(), strict=True
    ):
        (turns, bets, _), (faced, stayed, _) = own[Choice.RAISES_LATER], own[Choice.STAYS_FOR_A_BET]
        rates = (played, asked), (raised, asked), (bets, turns), (faced - stayed, faced)
        found.append(ObservedPlay(hands, *map(Rate._make, rates)))
    return found


class Guess(NamedTuple):
    label: str  # a preset
    truth: Profile

    @property
    def verdict(self) -> str:
        """Right for the nearest preset, and close for the next nearest."""
        place = presets_by_distance(self.truth).index(self.label)
        return ("right", "close", "off")[min(place, 2)]

    @property
    def difference(self) -> str:
        preset = PRESETS[self.label]
        gaps = {key: getattr(self.truth, key) - getattr(preset, key) for key in _GAPS}
        words = [_GAPS[key][gap > 0] for key, gap in gaps.items() if abs(gap) >= _NOTICEABLE]
        if not words:
            return f"It plays much like the {self.label} preset."
        return f"It is {listed(words, 'and')} than the {self.label} preset."
