"""Recorded hands. Each one that is read is replayed through the rules engine."""

from collections.abc import Iterator

from holdem.errors import BadHistory
from holdem.histories import phh
from holdem.histories.record import Record, Skipped
from holdem.histories.text import decode

__all__ = ["Record", "Skipped", "read"]


def read(data: bytes, source: str) -> Iterator[Record | Skipped]:
    """Every hand in a file, or the reason that it cannot be used. `source` names the file."""
    try:
        yield from phh.read(decode(data), source)
    except BadHistory as error:
        yield Skipped(source, str(error))
