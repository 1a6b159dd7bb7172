from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console
from rich.table import Table

from bots import brains
from bots.management.hand_files import HandFiles
from coach.audit.habits import HABITS, TABLES
from coach.audit.sample import KnownCards, Sample
from coach.audit.scores import audit_reads
from core.commands import (
    ROW_VERDICTS,
    ReportingCommand,
    figure,
    plot_file,
    plot_predictions,
    progress_bar,
    share_text,
    show_skips,
    table,
)
from core.means import STANDARD_ERRORS, TOLERANCE
from core.words import count

_RIVER = "River calls: equity, and the share really won"
_FOLDS = "Everyone folds to a bet: predicted, and really"
_VERDICTS = {
    True: "The reads hold.",
    False: "The reads do NOT hold.",
    None: "There are too few hands to judge the reads.",
}
_ENOUGH_HANDS = 5_000  # for the band on the river calls' gap to be narrower than the tolerance
_UNSURE = f"No fault is clear, but it takes about {_ENOUGH_HANDS:,} hands to confirm the reads."
_CARD_NOTES = {
    KnownCards.WINNERS: "Shown cards and river calls leave out {}: losers there may muck unseen, "
    "so the cards that are shown are mostly winners.",
    KnownCards.EVERYONE: "Everyone's cards are known in {}, so all who saw the flop are scored.",
}


class Command(ReportingCommand):
    help = "Hold the coach's reads of people against the hands that they really played."
    examples = ("march.phhs.xz april.txt --plot reads.svg", "club.phhs --brain sliders-1 --habits")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        about = "PHH, or PokerStars or Bovada text; it may be .xz or .gz"
        add("files", nargs="+", type=Path, metavar="FILE", help=about)
        default = brains.FOR_PEOPLE.name
        about = f"to read the players with: {', '.join(brains.REGISTRY)} (default: {default})"
        names = list(brains.REGISTRY)
        add("--brain", choices=names, type=str.lower, default=default, metavar="NAME", help=about)
        about = "also seat bots with the players' sliders, and compare how they play"
        add("--habits", action="store_true", help=about)
        add("--plot", type=plot_file, metavar="FILE.svg", help="draw the river calls and the folds")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        sample = Sample()
        with progress_bar("Reading") as progress:
            files = HandFiles(options["files"], progress)
            for path, records in files.by_file():
                sample.add_file(path.name, records)
        with progress_bar("Auditing") as progress:
            report = audit_reads(
                sample, brains.named(options["brain"]), options["habits"], progress
            )
        if options["plot"]:
            _plot(report, options["plot"])
        return report | files.to_json()

    def show(self, report: dict[str, Any], console: Console) -> None:
        _show(report, console)

    def failure(self, report: dict[str, Any]) -> str | None:
        if report["faults"]:
            return f"The reads of {report['brain']} fail: {'; '.join(report['faults'])}."
        return None


def _show(report: dict[str, Any], console: Console) -> None:
    console.print(_measures(report))
    if (calls := report["river_calls"]) and calls["fifths"]:
        console.print(_calibration(calls["fifths"], _RIVER, "Calls", 0.2))
    if report["folds"]:
        console.print(_calibration(report["folds"], _FOLDS, "Bets", 0.1))
    for name, habits in (report["habits"] or {}).items():
        console.print(_habits(name, habits))
    for known, note in _CARD_NOTES.items():
        if names := [file["name"] for file in report["files"] if file["cards"] == known]:
            console.print(note.format(", ".join(names)), soft_wrap=True)
    show_skips(report["skipped"]["reasons"], console)
    console.print(
        f"Each ± is a 95% band. A row is ok within {100 * TOLERANCE:.0f} points "
        f"or {STANDARD_ERRORS} standard errors."
    )
    is_unsure = report["ok"] and report["hands"] < _ENOUGH_HANDS
    console.print(_UNSURE if is_unsure else _VERDICTS[report["ok"]], style="bold")


def _measures(report: dict[str, Any]) -> Table:
    action, calls = report["next_action"], report["river_calls"]
    lines = [
        ("Next action: bits lost", action["bits"], _number, ".3f"),
        ("Next action: guessed right", action["right"], share_text, "%"),
    ]
    if calls:
        lines += [
            ("Shown cards: bits gained", report["shown_cards"], _number, "+.2f"),
            ("River calls: points off, by fifths", calls["gap"], share_text, ""),
            ("River calls: Brier score", calls["brier"], _number, ".3f"),
            ("River calls that it would fold", calls["would_fold"], share_text, "%"),
            ("What those earned, in big bets each", calls["earned"], _number, "+.2f"),
        ]
    hands = count(report["hands"], "hand")
    rows = table("Measure", ">Result", ">Count", title=f"{hands}, read as {report['brain']}")
    for name, result, write, form in lines:
        rows.add_row(name, write(result["value"], result["band"], form), f"{result['count']:,}")
    return rows


def _calibration(parts: list[dict[str, Any]], title: str, counted: str, width: float) -> Table:
    headings = "Part", f">{counted}", ">Predicted", ">Real", ">Standard error", "Verdict"
    rows = table(*headings, title=title)
    for part in parts:
        rows.add_row(
            f"{part['from']:.0%} to {part['from'] + width:.0%}",
            f"{part['count']:,}",
            share_text(part["predicted"]),
            share_text(part["actual"], part["band"]),
            share_text(part["standard_error"], unit=""),
            ROW_VERDICTS[part["ok"]],
        )
    return rows


def _habits(name: str, habits: dict[str, Any]) -> Table:
    sizes = TABLES[name]
    seats = f" ({sizes[0]} to {sizes[-1]} players)" if len(sizes) > 1 else ""
    title = f"Habits at {name} tables{seats}: {count(habits['hands'], 'hand')}"
    rows = table("Habit", ">People", ">Bots", ">Gap", "Verdict", title=title)
    for key, (label, _) in HABITS.items():
        people, bots = habits[key]["people"], habits[key]["bots"]
        has_both = people["count"] and bots["count"]
        rows.add_row(
            label,
            share_text(people["value"], people["band"]),
            share_text(bots["value"], bots["band"]),
            f"{100 * (bots['value'] - people['value']):+.1f}" if has_both else "-",
            ROW_VERDICTS[habits[key]["ok"]],
        )
    return rows


def _number(value: float | None, band: float | None, form: str) -> str:
    if value is None:
        return "-"
    return f"{value:{form}}" + ("" if band is None else f" ±{band:{form.lstrip('+')}}")


def _plot(report: dict[str, Any], path: Path) -> None:
    plots = {_RIVER: report["river_calls"]["fifths"]} if report["river_calls"] else {}
    plots[_FOLDS] = report["folds"]
    drawing, panels = figure(len(plots))
    for panel, (title, parts) in zip(panels, plots.items(), strict=True):
        plot_predictions(panel, parts, title)
    drawing.suptitle(f"{count(report['hands'], 'hand')}, read as {report['brain']}")
    drawing.savefig(path)
