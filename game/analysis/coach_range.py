"""Filling in the coach's range a step at a time, with nothing stored.

The advice so far travels in the page's address, signed for its spot, so any worker can go on.
"""

from contextlib import suppress
from hashlib import blake2b
from math import ceil
from threading import Lock
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache
from django.core import signing

from coach.analysis import VERSION
from core.pacing import for_a_step
from game.analysis.ranges import NO_ADVICE, more_advice, to_ask
from game.analysis.spots import StudySpot
from game.analysis.table_text import table_fields

_recent: LRUCache[str, str] = LRUCache(256)  # so that stepping back to a spot finds its range
_RECENT_LOCK = Lock()


class CoachRange(NamedTuple):
    letters: str  # by holding, as in game.analysis.ranges
    token: str
    done: int
    total: int
    seconds_left: int | None  # known after a step of work


def coach_range(spot: StudySpot, token: str, goes_on: bool) -> CoachRange:
    facts = table_fields(spot.table), tuple(spot.betting.log), spot.board, spot.really_played
    key = blake2b(repr((VERSION, facts)).encode(), digest_size=16).hexdigest()
    signer = signing.Signer(salt=f"holdem-retriever.range.{key}")
    with _RECENT_LOCK:
        known = [_recent.get(key, NO_ADVICE)]
    with suppress(signing.BadSignature):  # as from another install, whose coach may differ
        known.append(signer.unsign_object(token))
    left, letters = min((len(to_ask(spot, each)), each) for each in known)
    seconds_left = None
    if goes_on and left:
        started, filled = monotonic(), list(for_a_step(more_advice(spot, letters)))
        left, letters = left - len(filled), filled[-1]
        seconds_left = ceil((monotonic() - started) / len(filled) * left)
        with _RECENT_LOCK:
            _recent[key] = letters
    total, token = len(to_ask(spot, NO_ADVICE)), signer.sign_object(letters, compress=True)
    return CoachRange(letters, token, total - left, total, seconds_left)
