"""What a format of hand history provides, and what passes through it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from holdem.histories.record import Record


class HandText(NamedTuple):
    """One hand, not yet read. An import in progress stores these, so add fields only at the end."""

    format: str
    text: str
    where: str
    name: str = ""  # its id, unless it gives one
    line: int = 1


class Format(NamedTuple):
    name: str  # in addresses and stored imports
    title: str
    recognises: Callable[[str], bool]
    split: Callable[[str, str, int], Iterator[HandText]]  # given text, its file and its first line
    parse: Callable[[HandText], Record]
    write: Callable[[Record, int], str] | None = None  # given the hand's place in its file
    suffix: str = ""  # of a file of many hands, by which `simulate --export` knows the format
    needs_result: bool = False  # then a hand that stops early cannot be written
    marks_its_player: bool = False  # then a hand with no hero is one that they were not dealt into
    # If a hand need not start a line: a chunk's whole hands, and the text for the next chunk.
    hold_back: Callable[[str], tuple[str, str]] | None = None
