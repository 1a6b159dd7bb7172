"""Recorded hands. Each one that is read is replayed through the rules engine."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from holdem.errors import BadHistory, PokerError
from holdem.histories.format import Format, HandText, OtherSite, Skipped
from holdem.histories.formats import FORMATS
from holdem.histories.record import Record
from holdem.histories.text import NOT_TEXT, decode

__all__ = [
    "HandText",
    "Record",
    "Skipped",
    "parse",
    "read",
    "read_file",
    "split",
    "writable",
    "write",
]
_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {".xz": lzma.decompress, ".gz": gzip.decompress}
_MIXED = "The file mixes encodings here, so this hand is skipped, and others may be missing."


def read(data: bytes, source: str) -> Iterator[Record | Skipped]:
    """Every hand in a file, or the reason that it cannot be used. `source` names the file."""
    try:
        yield from map(parse, split(data, source))
    except BadHistory as error:
        yield Skipped(source, str(error))


def read_file(path: Path) -> Iterator[Record | Skipped]:
    """The same for a file on disk, which may be compressed as `.xz` or `.gz`."""
    try:
        data = _DECOMPRESS.get(path.suffix.lower(), bytes)(path.read_bytes())
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        yield Skipped(str(path), f"It is damaged, cut short, or not really a {path.suffix} file.")
    except OSError as error:
        yield Skipped(str(path), f"{error.strerror}.")
    else:
        yield from read(data, str(path))


def split(data: bytes, source: str) -> Iterator[HandText]:
    """A file cut into hands, which are parsed apart so that damage to one costs no other."""
    text, garbled = decode(data)
    if format := next((each for each in FORMATS.values() if each.recognises(text)), None):
        return _checked(format.split(text, source), garbled, source)
    start = "".join(text[:200].split())  # real text has some white space, and no control codes
    if garbled or len(start) == 200 or not start.isprintable():
        raise BadHistory(NOT_TEXT)
    raise BadHistory(f"This is neither {_titles('nor')}: no hand's first lines were found in it.")


def _checked(hands: Iterator[HandText], garbled: set[int], source: str) -> Iterator[HandText]:
    outside = set(garbled)
    for hand in hands:
        lines = range(hand.line, hand.line + hand.text.rstrip().count("\n") + 1)
        outside.difference_update(lines)
        yield hand._replace(is_garbled=not garbled.isdisjoint(lines))
    if outside:
        yield HandText("", "", f"{source}, line {min(outside)}", is_garbled=True)


def _titles(word: str) -> str:
    return f" {word} ".join(each.title for each in reversed(FORMATS.values()))


def parse(hand: HandText) -> Record | Skipped:
    if hand.is_garbled:
        return Skipped(hand.where, _MIXED)
    try:
        return replace(FORMATS[hand.format].parse(hand), where=hand.where)
    except OtherSite as error:
        return Skipped(hand.where, f"{error} Only {_titles('and')} can be read.")
    except PokerError as error:
        return Skipped(hand.where, str(error))


def writable() -> dict[str, Format]:
    return {name: each for name, each in FORMATS.items() if each.write}


def write(record: Record, format: str, place: int) -> str:
    """One hand of a file of many, where `place` counts from 1."""
    writer = FORMATS[format].write
    assert writer
    return writer(record, place)
