from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console

from coach.band_coverage import ALL_SPOTS, DEFAULT_SPOTS, sweep
from core.commands import ReportingCommand, add_number, figure, plot_file, progress_bar, table
from holdem.streams import LARGEST_SEED

_MANY_TIES = 0.1
_NOTES = """Misses, spreads and bias are in points of equity.
One row in twenty misses its own 95% interval by chance, and the verdicts allow for that."""


class Command(ReportingCommand):
    help = "Test the 95% error band, by sampling spots whose answer was counted."
    examples = ("", "--spots all --runs 2000 --plot coverage.svg")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        about = "one river, or twelve spots"
        add("--spots", choices=("default", "all"), default="default", help=about)
        about = "runs for each row (default: 100 for coverage, 60 for width)"
        add_number(parser, "--runs", 20, 1_000_000, about)
        add_number(parser, "--seed", 0, LARGEST_SEED, "default: {}", 0, "S")
        add("--plot", type=plot_file, metavar="FILE.svg", help="draw both tables")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        chosen = ALL_SPOTS if options["spots"] == "all" else DEFAULT_SPOTS
        with progress_bar("Sampling") as progress:
            report = sweep(chosen, options["runs"], options["seed"], progress)
        if options["plot"]:
            _plot(report, options["plot"])
        return report

    def show(self, report: dict[str, Any], console: Console) -> None:
        coverage = table(
            *("Spot", ">Deals", ">Held", ">Rate (95% band)", ">Worst miss", "Verdict"),
            title="Coverage: does the band hold the answer?",
        )
        width = table(
            *("Spot", ">Deals", ">Measured", ">Claimed", ">Ratio (95% band)", ">Bias", "Verdict"),
            title="Width: is the band as wide as it says?",
        )
        for spot in report["spots"]:
            board = f" on {spot['board']}" if spot["board"] else ""
            console.print(
                f"{spot['name']}: {' v '.join(spot['players'])}{board} = {spot['truth']:.4%}"
            )
            for row in spot["coverage"]:
                coverage.add_row(
                    spot["name"],
                    f"{row['samples']:,}",
                    f"{row['contained']:,} of {row['runs']:,}",
                    f"{row['contained'] / row['runs']:.1%} "
                    f"({100 * row['low']:.1f} to {100 * row['high']:.1f})",
                    f"{row['worst_miss']:.2f}",
                    _verdict(spot, row),
                )
            for row in spot["width"]:
                width.add_row(
                    spot["name"],
                    f"{row['samples']:,}",
                    f"{row['spread']:.3f}",
                    f"{row['claimed']:.3f}",
                    f"{row['ratio']:.2f} ({row['ratio_low']:.2f} to {row['ratio_high']:.2f})",
                    f"{row['bias']:+.3f}",
                    _verdict(spot, row),
                )
        console.print("", coverage, width, _NOTES, sep="\n")

    def failure(self, report: dict[str, Any]) -> str | None:
        for spot in report["spots"]:
            for row in spot["coverage"] + spot["width"]:
                if row["faults"]:
                    where = f"{spot['name']} at {row['samples']:,} deals"
                    return f"The band failed: {row['faults'][0]} on {where}."
        return None


def _verdict(spot: dict[str, Any], row: dict[str, Any]) -> str:
    if row["faults"]:
        return "FAILS: " + ", ".join(row["faults"])
    if row["lumpy"]:
        return "ok; too few wins or losses to judge width"
    return "ok; generous by design, since ties are common" if spot["ties"] > _MANY_TIES else "ok"


def _plot(report: dict[str, Any], path: Path) -> None:
    names = [spot["name"] for spot in report["spots"]]
    drawing, (coverage, width) = figure(2, height=2.2 + 0.42 * len(names))
    sizes = [row["samples"] for row in report["spots"][0]["width"]]
    for line, spot in enumerate(report["spots"]):
        points = [
            (coverage, r, 100 * r["contained"] / r["runs"], 100 * r["low"], 100 * r["high"])
            for r in spot["coverage"]
        ]
        points += [(width, r, r["ratio"], r["ratio_low"], r["ratio_high"]) for r in spot["width"]]
        for panel, row, value, low, high in points:
            size = sizes.index(row["samples"])
            height = line + 0.18 * (size - 1.5)
            label = f"{row['samples']:,} deals" if panel is width and not line else None
            panel.plot([low, high], [height, height], color=f"C{size}", linewidth=1)
            marker = "x" if row["faults"] else "o"
            panel.plot(value, height, marker, color=f"C{size}", ms=4, label=label)
    for panel, promise, title in (
        (coverage, 95, "Runs whose band held the answer (%)"),
        (width, 1, "Measured spread ÷ claimed spread"),
    ):
        panel.axvline(promise, color="grey", linestyle="--", linewidth=1)
        panel.set(
            title=title, yticks=range(len(names)), yticklabels=names, ylim=(len(names) - 0.5, -0.5)
        )
    drawing.legend(loc="outside lower center", ncols=len(sizes), frameon=False)
    drawing.savefig(path)
