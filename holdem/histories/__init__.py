"""Recorded hands. Each one that is read is replayed through the rules engine."""

from collections.abc import Iterator
from dataclasses import replace

from holdem.errors import BadHistory, PokerError
from holdem.histories import phh, phh_writer, stars, stars_writer
from holdem.histories.record import Entry, Record, Skipped
from holdem.histories.text import decode

__all__ = ["SUFFIXES", "Entry", "Record", "Skipped", "entries", "parse", "read", "write"]

SUFFIXES = {"phh": ".phhs", "pokerstars": ".txt"}  # of a file of many hands, by format


def read(data: bytes, source: str) -> Iterator[Record | Skipped]:
    """Every hand in a file, or the reason that it cannot be used. `source` names the file."""
    try:
        yield from map(parse, entries(data, source))
    except BadHistory as error:
        yield Skipped(source, str(error))


def entries(data: bytes, source: str) -> Iterator[Entry]:
    """A file cut into hands, which are parsed apart so that damage to one costs no other."""
    text = decode(data)
    if phh.recognises(text):
        return phh.entries(text, source)
    if stars.recognises(text):
        return stars.entries(text, source)
    if not text[:200].replace("\n", "").replace("\t", "").isprintable():
        raise BadHistory("This is not a text file.")
    raise BadHistory(
        "This is neither PokerStars text nor PHH: no hand's first lines were found in it."
    )


def parse(entry: Entry) -> Record | Skipped:
    try:
        record = phh.parse(entry) if entry.format == "phh" else stars.parse(entry)
        return replace(record, where=entry.where)
    except PokerError as error:
        return Skipped(entry.where, str(error))


def write(record: Record, format: str, place: int) -> str:
    """One hand of a file of many, where `place` counts from 1."""
    return phh_writer.write(record, place) if format == "phh" else stars_writer.write(record)
