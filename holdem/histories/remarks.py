"""What a player has put on a hand: a star, tags and a note."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from holdem.errors import BadHistory, quoted

LONGEST_TAG, MOST_TAGS, LONGEST_NOTE = 30, 20, 2_000
_CONTROL_CODES = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Remarks(NamedTuple):
    is_starred: bool = False
    tags: tuple[str, ...] = ()  # in order
    note: str = ""

    def joined(self, other: "Remarks") -> "Remarks":
        """All that is in either, which may be past the limits on what is typed."""
        shorter, longer = sorted([self.note, other.note], key=len)
        note = longer if shorter in longer else f"{self.note}\n\n{other.note}"
        tags = tuple(sorted({*self.tags, *other.tags}))
        return Remarks(self.is_starred or other.is_starred, tags, note)


NO_REMARKS = Remarks()


def tag_of(typed: str) -> str:
    """`#Bad  Call` is `bad call`."""
    text = unicodedata.normalize("NFC", _CONTROL_CODES.sub(" ", typed))
    return " ".join(text.lower().split()).lstrip("# ")


def tags_in(typed: Iterable[str]) -> tuple[str, ...]:
    """Each text may hold several, with commas between them or a # before each."""
    parts = (part for text in typed for part in re.split(r"[,;\n]|\s#", text))
    tags = sorted(set(filter(None, map(tag_of, parts))))
    if long := next((tag for tag in tags if len(tag) > LONGEST_TAG), None):
        raise BadHistory(
            f"The tag {quoted(long)} is past the limit of {LONGEST_TAG} characters. "
            "Put commas between tags."
        )
    return tuple(tags)


def note_in(typed: str) -> str:
    return _CONTROL_CODES.sub(" ", re.sub(r"\r\n?", "\n", typed)).strip()
