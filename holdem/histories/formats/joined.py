"""Files that were joined, in which rooms' text lies before or after hands in XML or JSON."""

import re
from collections.abc import Iterator

from holdem.histories.format import HandText
from holdem.histories.formats import phh, rooms

_LOOKED_AT = 4_000  # characters


def comes_first(start: re.Pattern[str], text: str) -> bool:
    """Whether no hand in another format begins before it. A note in PHH may say anything."""
    before = text[: found.start()] if (found := start.search(text, 0, _LOOKED_AT)) else None
    return before is not None and not (phh.recognises(before) or rooms.recognises(before))


def apart(hand: HandText, source: str) -> Iterator[HandText]:
    """The hand, and then any in a room's text that follow it."""
    if not (other := rooms.SURE_START.search(hand.text)):
        yield hand
        return
    own, rest = hand.text[: other.start()], hand.text[other.start() :]
    yield hand._replace(text=own)
    yield from rooms.split(rest, source, hand.line + own.count("\n"))
