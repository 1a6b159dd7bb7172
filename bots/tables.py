"""Line-ups of bots: the ready-made tables, and strangers drawn from a seed."""

from dataclasses import replace
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from bots.profile import Profile
from bots.style import Style, parse_style
from holdem.rules import NO_RAKE, Rake
from holdem.streams import Stream

# Strangers are spread as real players are, and docs/bots.md says which. Stored sessions replay from
# their drawing, so it is all whole numbers, and none of them ever changes.
_MEANS = (61, 30, 41, 51)
# The Cholesky factor of the sliders' covariance, in tenths of a point.
_LOADINGS = ((155,), (-54, 148), (-26, 36, 144), (116, -22, -26, 154))
_ONE = 1_000  # standard deviation, in a draw


class Lineup(NamedTuple):
    about: str
    bots: tuple[Style, ...]  # clockwise from the player
    rake: Rake = NO_RAKE  # at $4/$8


def _lineup(about: str, bots: str, rake: Rake = NO_RAKE) -> Lineup:
    return Lineup(about, tuple(map(parse_style, bots.split())), rake)


TABLES = {
    "default": _lineup(
        "Ten-handed, loose and mostly passive, with no rake.",
        "average station regular average rock lag station average regular",
    ),
    "card-room": _lineup(
        "Nine-handed, with about six to a flop and a rake of up to $5 a pot.",
        "station 90/10/30/70 average 94/10/20/85 station 92/10/35/60 88/10/15/80 85/10/65/66",
        Rake(1_000, 4, 1),
    ),
    "tough": _lineup(
        "Ten-handed, tight and aggressive. Nobody gives much away.",
        "regular lag rock regular lag regular rock lag regular",
    ),
    "wild": _lineup(
        "Ten-handed, with huge pots and huge swings.",
        "maniac station lag average maniac station lag maniac average",
    ),
    "six-max": _lineup(
        "Six seats: more blinds to pay, more hands to play.",
        "regular average lag station regular",
    ),
    "heads-up": _lineup("You against one regular, with no cap on raises.", "regular"),
    "sound-six-max": _lineup(
        "Five of our strongest bots, for when you have outgrown the other tables.", "sound " * 5
    ),
    "sound-heads-up": _lineup(
        "You against our strongest bot, which learned by playing itself.", "sound"
    ),
}
_TITLES = {
    "card-room": "Card room",
    "sound-six-max": "Sound six-max",
    "sound-heads-up": "Sound heads-up",
}


def title_of(name: str) -> str:
    return _TITLES.get(name, name.capitalize())


@lru_cache(maxsize=256)
def draw_strangers(line_up: tuple[Style, ...], seed: int) -> tuple[Style, ...]:
    """One for each seat, on that seat's brain. Of the line-up's sliders only one thing is kept:
    a game that is looser than people's stays that much looser.
    """
    looseness = sum(bot.profile.looseness for bot in line_up) // len(line_up)
    means = (max(looseness, _MEANS[0]), *_MEANS[1:])
    return tuple(
        replace(bot, profile=_profile(means, Stream(seed, "stranger", chair)))
        for chair, bot in enumerate(line_up, start=1)
    )


def _profile(means: tuple[int, ...], stream: Stream) -> Profile:
    # Twelve even draws add up to very nearly a normal one.
    draws = [sum(stream.below(_ONE + 1) for _ in range(12)) - 6 * _ONE for _ in means]
    offsets = ((sum(map(mul, row, draws)) + 5 * _ONE) // (10 * _ONE) for row in _LOADINGS)
    settings = (mean + offset for mean, offset in zip(means, offsets, strict=True))
    return Profile(*(min(max(setting, 0), 100) for setting in settings))
