from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console
from rich.table import Table

from bots import brains
from bots.management.hand_files import HandFiles, show_skipped
from coach.audit.habits import HABITS, TABLES
from coach.audit.sample import KnownCards, Sample
from coach.audit.scores import audit_reads
from core.commands import ReportingCommand, figure, plot_file, progress_bar, table
from core.means import STANDARD_ERRORS, TOLERANCE

_RIVER = "River calls: equity, and the share really won"
_FOLDS = "Everyone folds to a bet: predicted, and really"
_ROW_VERDICTS = {True: "ok", False: "FAILS", None: "too few hands"}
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
    show_skipped(report, console)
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
        ("Next action: guessed right", action["right"], _share, "%"),
    ]
    if calls:
        lines += [
            ("Shown cards: bits gained", report["shown_cards"], _number, "+.2f"),
            ("River calls: points off, by fifths", calls["gap"], _share, ""),
            ("River calls: Brier score", calls["brier"], _number, ".3f"),
            ("River calls that it would fold", calls["would_fold"], _share, "%"),
            ("What those earned, in big bets each", calls["earned"], _number, "+.2f"),
        ]
    hands = _hands(report["hands"])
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
            _share(part["predicted"]),
            _share(part["actual"], part["band"]),
            _share(part["standard_error"], unit=""),
            _ROW_VERDICTS[part["ok"]],
        )
    return rows


def _habits(name: str, habits: dict[str, Any]) -> Table:
    sizes = TABLES[name]
    seats = f" ({sizes[0]} to {sizes[-1]} players)" if len(sizes) > 1 else ""
    title = f"Habits at {name} tables{seats}: {_hands(habits['hands'])}"
    rows = table("Habit", ">People", ">Bots", ">Gap", "Verdict", title=title)
    for key, (label, _) in HABITS.items():
        people, bots = habits[key]["people"], habits[key]["bots"]
        has_both = people["count"] and bots["count"]
        rows.add_row(
            label,
            _share(people["value"], people["band"]),
            _share(bots["value"], bots["band"]),
            f"{100 * (bots['value'] - people['value']):+.1f}" if has_both else "-",
            _ROW_VERDICTS[habits[key]["ok"]],
        )
    return rows


def _hands(count: int) -> str:
    return f"{count:,} hand{'' if count == 1 else 's'}"


def _number(value: float | None, band: float | None, form: str) -> str:
    if value is None:
        return "-"
    return f"{value:{form}}" + ("" if band is None else f" ±{band:{form.lstrip('+')}}")


def _share(value: float | None, band: float | None = None, unit: str = "%") -> str:
    if value is None:
        return "-"
    return f"{100 * value:.1f}{unit}" + ("" if band is None else f" ±{100 * band:.1f}")


def _plot(report: dict[str, Any], path: Path) -> None:
    plots = {_RIVER: report["river_calls"]["fifths"]} if report["river_calls"] else {}
    plots[_FOLDS] = report["folds"]
    drawing, panels = figure(len(plots))
    for panel, (title, parts) in zip(panels, plots.items(), strict=True):
        judged = [part for part in parts if part["band"] is not None]
        predicted, actual, band = (
            [100 * part[key] for part in judged] for key in ("predicted", "actual", "band")
        )
        panel.plot([0, 100], [0, 100], color="grey", linestyle="--", linewidth=1)
        panel.errorbar(predicted, actual, band, fmt="o", markersize=4)
        panel.set(title=title, xlabel="Predicted (%)", ylabel="Real (%)")
    drawing.suptitle(f"{_hands(report['hands'])}, read as {report['brain']}")
    drawing.savefig(path)
