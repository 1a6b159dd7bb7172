"""Reading the fields of the board's address, so that a fault is named and the rest is kept."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from holdem.errors import BadSetup, PokerError, quoted

_Value = TypeVar("_Value")


@dataclass
class Reading:
    """A form sends what the board had, and then what was typed. So a key may have two values."""

    fields: Mapping[str, Sequence[str]]
    problems: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # what was typed, by key

    def text(self, key: str) -> str:
        return self.fields[key][-1].strip() if self.fields.get(key) else ""

    def value(self, key: str, read: Callable[[str], _Value], default: _Value) -> _Value:
        """What was typed if that can be read, or else what the board had."""
        for text in reversed(self._had_and_typed(key)):
            try:
                return read(text.strip())
            except PokerError as error:
                self.refused.setdefault(key, text)
                self.say(str(error))
        return default

    def number(self, key: str, what: str, least: int, most: int, default: _Value) -> int | _Value:
        def read(text: str) -> int | _Value:
            if text.isdecimal() and len(text) < 10 and least <= int(text) <= most:
                return int(text)
            raise BadSetup(
                f"{what} is a whole number from {least} to {most:,}, not {quoted(text)}."
            )

        fallback: int | _Value = default
        return self.value(key, read, fallback)

    def say(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def was_typed(self, key: str) -> bool:
        return len(self._had_and_typed(key)) == 2

    def as_it_was(self) -> "Reading":
        """Without what was typed."""
        return Reading({key: self._had_and_typed(key)[:1] for key in self.fields})

    def without(self, key: str) -> "Reading":
        return Reading({other: texts for other, texts in self.fields.items() if other != key})

    def _had_and_typed(self, key: str) -> Sequence[str]:
        return self.fields.get(key, ())[-2:]
