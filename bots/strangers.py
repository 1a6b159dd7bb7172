"""Bots whose sliders are drawn from a seed, spread as real players' are.

Stored sessions replay from this, so it is all whole numbers, and none of them ever changes.
docs/bots.md says which players they were measured on.
"""

from dataclasses import replace
from functools import lru_cache
from operator import mul

from bots.profile import Profile
from bots.style import Style
from holdem.streams import Stream

_MEANS = (61, 30, 41, 51)
# The Cholesky factor of the sliders' covariance, in tenths of a point.
_LOADINGS = ((155,), (-54, 148), (-26, 36, 144), (116, -22, -26, 154))
_ONE = 1_000  # standard deviation, in a draw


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
