"""The ready-made tables. Each lists its bots clockwise from the player."""

from typing import NamedTuple

from bots.style import Style, parse_style


class Lineup(NamedTuple):
    about: str
    bots: tuple[Style, ...]


def _lineup(about: str, bots: str) -> Lineup:
    return Lineup(about, tuple(map(parse_style, bots.split())))


TABLES = {
    "default": _lineup(
        "Ten-handed, loose and mostly passive, like a low-limit card room.",
        "average station regular average rock lag station average regular",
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
}
