"""A file's bytes as text, however it was saved."""

import re
from typing import Any

from charset_normalizer import from_bytes

from holdem.errors import BadHistory

_HOW: dict[str, Any] = {
    "cp_isolation": ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"],
    "preemptive_behaviour": False,  # or a line of chat could name the encoding
    # A history is not prose. Judged on many short samples, odd names do not make it look like junk.
    **{"steps": 32, "chunk_size": 16, "threshold": 10.0},
}
# A file is read in one encoding. In a part that was saved in another, UTF-16 leaves a NUL after
# each letter, 8-bit text turns into a run of ideographs, and UTF-8 leaves "Ã«" for "ë".
_GARBLED = r"\0(?:[^\0]\0){7}|[\u0900-\uffff]{200}"
_TRAILING = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_GARBLED_IN = {"cp1252": f"{_GARBLED}|[Â-ß]{_TRAILING}|[à-ô]{_TRAILING}{{2}}"}


def decode(data: bytes) -> tuple[str, set[int]]:
    """The text with every line end made \\n, and the numbers of any garbled lines."""
    found = from_bytes(data.replace(b"\0" * 4, b""), **_HOW).best()  # a crash pads a file with NULs
    if found is None:
        raise BadHistory("This is not a text file, or it mixes encodings.")
    text = re.sub(r"\r+\n?", "\n", str(found))
    signs = re.compile(_GARBLED_IN.get(found.encoding, _GARBLED))
    lines = text.split("\n") if signs.search(text) else []
    # Joined files have a byte-order mark in the middle, and old editors end with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\xa0", " ").replace("\0", "").rstrip("\x1a")
    if not text.strip():
        raise BadHistory("The file is empty.")
    return text, {number for number, line in enumerate(lines, start=1) if signs.search(line)}


def one_line(name: str) -> str:
    """A name with nothing in it that could break a line, a terminal or a database."""
    return "".join(char if char.isprintable() else " " for char in name[:100]).strip()
