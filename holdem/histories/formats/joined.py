"""Files that were joined, in which other formats lie before or after hands in XML or JSON."""

import re
from collections.abc import Iterator

from holdem.histories.format import HandText
from holdem.histories.formats import phh, rooms

_LOOKED_AT = 4_000  # characters


def comes_first(start: re.Pattern[str], text: str) -> bool:
    """Whether no hand in another format begins before it. A note in PHH may say anything."""
    before = text[: found.start()] if (found := start.search(text, 0, _LOOKED_AT)) else None
    return before is not None and not (phh.recognises(before) or rooms.recognises(before))


def apart(hand: HandText, end: int, source: str) -> Iterator[HandText]:
    """The hand, which stops at `end`, and then any in another format that follow it."""
    own, rest = hand.text[:end], hand.text[end:]
    yield hand._replace(text=own)
    if rooms.recognises(rest):
        yield from rooms.split(rest, source, hand.line + own.count("\n"))
