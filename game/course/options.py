"""The three options of a question whose answer is a number."""

from collections.abc import Sequence
from typing import TypeVar

from holdem.streams import Stream

_Step = TypeVar("_Step")


def three_around(ladder: Sequence[_Step], right: int, dice: Stream) -> tuple[list[_Step], int]:
    """Three neighbors on the ladder, and the place among them of the right one."""
    starts = [start for start in range(right - 2, right + 1) if 0 <= start <= len(ladder) - 3]
    start = starts[dice.below(len(starts))]
    return list(ladder[start : start + 3]), right - start


def nearest(ladder: Sequence[float], value: float) -> int:
    return min(range(len(ladder)), key=lambda place: abs(ladder[place] - value))
