"""What every command shares: its options, its tables, plots and JSON, and one-line errors."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import DjangoHelpFormatter
from rich import box
from rich.console import Console
from rich.progress import Progress as Bar
from rich.progress import SpinnerColumn, TextColumn
from rich.table import Table
from rich.text import Text

from holdem.errors import PokerError, quoted
from holdem.money import plain_number
from holdem.workers import OnProgress, WorkersFailed

ROW_VERDICTS = {True: "ok", False: "FAILS", None: "too few hands"}
_LONG_WORK_SECONDS = 0.5
_CONTROL_CODES = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _plain(text: object) -> str:
    """Without the codes that a terminal would obey, which a file's name or contents may hold."""
    return _CONTROL_CODES.sub("?", str(text))


class _PlainConsole(Console):
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(_plain(text), **options)


class _Formatter(DjangoHelpFormatter, RawDescriptionHelpFormatter):
    pass


class ReportingCommand(BaseCommand):
    """A command whose result is one JSON object, which it can also show as tables."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {"--verbosity", "--settings", "--pythonpath", "--force-color"}
    examples: tuple[str, ...] = ()

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def show(self, report: dict[str, Any], console: Console) -> None:
        raise NotImplementedError

    def failure(self, report: dict[str, Any]) -> str | None:
        """Why the command should exit with an error, though it has a report to print."""
        return None

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        lines = "".join(f"\n  {prog_name} {subcommand} {each}".rstrip() for each in self.examples)
        parser = super().create_parser(
            prog_name, subcommand, epilog=f"examples:{lines}", formatter_class=_Formatter, **kwargs
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

        def one_line(message: str) -> NoReturn:
            if parser.called_from_command_line:
                parser.exit(2, f"{subcommand}: {_plain(message)}\n")
            raise CommandError(message)

        parser.error = one_line  # type: ignore[method-assign]
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.write(options)
        except CommandError as error:
            raise CommandError(_plain(error), returncode=error.returncode) from None
        except (PokerError, WorkersFailed) as error:
            raise CommandError(_plain(error)) from None
        except BrokenPipeError:  # as with `| head`, which has all that it wanted
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            where = error.filename or "Input or output"
            raise CommandError(_plain(f"{where}: {error.strerror}.")) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None

    def write(self, options: dict[str, Any]) -> None:
        """A command that prints as it goes replaces this, and needs no `report` or `show`."""
        report = self.report(options)
        if options["json"]:
            self.stdout.write(json.dumps(report, allow_nan=False))
        else:
            with self.printing(options) as console:
                self.show(report, console)
        if reason := self.failure(report):
            raise CommandError(reason)

    @contextmanager
    def printing(self, options: dict[str, Any]) -> Iterator[Console]:
        # No markup: names from a file are text. A pipe has no width to wrap at.
        is_terminal = self.stdout.isatty()
        console = _PlainConsole(
            markup=False,
            emoji=False,
            highlight=False,
            force_terminal=is_terminal and not options["no_color"],
            width=None if is_terminal else 160,
        )
        with console.capture() as capture:
            yield console
        self._write(capture.get())

    def write_lines(self, lines: Iterable[str]) -> None:
        self._write("".join(_plain(line).replace("\n", " ") + "\n" for line in lines))

    def _write(self, text: str) -> None:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        text = text.replace("−", "-").encode(encoding, "replace").decode(encoding)
        for line in text.splitlines():
            self.stdout.write(line.rstrip() + "\n")
        self.stdout.flush()


@contextmanager
def counter(what: str, is_wanted: bool) -> Iterator[Callable[[int], None]]:
    """A running count on standard error, if that is a terminal, for work of unknown length."""
    columns = SpinnerColumn(), TextColumn(f"{what}: {{task.completed:,.0f}}")
    is_shown = is_wanted and sys.stderr.isatty()
    console = Console(stderr=True)
    with Bar(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not is_shown
    ) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def progress_bar(what: str) -> Iterator[OnProgress]:
    """It appears on standard error, if that is a terminal and the work turns out to be long."""
    started = monotonic()
    bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(what, total=1)

    def update(done: float) -> None:
        if sys.stderr.isatty() and monotonic() - started > _LONG_WORK_SECONDS:
            bar.update(task, completed=done)
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()


def table(*headings: str, title: str | None = None) -> Table:
    """A heading that starts with > is aligned right."""
    made = Table(box=box.SIMPLE_HEAD, title=title, title_justify="left", pad_edge=False)
    for heading in headings:
        justify: Any = "right" if heading.startswith(">") else "left"
        made.add_column(heading.removeprefix(">"), justify=justify, overflow="fold")
    return made


def shortened(text: str) -> str:
    """For a cell of a table."""
    return text if len(text) <= 30 else text[:29] + "…"


def share_text(value: float | None, band: float | None = None, unit: str = "%") -> str:
    if value is None:
        return "-"
    return f"{100 * value:.1f}{unit}" + ("" if band is None else f" ±{100 * band:.1f}")


def add_number(
    parser: Any,
    flag: str,
    least: int,
    most: int,
    help: str,
    default: int | None = None,
    name: str = "N",
) -> None:
    """An option that also reads 20,000 and 20_000. `parser` may be a group of options."""

    def parse(text: str) -> int:
        digits = plain_number(text).replace("_", "")
        if digits.isdecimal() and len(digits) <= 20 and least <= int(digits) <= most:
            return int(digits)
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number from {least:,} to {most:,}")

    parser.add_argument(flag, type=parse, default=default, metavar=name, help=help.format(default))


def add_threads(parser: CommandParser) -> None:
    about = "any number gives the same answer (default: one a core)"
    add_number(parser, "--threads", 1, 256, about, os.cpu_count() or 1)


def allow_negative_amounts(parser: CommandParser) -> None:
    """Or argparse would take "-$5" or "-10,4,1" for a flag, and say that the amount is missing."""
    parser._negative_number_matcher = re.compile(r"-[\d$.]")


if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def output_file(text: str, suffixes: tuple[str, ...]) -> Path:
    """Checked before the work starts, so that a long run is not lost to a typing slip."""
    path = Path(text).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ArgumentTypeError(f"{quoted(path.name)} must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {quoted(str(path.parent), 200)}")
    if path.is_dir():
        raise ArgumentTypeError(f"{quoted(text, 200)} is a folder")
    return path


def plot_file(text: str) -> Path:
    if not find_spec("matplotlib"):
        raise ArgumentTypeError('it needs matplotlib: pip install ".[plot]"')
    return output_file(text, (".svg", ".png"))


def figure(columns: int, height: float = 4.2) -> tuple[Figure, list[Axes]]:
    from matplotlib.figure import Figure

    made = Figure(figsize=(5.6 * columns, height), layout="constrained")
    panels = [made.add_subplot(1, columns, number + 1) for number in range(columns)]
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    return made, panels


def plot_predictions(panel: Axes, rows: list[dict[str, Any]], title: str, unit: str = "%") -> None:
    """What was `predicted` against what was `actual`, for the rows that have a `band`."""
    judged, scale = [row for row in rows if row["band"] is not None], 100 if unit == "%" else 1
    predicted, actual, band = (
        [scale * row[key] for row in judged] for key in ("predicted", "actual", "band")
    )
    diagonal: dict[str, Any] = {"color": "grey", "linestyle": "--", "linewidth": 1}
    if unit == "%":
        panel.plot([0, 100], [0, 100], **diagonal)
    else:
        panel.axline((0, 0), slope=1, **diagonal)
    panel.errorbar(predicted, actual, band, fmt="o", markersize=4)
    panel.set(title=title, xlabel=f"Predicted ({unit})", ylabel=f"Real ({unit})")


def show_skips(reasons: list[dict[str, Any]], console: Console) -> None:
    """Those of `Skips.to_json`."""
    for each in reasons:
        more = f" and {each['hands'] - 1:,} more like it" if each["hands"] > 1 else ""
        console.print(f"Skipped {each['where']}{more}: {each['reason']}", soft_wrap=True)
