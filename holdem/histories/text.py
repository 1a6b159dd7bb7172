"""A file's bytes as text, however it was saved."""

import codecs
import re

from holdem.errors import BadHistory

_NOT_UTF_8 = re.compile("[\udc80-\udcff]+")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, found from the content, with every line end made \\n."""
    start = data[:200]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif start.count(0) > len(start) / 4:  # UTF-16 with no mark: half of ASCII's bytes are zero
        little_endian = start[1::2].count(0) > start[::2].count(0)
        text = data.decode("utf-16-le" if little_endian else "utf-16-be", "replace")
    else:
        # Byte by byte, so that one cut character, or files joined, cost nothing else.
        text = _NOT_UTF_8.sub(_as_windows_1252, data.decode("utf-8", "surrogateescape"))
    # Joined files have a byte-order mark in the middle, and old editors end with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\0", "")
    text = re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    if not text.strip():
        raise BadHistory("The file is empty.")
    return text


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def one_line(name: str) -> str:
    """A name with nothing in it that could break a line, a terminal or a database."""
    return "".join(char if char.isprintable() else " " for char in name[:100]).strip()
