"""Long work is done by the requests of its own progress page, about a second at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import NamedTuple, TypeVar

from core.words import count

_Item = TypeVar("_Item")
STEP_SECONDS = 0.8


def for_a_step(items: Iterable[_Item]) -> Iterator[_Item]:
    """The first item, and as many more as there is time to deal with."""
    deadline = monotonic() + STEP_SECONDS
    for item in items:
        yield item
        if monotonic() >= deadline:
            return


class Pace(NamedTuple):
    """How much of one kind of work has been done, and in how long. A page's address carries it."""

    done: int = 0
    milliseconds: int = 0

    @classmethod
    def read(cls, text: str) -> "Pace":
        found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,12})", text)
        return cls(*map(int, found.groups())) if found else cls()

    def __str__(self) -> str:
        return f"{self.done}-{self.milliseconds}"

    def after(self, step: Callable[[], int]) -> "Pace":
        """Take a step, which says how much it did."""
        started, done = monotonic(), step()
        return Pace(self.done + done, self.milliseconds + round(1000 * (monotonic() - started)))

    def seconds_for(self, items: int) -> float | None:
        return items * self.milliseconds / 1000 / self.done if self.done else None if items else 0


def time_left(*seconds: float | None) -> str:
    """Empty until every part has been timed."""
    if None in seconds:
        return ""
    minutes = round(sum(filter(None, seconds)) / 60)
    if minutes > 90:
        return f"about {minutes / 60:.1f} hours left"
    return f"about {count(minutes, 'minute')} left" if minutes else "under a minute left"
