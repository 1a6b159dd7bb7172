import json
from argparse import ArgumentTypeError
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.management.base import CommandError, CommandParser

from coach.analysis import DEALS
from coach.bulk_review import grade_all
from coach.chart import FEWEST_FOR_THE_CHART, Guide
from coach.plain_moves import MOST_IN_FULL
from coach.review import ReviewOptions, graded_hand
from core.commands import ReportingCommand, add_number, counter, show_skips
from holdem import histories, workers
from holdem.errors import quoted
from holdem.histories import Skipped
from holdem.histories.skipped import Skips


class Command(ReportingCommand):
    help = "Grade the decisions in fixed-limit Hold'em hand histories, printing as it goes."
    examples = ("saturday.phh", 'match.phhs --hero "Ada" --json', "year.zip --jobs 4")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="a history, an archive or a folder")
        about = "whom to grade (default: the file's own player, or all whose cards are known)"
        add("--hero", metavar="NAME", help=about)
        about = "the most deals to sample for a decision (default: {})"
        add_number(parser, "--deals", 100, 1_000_000, about, DEALS)
        about = f"analyze every decision fully, even past {MOST_IN_FULL} hands"
        add("--full", action="store_true", help=about)
        add_guide(parser)
        add_number(parser, "--jobs", 1, 256, "local processes (default: {})", 1)

    def write(self, options: dict[str, Any]) -> None:
        texts = (hand for path in options["files"] for hand in histories.split_file(path))
        first = list(islice(texts, MOST_IN_FULL + 1))
        is_in_bulk = len(first) > MOST_IN_FULL and not options["full"]
        wanted = options["hero"], options["deals"], options["preflop"], is_in_bulk, options["json"]
        grade = partial(graded_hand, options=ReviewOptions(*wanted))
        self.read, self.skips = 0, Skips()
        # Skipped hands are listed last, and may be any number, so they wait in a file.
        with workers.local(options["jobs"]) as pool, TemporaryFile("w+") as skips:
            hands = self._counted(grade_all(chain(first, texts), grade, pool), skips)
            if options["json"]:
                self._write_json(hands, skips)
            else:
                self._write_text(hands, options)
        if not self.read:
            where, reason = self.skips.examples[0]
            raise CommandError(f"No hand could be read. {where}: {reason}")

    def _counted(
        self, results: Iterator[dict[str, Any] | Skipped], skips: IO[str]
    ) -> Iterator[dict[str, Any]]:
        with counter("Hands graded", is_wanted=not self.stdout.isatty()) as count:
            for result in results:
                if isinstance(result, Skipped):
                    self.skips.add(result)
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
        self.stdout.write(f'], "reasons": {json.dumps(self.skips.to_json())}}}')

    def _write_text(self, hands: Iterator[dict[str, Any]], options: dict[str, Any]) -> None:
        for hand in hands:
            self.write_lines(_lines_about(hand))
        if self.read or self.skips.total > 1:
            with self.printing(options) as console:
                show_skips(self.skips.to_json(), console)
                console.print(f"{self.read:,} read, {self.skips.total:,} skipped.")


def _lines_of(skips: IO[str]) -> Iterator[dict[str, str]]:
    skips.seek(0)
    yield from map(json.loads, skips)


def _lines_about(hand: dict[str, Any]) -> Iterator[str]:
    """Laying out a table would take longer than grading most hands does."""
    nets = [f"{name} {net:+,}" for name, net in (hand["net"] or {}).items() if net]
    result = "no result" if hand["net"] is None else ", ".join(nets) or "all even"
    yield f"Hand {hand['id']}: {result}"
    decisions = [*hand["decisions"], *filter(None, [hand["next"]])]
    for each in decisions:
        board = f" on {each['board']}" if each["board"] else ""
        did = f"{each['action']}, {each['grade']}" if "grade" in each else "to act"
        yield f"  {each['player']} with {each['cards']}{board}: {did}. {each['explanation']}"
    yield from [""] if decisions else ["  No decision was made with known cards.", ""]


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
