"""Recorded hands. Each one that is read is replayed through the rules engine."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from holdem.errors import BadHistory, PokerError
from holdem.histories.format import Format, HandText
from holdem.histories.formats import FORMATS
from holdem.histories.record import Record, are_positions
from holdem.histories.skipped import Skipped
from holdem.histories.splitting import split, split_file

__all__ = [
    "HandText",
    "Record",
    "Skipped",
    "parse",
    "read",
    "read_file",
    "split",
    "split_file",
    "unexpected",
    "writable",
    "write",
]


def read(data: bytes, source: str) -> Iterator[Record | Skipped]:
    """Every hand in a file, or the reason that it cannot be used. `source` names the file."""
    try:
        yield from map(parse, split(data, source))
    except BadHistory as error:
        yield Skipped(source, str(error))


def read_file(path: Path) -> Iterator[Record | Skipped]:
    """The same for a file on disk, an archive or a folder."""
    return (each if isinstance(each, Skipped) else parse(each) for each in split_file(path))


def parse(hand: HandText) -> Record | Skipped:
    try:
        record = FORMATS[hand.format].parse(hand)
        is_anonymous = record.is_anonymous or are_positions(record.names, record.hero)
        return replace(record, where=hand.where, is_anonymous=is_anonymous)
    except PokerError as error:
        return Skipped(hand.where, str(error))
    except Exception as error:
        return unexpected(hand.where, error)


def unexpected(where: str, error: Exception) -> Skipped:
    """A fault of ours with one hand must cost no other."""
    logging.getLogger(__name__).error("A hand was skipped.", exc_info=error)
    return Skipped(where, f"A fault in this program stopped this hand ({type(error).__name__}).")


def writable() -> dict[str, Format]:
    return {name: each for name, each in FORMATS.items() if each.write}


def write(record: Record, format: str, place: int) -> str:
    """One hand of a file of many, where `place` counts from 1."""
    writer = FORMATS[format].write
    assert writer
    return writer(record, place)
