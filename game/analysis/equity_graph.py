"""A player's equity through a hand, against the ranges that the betting had left."""

from collections.abc import Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from coach.analysis import DEALS
from coach.coached_hand import CoachedHand
from coach.values.standard_spot import StandardSpot
from holdem.equity import Estimate
from holdem.equity.calculate import showing_in
from holdem.rules import Street

_AT_EACH_END = 12  # points. The middle of a raising war is left out.


class Point(NamedTuple):
    step: int
    street: Street
    equity: Estimate  # at the player's own turn, the one in the coach's panel


def _key(coached: CoachedHand) -> Hashable:
    record = coached.record
    facts = record.hand.betting.setup, record.hand.holes, record.suggested_rake
    return record.fingerprint, *facts, coached.seat, coached.styles


@cached(LRUCache(64), _key, Lock())  # Each step through a hand shows the same graph.
def equity_through(coached: CoachedHand) -> list[Point]:
    """At each of the player's turns, and as each street is dealt, for as long as they are in."""
    hand, seat, steps, street = coached.record.hand, coached.seat, [], Street.PREFLOP
    for step, betting in enumerate(hand.betting.history()):
        is_in = seat in betting.live and len(betting.live) > 1
        is_dealt = betting.street.board_size <= len(hand.board)
        if is_in and is_dealt and (betting.waiting[:1] == (seat,) or betting.street > street):
            steps.append(step)
        street = betting.street
    shown = steps[:_AT_EACH_END] + steps[_AT_EACH_END:][-_AT_EACH_END:]
    return [_point(coached, step) for step in shown]


def _point(coached: CoachedHand, step: int) -> Point:
    hand, reads = coached.states[step]
    deals = StandardSpot(hand.view(coached.seat), reads, DEALS, 0).deals
    return Point(step, hand.betting.street, showing_in(deals, 0).equity)
