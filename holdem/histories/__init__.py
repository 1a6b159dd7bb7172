"""Recorded hands. Each one that is read is replayed through the rules engine."""

import gzip
import logging
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from holdem.errors import BadHistory, PokerError
from holdem.histories.format import Format, HandText, OtherSite, Skipped
from holdem.histories.formats import FORMATS
from holdem.histories.record import Record, are_positions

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
BYTES_AT_ONCE = 1 << 20  # bytes of a file that are decoded at once
_OPEN: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
_NOT_TEXT = "This is not a text file, or it is not all in UTF-8, UTF-16 or Windows-1252."
_DECODING: dict[str, Any] = {
    "cp_isolation": ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"],
    "preemptive_behaviour": False,
    # A history is not prose. Judged on many short samples, odd names do not make it look like junk.
    "steps": 32,
    "chunk_size": 16,
    "threshold": 10.0,
}


def read(data: bytes, source: str) -> Iterator[Record | Skipped]:
    """Every hand in a file, or the reason that it cannot be used. `source` names the file."""
    try:
        yield from map(parse, split(data, source))
    except BadHistory as error:
        yield Skipped(source, str(error))


def read_file(path: Path) -> Iterator[Record | Skipped]:
    """The same for a file on disk, which may be compressed as `.xz` or `.gz`."""
    return (each if isinstance(each, Skipped) else parse(each) for each in split_file(path))


def split_file(path: Path) -> Iterator[HandText | Skipped]:
    """A file of any size cut into hands, a chunk at a time."""
    try:
        with _OPEN.get(path.suffix.lower(), open)(path, "rb") as file:
            yield from _split_chunks(_chunks(file), str(path))
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        yield Skipped(str(path), f"It is damaged, cut short, or not really a {path.suffix} file.")
    except OSError as error:
        yield Skipped(str(path), f"{error.strerror}.")
    except BadHistory as error:
        yield Skipped(str(path), str(error))


def _chunks(file: BufferedReader) -> Iterator[tuple[bytes, bool]]:
    """Each ends with a whole line, and says whether it is the last."""
    chunk = b""
    while more := file.read(BYTES_AT_ONCE) + file.readline():
        if len(more) % 2 and file.peek(1)[:1] == b"\0":  # the rest of a line end in UTF-16
            more += file.read(1)
        if chunk and len(more.strip(b"\0")) >= BYTES_AT_ONCE // 2:  # enough to tell an encoding by
            yield chunk, False
            chunk = b""
        chunk += more
    yield chunk, True


def split(data: bytes, source: str) -> Iterator[HandText]:
    """A file cut into hands, which are parsed apart so that damage to one costs no other."""
    text = _decoded(data)
    return _format_of(text).split(text, source, 1)


def _split_chunks(chunks: Iterator[tuple[bytes, bool]], source: str) -> Iterator[HandText]:
    """A chunk's last hand may go on in the next chunk, so it is held back and split again."""
    format, held, first_line = None, "", 1
    for data, is_last in chunks:
        text = held + _decoded(data)
        format = format or _format_of(text)
        hands = list(format.split(text, source, first_line))
        cut = hands.pop().line if hands and not is_last else first_line
        yield from hands
        held, first_line = text.split("\n", cut - first_line)[-1], cut


def _decoded(data: bytes) -> str:
    """The text, with every line end made \\n."""
    if (found := from_bytes(data, **_DECODING).best()) is None:
        raise BadHistory(_NOT_TEXT)
    # Joined files have a byte-order mark in the middle, and PostgreSQL cannot store a NUL. Dropping
    # NULs would let damaged UTF-16 pass for 8-bit text, with its names misread.
    text = re.sub("[\0\xa0]", " ", str(found).replace("\ufeff", ""))
    return re.sub(r"\r+\n?", "\n", text)


def _format_of(text: str) -> Format:
    if format := next((each for each in FORMATS.values() if each.recognises(text)), None):
        return format
    if not text.strip():
        raise BadHistory("The file is empty.")
    start = "".join(text[:200].split())  # real text has some white space, and no control codes
    if len(start) == 200 or not start.isprintable():
        raise BadHistory(_NOT_TEXT)
    raise BadHistory(
        f"This is neither {_titles('nor')}: no hand's first lines were found in it. "
        "If an editor shows hands in it, save it as UTF-8."
    )


def _titles(word: str) -> str:
    *others, last = (each.title for each in reversed(FORMATS.values()))
    return f"{', '.join(others)} {word} {last}"


def parse(hand: HandText) -> Record | Skipped:
    try:
        record = FORMATS[hand.format].parse(hand)
        is_anonymous = record.is_anonymous or are_positions(record.names, record.hero)
        return replace(record, where=hand.where, is_anonymous=is_anonymous)
    except OtherSite as error:
        return Skipped(hand.where, f"{error} Only {_titles('and')} can be read.")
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
