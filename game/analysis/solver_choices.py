"""The fields of the board's address that say what to solve. docs/formats.md lists them."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote

import numpy as np

from game.analysis.reading import Reading
from game.analysis.study import Study
from game.analysis.table_text import seat_keys
from holdem.arrays import Ints
from holdem.cards import Cards
from holdem.errors import BadRange, BadSetup, quoted
from holdem.holdings import COUNT, Range, avoiding
from holdem.notation import fitted_text, parse_range
from holdem.rules import Seat

SOLVE = "solve"  # the view
_PACKED = "z."  # which starts no range
_LONGEST_AS_TYPED = 1_300  # about the most that a packed range takes
# What a packed range's bytes stand for: weights of two significant figures, down to 0.001.
_LEVELS = np.array([*range(100), *range(100, 1001, 10)]) / 1000


@dataclass(frozen=True)
class SolverChoices:
    """The edited ranges are those at the step `root`. A step before it is solved without them."""

    is_shown: bool
    root: int
    locked: Seat | None
    edits: dict[Seat, str]  # as the address has them
    keys: list[str]  # by seat

    @classmethod
    def read(cls, reading: Reading, study: Study) -> Self:
        keys, edits = seat_keys(study.table.setup), {}
        for seat, key in enumerate(keys):
            if text := reading.value(range_key(key), _checked, ""):
                edits[seat] = text

        def seat_of(text: str) -> Seat | None:
            if text and text.lower() not in keys:
                raise BadSetup(f"There is no seat {quoted(text)} to lock. Try {', '.join(keys)}.")
            return keys.index(text.lower()) if text else None

        root = reading.number("root", "The step to solve from", 0, 10**6, study.step)
        root = root if edits else min(root, study.step)
        is_shown = reading.text("view") == SOLVE
        return cls(is_shown, root, reading.value("lock", seat_of, None), edits, keys)

    def fields(self) -> dict[str, str]:
        """Edited ranges and a lock are kept while another view is shown."""
        fields = {range_key(self.keys[seat]): text for seat, text in self.edits.items()}
        if self.is_shown or self.edits:
            fields["root"] = str(self.root)
        if self.locked is not None:
            fields["lock"] = self.keys[self.locked]
        return fields

    def without_edits(self) -> dict[str, str]:
        """Fields that take them out of an address."""
        return {range_key(self.keys[seat]): "" for seat in self.edits}


def range_key(seat_key: str) -> str:
    return f"{seat_key}_range"


def _checked(text: str) -> str:
    if text:
        range_in(text)
    return text


def _levels_of(weights: Range) -> Ints:
    scaled = weights / (weights.max() or 1)
    return np.searchsorted((_LEVELS[1:] + _LEVELS[:-1]) / 2, scaled)


def for_an_address(text: str, board: Cards) -> str:
    """A range as it was typed if that is short, and otherwise as a byte for each holding."""
    weights, text = parse_range(text) * avoiding(board), " ".join(text.split())
    if not weights.any():
        raise BadRange("Every hand in it needs a card that is on the board.")
    if len(quote(text, safe="")) <= _LONGEST_AS_TYPED:
        return text
    packed = zlib.compress(_levels_of(weights).astype(np.uint8).tobytes(), 9)
    return _PACKED + urlsafe_b64encode(packed).decode().rstrip("=")


def range_in(text: str) -> Range:
    """What `for_an_address` wrote."""
    if not text.startswith(_PACKED):
        return parse_range(text)
    try:
        packed = urlsafe_b64decode(text.removeprefix(_PACKED) + "==")
        levels = (unpacker := zlib.decompressobj()).decompress(packed, COUNT + 1)
        if unpacker.eof:
            weights: Range = _LEVELS[np.frombuffer(levels, np.uint8).reshape(COUNT)]
            return weights
    except (ValueError, IndexError, zlib.error):
        pass
    raise BadRange("A range in this address was cut short or changed, so it is left out.")


def to_edit(held: str | Range, board: Cards) -> str:
    """The text of an edited range, or of one that the line left, which packing would not change."""
    if isinstance(held, str) and not held.startswith(_PACKED):
        return held
    weights = (range_in(held) if isinstance(held, str) else held) * avoiding(board)
    return fitted_text(_LEVELS[_levels_of(weights)], board) if weights.any() else ""
