"""The finished hands in a command's files, each hand once, and what had to be skipped."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from holdem.errors import BadHistory
from holdem.histories import Record, Skipped, read_file
from holdem.histories.skipped import Skips
from holdem.workers import OnProgress

_UNFINISHED = "The hand stops before the betting is over."
_REPEATED = "The same hand was read already."


class HandFiles:
    """Iterate over it once. A file with no usable hand raises `BadHistory` when it is reached."""

    def __init__(self, paths: Sequence[Path], progress: OnProgress | None = None) -> None:
        self.skips = Skips()
        self._paths, self._progress = paths, progress
        self._seen: set[str] = set()

    def __iter__(self) -> Iterator[Record]:
        for _, records in self.by_file():
            yield from records

    def by_file(self) -> Iterator[tuple[Path, Iterator[Record]]]:
        # Taking the sizes first also reports a missing file before any long work.
        sizes = [path.stat().st_size + 1 for path in self._paths]
        for done, path in enumerate(self._paths, start=1):
            yield path, self._records(path)
            if self._progress:
                self._progress(sum(sizes[:done]) / sum(sizes))

    def to_json(self) -> dict[str, Any]:
        first = [each._asdict() for each in self.skips.examples]
        reasons = self.skips.to_json()
        return {"skipped": {"count": self.skips.total, "first": first, "reasons": reasons}}

    def _records(self, path: Path) -> Iterator[Record]:
        has_hands, first_fault = False, None
        for item in read_file(path):
            if isinstance(item, Skipped):
                first_fault = first_fault or item
                self.skips.add(item)
            elif not item.hand.betting.is_over:
                first_fault = first_fault or Skipped(item.where, _UNFINISHED)
                self.skips.add(Skipped(item.where, _UNFINISHED))
            else:
                has_hands = True
                if (fingerprint := item.numbered().fingerprint) in self._seen:
                    self.skips.add(Skipped(item.where, _REPEATED))
                else:
                    self._seen.add(fingerprint)
                    yield item
        if not has_hands:
            where, reason = first_fault or ("", "")
            place = where.removeprefix(str(path)).removeprefix(", ")
            why = f"At {place}: {reason}" if place else reason
            raise BadHistory(f"{path} has no usable hands. {why}".strip())
