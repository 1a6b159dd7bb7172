"""Whose hand each imported one is."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import filterfalse

from coach.grading.hands import coached_hand
from coach.grading.review import heroes_of
from holdem.errors import BadHistory, quoted
from holdem.histories import Record
from holdem.histories.record import is_position
from holdem.rules import Seat


def most_seen(records: Iterable[Record]) -> str:
    """Whom these hands name as their player most often, else whose cards they give most often.

    A position, such as Bovada gives in place of a name, is nobody's name in any other file.
    """
    named, seen = Counter[str](), Counter[str]()
    for record in records:
        names = [record.names[seat] for seat in sorted(heroes_of(record))]
        if record.hero is None:
            seen.update(names)
        else:
            named.update(filterfalse(is_position, names))
    counts = named or seen
    return max(counts, key=lambda name: (not is_position(name), counts[name]), default="")


def with_player(record: Record, typed: str, usual: str) -> Record:
    """The record's own player comes first, then the name that was typed, then the usual player."""
    if record.hero is None and not typed:
        seat = _guess(record, usual)
    else:
        name = typed if record.hero is None else record.names[record.hero]
        if not (seats := heroes_of(record, name)):
            raise BadHistory(
                f"The cards of {quoted(name)} are not shown, so there is nothing to grade."
            )
        (seat,) = seats
    coached_hand(record, seat)  # which refuses a bot that this install lacks
    return replace(record.numbered(), hero=seat)


def _guess(record: Record, usual: str) -> Seat:
    if not (seats := sorted(heroes_of(record))):
        raise BadHistory("Nobody's cards are shown, so there is nothing to grade.")
    turns = Counter(action.seat for action in record.hand.betting.log)
    seat = max(seats, key=lambda seat: (record.names[seat] == usual, turns[seat]))
    if record.names[seat] != usual and not record.is_anonymous:
        why = "their cards are not shown" if usual in record.names else "they are not in this hand"
        raise BadHistory(f"The coach follows {quoted(usual)}, and {why}.")
    return seat
