"""The ready-made tables. Each lists its bots clockwise from the player."""

from typing import NamedTuple

from bots.style import Style, parse_style
from holdem.rules import NO_RAKE, Rake


class Lineup(NamedTuple):
    about: str
    bots: tuple[Style, ...]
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
}


def title_of(name: str) -> str:
    return "Card room" if name == "card-room" else name.capitalize()
