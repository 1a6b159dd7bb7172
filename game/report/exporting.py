"""Stored hands as hand histories."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.http import StreamingHttpResponse

from core.responses import attachment
from game.models import PlayedHand, Session, Visitor
from holdem import histories
from holdem.histories import Record, packed, writable
from holdem.histories.times import eastern

HANDS_A_FILE = 5_000
_RUN = 10_000  # numbers for one session. Exports are known again by it, so it never changes.


def record_of(hand: PlayedHand) -> Record:
    if hand.record is not None:
        return packed.unpack(hand.record)
    session = hand.session
    record = hand.replay().record(session.table, "Hero").as_seen()
    number = _run_of(session) * _RUN + hand.number
    return replace(record, id=str(number), played=eastern(session.started))


def played_here(visitor: Visitor, ids: Iterable[str]) -> dict[str, PlayedHand]:
    """By fingerprint, the visitor's own training hands that are exported with those ids."""
    runs: defaultdict[int, list[int]] = defaultdict(list)
    for each in ids:
        if re.fullmatch("[0-9]{14}", each):
            run, number = divmod(int(each), _RUN)
            runs[run].append(number)
    sessions = visitor.sessions.at_tables().only("origin") if runs else ()
    ours = (session for session in sessions if _run_of(session) in runs)
    finished = (
        each.hands.filter(number__in=runs[_run_of(each)], net__isnull=False) for each in ours
    )
    return {record_of(hand).fingerprint: hand for hands in finished for hand in hands}


def _run_of(session: Session) -> int:
    """Trackers tell hands apart by their numbers, so each session has its own run of them."""
    return 10**9 + session.origin.int % 10**9


def as_text(records: Iterable[Record], format: str) -> Iterator[str]:
    needs_result = histories.writable()[format].needs_result
    for place, record in enumerate(records, start=1):
        if record.net or not needs_result:
            yield histories.write(record, format, place)


def history_file(hands: Iterable[str], stem: str, format: str) -> StreamingHttpResponse:
    return attachment(hands, stem + writable()[format].suffix, "text/plain; charset=utf-8")
