"""Cutting files of any size into hands, a chunk of text at a time."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from holdem.errors import BadHistory
from holdem.histories.archives import Allowance, files_in, is_clutter
from holdem.histories.format import Format, HandText
from holdem.histories.formats import FORMATS, rooms
from holdem.histories.skipped import Skipped

BYTES_AT_ONCE = 1 << 20  # of a file, which are decoded at once
MOST_MB_UNPACKED = 2_000  # of one archive on disk
_LONGEST_HAND = 2 << 20  # characters
_NOT_TEXT = "This is not a text file, or it is not all in UTF-8, UTF-16 or Windows-1252."
_DECODING: dict[str, Any] = {
    "cp_isolation": ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"],
    "preemptive_behaviour": False,
    # A history is not prose. Judged on many short samples, odd names do not make it look like junk.
    "steps": 32,
    "chunk_size": 16,
    "threshold": 10.0,
}


def split(data: bytes, source: str) -> Iterator[HandText]:
    """A file cut into hands, which are parsed apart so that damage to one costs no other."""
    text = _decoded(data)
    return _format_of(text).split(text, source, 1)


def split_file(path: Path) -> Iterator[HandText | Skipped]:
    """The hands in a file, an archive or a whole folder."""
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                for name, contents in files_in(file, str(path), Allowance(MOST_MB_UNPACKED)):
                    yield from split_open_file(contents, name)
            return
        inside = (each for each in sorted(path.rglob("*")) if not is_clutter(each.as_posix()))
        if not (files := [each for each in inside if each.is_file()]):
            raise BadHistory("The folder holds no files.")
        for each in files:
            yield from split_file(each)
    except OSError as error:
        yield Skipped(str(path), f"{error.strerror}.")
    except BadHistory as error:
        yield Skipped(str(path), str(error))


def split_open_file(file: IO[bytes], source: str) -> Iterator[HandText | Skipped]:
    """A chunk's last hand may go on in the next chunk, so it is held back and split again."""
    format, held, line, has_hands = None, "", 1, False
    try:
        for data, is_last in _chunks(file):
            text = held + _decoded(data)
            format = format or _format_of(text)
            if format.hold_back and not is_last:
                text, held = format.hold_back(text)
            hands = list(format.split(text, source, line))
            if format.hold_back:
                line += text.count("\n")
            elif not is_last:
                cut = hands.pop().line if hands else line
                held, line = text.split("\n", cut - line)[-1], cut
            yield from hands
            has_hands |= bool(hands)
            if len(held) > _LONGEST_HAND and not is_last:
                raise BadHistory(
                    f"No hand starts in the 2 MB after line {line:,} in the format that the file "
                    "began in, so the rest was left."
                )
        if not has_hands:
            raise BadHistory("The file holds no hands.")
    except BadHistory as error:
        yield Skipped(source, str(error))


def _chunks(file: IO[bytes]) -> Iterator[tuple[bytes, bool]]:
    """Each ends with a whole line, or else a whole character, and says whether it is the last."""
    chunk = carried = b""
    while more := carried + file.read(BYTES_AT_ONCE) + file.readline(BYTES_AT_ONCE):
        after = file.read(4)
        if len(more) % 2 and b"\0" in more[-2:] + after[:1]:  # half a character of UTF-16
            ends = 1
        else:
            ends = len(after) - len(after.lstrip(bytes(range(0x80, 0xC0))))  # the rest, in UTF-8
        more, carried = more + after[:ends], after[ends:]
        is_enough = len(more.strip(b"\0")) >= BYTES_AT_ONCE // 2  # to tell an encoding by
        if chunk and (is_enough or len(chunk) > 4 * BYTES_AT_ONCE):
            yield chunk, False
            chunk = b""
        chunk += more
    yield chunk, True


def _decoded(data: bytes) -> str:
    """The text, with every line end made \\n."""
    if (found := from_bytes(data, **_DECODING).best()) is None:
        raise BadHistory(_NOT_TEXT)
    # Joined files have a byte-order mark in the middle, and PostgreSQL cannot store a NUL. Dropping
    # NULs would let damaged UTF-16 pass for 8-bit text, with its names misread.
    text = str(found).replace("\ufeff", "").replace("\0", " ").replace("\xa0", " ")
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def _format_of(text: str) -> Format:
    if format := next((each for each in FORMATS.values() if each.recognises(text)), None):
        return format
    if not text.strip():
        raise BadHistory("The file is empty.")
    start = "".join(text[:200].split())  # real text has some white space, and no control codes
    if len(start) == 200 or not start.isprintable():
        raise BadHistory(_NOT_TEXT)
    if re.match(r"\s*[\w ]{1,30} Tournament (?:#|Summary)", text[:200]):
        raise BadHistory("This is the summary of a tournament, and holds no hands.")
    rooms.refuse_other_language(text[:5_000])
    *others, last = (each.title for each in reversed(FORMATS.values()))
    raise BadHistory(
        f"This is neither {', '.join(others)} nor {last}: no hand's first lines were found in it. "
        "If an editor shows hands in it, save it as UTF-8."
    )
