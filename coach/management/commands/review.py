import json
from argparse import ArgumentTypeError
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console

from coach.analysis import DEALS
from coach.bulk_review import grade_all
from coach.chart import FEWEST_FOR_THE_CHART, Guide
from coach.review import graded_hand
from core.commands import ReportingCommand, add_number, counter, table
from holdem import histories, workers
from holdem.errors import quoted
from holdem.histories import Skipped


class Command(ReportingCommand):
    help = "Grade the decisions in fixed-limit Hold'em hand histories, printing as it goes."
    examples = ("saturday.phh", 'match.phhs --hero "Ada" --json', "year.txt.gz --jobs 4")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="PHH, or PokerStars or Bovada text")
        about = "whom to grade (default: the file's own player, or all whose cards are known)"
        add("--hero", metavar="NAME", help=about)
        about = "the most deals to sample for a decision (default: {})"
        add_number(parser, "--deals", 100, 1_000_000, about, DEALS)
        add_guide(parser)
        add_number(parser, "--jobs", 1, 256, "local processes (default: {})", 1)

    def write(self, options: dict[str, Any]) -> None:
        grade = partial(
            graded_hand, hero=options["hero"], deals=options["deals"], guide=options["preflop"]
        )
        texts = (hand for path in options["files"] for hand in histories.split_file(path))
        self.read = self.skipped = 0
        # Skipped hands are listed last, and may be any number, so they wait in a file.
        with workers.local(options["jobs"]) as pool, TemporaryFile("w+") as skips:
            hands = self._counted(grade_all(texts, grade, pool), skips)
            if options["json"]:
                self._write_json(hands, skips)
            else:
                self._write_tables(hands, skips, options)
            if not self.read:
                first = next(_lines_of(skips))
                raise CommandError("No hand could be read. {where}: {reason}".format(**first))

    def _counted(
        self, results: Iterator[dict[str, Any] | Skipped], skips: IO[str]
    ) -> Iterator[dict[str, Any]]:
        with counter("Hands graded", is_wanted=not self.stdout.isatty()) as count:
            for result in results:
                if isinstance(result, Skipped):
                    self.skipped += 1
                    skips.write(json.dumps(result._asdict()) + "\n")
                else:
                    self.read += 1
                    yield result
                count(self.read)

    def _write_json(self, hands: Iterator[dict[str, Any]], skips: IO[str]) -> None:
        for opening, items in (('{"hands": [', hands), ('], "skipped": [', _lines_of(skips))):
            self.stdout.write(opening, ending="")
            for place, item in enumerate(items):
                self.stdout.write(", " * bool(place) + json.dumps(item, allow_nan=False), ending="")
                self.stdout.flush()
        self.stdout.write("]}")

    def _write_tables(
        self, hands: Iterator[dict[str, Any]], skips: IO[str], options: dict[str, Any]
    ) -> None:
        for hand in hands:
            with self.printing(options) as console:
                _show_hand(hand, console)
        if self.read or self.skipped > 1:
            for each in _lines_of(skips):
                with self.printing(options) as console:
                    console.print("Skipped {where}: {reason}".format(**each), soft_wrap=True)
            with self.printing(options) as console:
                console.print(f"{self.read:,} read, {self.skipped:,} skipped.")


def _lines_of(skips: IO[str]) -> Iterator[dict[str, str]]:
    skips.seek(0)
    yield from map(json.loads, skips)


def _show_hand(hand: dict[str, Any], console: Console) -> None:
    nets = [f"{name} {net:+,}" for name, net in (hand["net"] or {}).items() if net]
    result = "no result" if hand["net"] is None else ", ".join(nets) or "all even"
    console.print(f"Hand {hand['id']}: {result}", style="bold")
    rows = table("Player", "Cards", "Board", "Did", "Grade", "Why")
    for decision in [*hand["decisions"], *filter(None, [hand["next"]])]:
        cells = ("player", "cards", "board", "action", "grade", "explanation")
        shown = {"action": "to act", "grade": ""} | decision
        rows.add_row(*(shown[cell] for cell in cells))
    console.print(rows if rows.row_count else "  No decision was made with known cards.\n")


def add_guide(parser: CommandParser) -> None:
    def parse(text: str) -> Guide:
        try:
            return Guide(text.strip().lower())
        except ValueError:
            raise ArgumentTypeError(f"{quoted(text)} is not chart or values") from None

    about = (
        "what advises and grades before the flop "
        f"(default: chart with {FEWEST_FOR_THE_CHART} or more seats, and otherwise values)"
    )
    parser.add_argument("--preflop", type=parse, metavar="chart|values", help=about)
