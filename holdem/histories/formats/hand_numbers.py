"""The numbers in our PokerStars text. A tracker takes two hands with one number for one hand."""

import re
from hashlib import sha256

from holdem.histories.record import Record

_SHORT = re.compile(r"0|[1-9][0-9]{0,6}")
_LENGTHENED = re.compile(r"8[0-9]{10}([0-9]{7})")  # 18 digits, which fit a tracker's 64 bits


def unique_number(record: Record) -> str:
    """A hand that is numbered from 1 gets a hash of itself in front of its number."""
    record = record.numbered()
    if not _SHORT.fullmatch(record.id):
        return record.id
    hole = () if record.hero is None else record.hand.holes[record.hero]
    digest = sha256(record.fingerprint.encode() + bytes(hole)).hexdigest()
    return f"8{int(digest, 16) % 10**10:010}{int(record.id):07}"


def own_id(number: str) -> str:
    """The reverse, so that the hand is known again whichever format or release exported it."""
    lengthened = _LENGTHENED.fullmatch(number)
    return str(int(lengthened[1])) if lengthened else number
