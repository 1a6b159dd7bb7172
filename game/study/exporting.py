"""Stored hands as hand histories."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from game.models import PlayedHand
from game.training import MOST_HANDS
from holdem import histories
from holdem.histories import Record, packed
from holdem.histories.record import eastern

HANDS_A_FILE = 5_000  # which keeps a file small enough to import


def record_of(hand: PlayedHand) -> Record:
    if hand.record is not None:
        return packed.unpack(hand.record)
    session = hand.session
    record = hand.replay().record(session.table, "Hero").as_seen()
    # Trackers tell hands apart by their numbers, so each session has its own run of them.
    number = (10**9 + session.origin.int % 10**9) * 2 * MOST_HANDS + hand.number
    return replace(record, id=str(number), played=eastern(session.started))


def as_text(records: Iterable[Record], format: str) -> Iterator[str]:
    needs_result = histories.writable()[format].needs_result
    for place, record in enumerate(records, start=1):
        if record.net or not needs_result:
            yield histories.write(record, format, place)
