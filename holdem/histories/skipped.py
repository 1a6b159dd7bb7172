"""Why hands were skipped, grouped so that a common reason cannot hide a rare one."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from holdem.errors import BadHistory

_EXAMPLES, _MOST_CAUSES = 5, 60  # the first for each cause
_OTHER_GAME = re.compile(r"This hand is .*, not fixed-limit Hold'em\.")
_PLACE = re.compile(r"^(?:Line|Action) \d+, “.*?”: ")
_PARTICULARS = re.compile(r"“.*?”|[-+−]?[$€£₹]?\d+(?:[.,]\d+)*|(?<=TOML is damaged or cut short).*")
_OTHER_GAMES, _OTHER_FAULTS = "other games", "other faults"


def other_game(name: str) -> BadHistory:
    """Skipped hands are grouped and ordered by this wording."""
    return BadHistory(f"This hand is {name}, not fixed-limit Hold'em.")


class Skipped(NamedTuple):
    where: str
    reason: str

    @property
    def is_other_game(self) -> bool:
        return bool(_OTHER_GAME.fullmatch(self.reason))

    @property
    def cause(self) -> str:
        """The reason, less the names, lines and amounts that differ from hand to hand."""
        if self.is_other_game:
            return self.reason
        return _PARTICULARS.sub("", _PLACE.sub("", self.reason))


class SkipGroup(NamedTuple):
    hands: int
    examples: list[Skipped]

    @property
    def is_other_game(self) -> bool:
        return self.examples[0].is_other_game

    @property
    def reason(self) -> str:
        """That of the first. The others may differ in their names and amounts."""
        return self.examples[0].reason


class Skips:
    """Any number of skipped hands in little room: a count of each cause, and its first few.

    `counts` may leave out a cause, whose examples are then all that is known of it.
    """

    def __init__(
        self, examples: Iterable[Iterable[str]] = (), counts: dict[str, int] | None = None
    ) -> None:
        self.counts = Counter(counts)
        self._examples: dict[str, list[Skipped]] = {}
        for each in map(Skipped._make, examples):
            self._examples.setdefault(self._key(each), []).append(each)

    def add(self, skipped: Skipped) -> None:
        key = self._key(skipped)
        examples = self._examples.setdefault(key, [])
        self.counts[key] = max(self.counts[key], len(examples)) + 1
        if len(examples) < _EXAMPLES:
            examples.append(skipped)

    def _key(self, skipped: Skipped) -> str:
        if (cause := skipped.cause) in self._examples or len(self._examples) < _MOST_CAUSES:
            return cause
        return _OTHER_GAMES if skipped.is_other_game else _OTHER_FAULTS

    @property
    def total(self) -> int:
        return sum(group.hands for group in self.groups)

    @property
    def examples(self) -> list[Skipped]:
        return [each for some in self._examples.values() for each in some]

    @property
    def groups(self) -> list[SkipGroup]:
        """Hands that may be fixed-limit Hold'em come first, since they are the ones lost."""
        found = (
            SkipGroup(max(self.counts[key], len(some)), some[:_EXAMPLES])
            for key, some in self._examples.items()
        )
        return sorted(found, key=lambda group: (group.is_other_game, -group.hands))

    def to_json(self) -> list[dict[str, Any]]:
        return [{"hands": each.hands, **each.examples[0]._asdict()} for each in self.groups]
