"""A file's bytes as text, however it was saved."""

import re
from typing import Any

from charset_normalizer import from_bytes

from holdem.errors import BadHistory

NOT_TEXT = "This is not a text file, or it is not all in UTF-8, UTF-16 or Windows-1252."
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# A history is not prose. Judged on many short samples, odd names do not make it look like junk.
_SAMPLING: dict[str, Any] = {"steps": 32, "chunk_size": 16, "threshold": 10.0}
# The library gives one encoding for a whole file. These only refuse a part saved in another: UTF-16
# leaves a NUL after each letter, 8-bit text becomes ideographs, and UTF-8 leaves "Ã«" for "ë".
_GARBLED = r"\0(?:[^\0]\0){7}|[^\0-\x7f]{200}"
_TRAILING = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_GARBLED_IN = {"cp1252": f"{_GARBLED}|[Â-ß]{_TRAILING}|[à-ô]{_TRAILING}{{2}}"}


def decode(data: bytes) -> tuple[str, set[int]]:
    """The text with every line end made \\n, and the numbers of any garbled lines."""
    # A crash can pad a file with NULs or cut it in mid-character, and old editors end with Ctrl-Z.
    data = data.replace(bytes(4), b"").rstrip(bytes([0, 0x1A, *range(0x80, 0x100)]))
    data += b"\0" if len(data) % 2 and b"\0" in data else b""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, **_SAMPLING)
    if (found := matches.best()) is None:
        raise BadHistory(NOT_TEXT)
    text = re.sub(r"\r+\n?", "\n", str(found))
    signs = re.compile(_GARBLED_IN.get(found.encoding, _GARBLED))
    lines = text.split("\n") if signs.search(text) else []
    # Joined files have a byte-order mark in the middle.
    text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\0", "")
    if not text.strip():
        raise BadHistory("The file is empty.")
    return text, {number for number, line in enumerate(lines, start=1) if signs.search(line)}


def one_line(name: str) -> str:
    """A name with nothing in it that could break a line, a terminal or a database."""
    return "".join(char if char.isprintable() else " " for char in name[:100]).strip()
