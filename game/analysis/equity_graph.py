"""A player's equity through a hand, against the ranges that the betting had left."""

from functools import lru_cache
from typing import NamedTuple

from coach.analysis import DEALS
from coach.values.standard_spot import StandardSpot
from game.analysis.study import Study
from holdem.equity import Estimate
from holdem.equity.calculate import showing_in
from holdem.rules import Seat, Street

_MOST_POINTS = 24  # The middle of a raising war is left out.


class Point(NamedTuple):
    step: int
    street: Street
    equity: Estimate  # at the player's own turn, the one in the coach's panel


@lru_cache(maxsize=32)  # Each step through a hand shows the same graph.
def equity_through(played: Study, seat: Seat) -> list[Point]:
    """At each of the player's turns, and as each street is dealt, for as long as they are in."""
    steps, street = [], Street.PREFLOP
    for step, betting in enumerate(played.line.history()):
        is_in = seat in betting.live and len(betting.live) > 1
        is_dealt = betting.street.board_size <= len(played.cards)
        if is_in and is_dealt and (betting.waiting[:1] == (seat,) or betting.street > street):
            steps.append(step)
        street = betting.street
    half = _MOST_POINTS // 2
    return [_point(played, seat, step) for step in steps[:half] + steps[half:][-half:]]


def _point(played: Study, seat: Seat, step: int) -> Point:
    spot = played.going_to(step, on_branch=False).spot
    view = spot.view(seat, spot.holes[seat])
    deals = StandardSpot(view, spot.reads, DEALS, 0).deals
    return Point(step, spot.betting.street, showing_in(deals, 0).equity)
