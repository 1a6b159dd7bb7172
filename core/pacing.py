"""Long work is done by the requests of its own progress page, about a second at a time."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

_Item = TypeVar("_Item")
STEP_SECONDS = 0.8


def for_a_step(items: Iterable[_Item]) -> Iterator[_Item]:
    """The first item, and as many more as there is time to deal with."""
    deadline = monotonic() + STEP_SECONDS
    for item in items:
        yield item
        if monotonic() >= deadline:
            return
