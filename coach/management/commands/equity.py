from time import perf_counter
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console

from coach.calculator import EquityQuestion, as_json
from core.commands import ReportingCommand, add_number, add_threads, progress_bar, shortened, table
from holdem.equity import Estimate, calculate
from holdem.equity.calculate import EXACT_MINUTES, warm_up
from holdem.streams import LARGEST_SEED


class Command(ReportingCommand):
    help = "Each player's share of the pot: counted when that is possible, and otherwise sampled."
    examples = (
        '8h8d random --board "Ac Kd 2s 9h 4c"',
        'AhKh "QQ+,AK" "15%" --samples 5000000 --json',
        '"22+,A2s+,KTs+,AJo+" "QQ+,AK" --exact',
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("players", nargs="+", metavar="PLAYER", help="2 to 10 hands or ranges, or random")
        add("--board", default="", metavar="CARDS", help="0, 3, 4 or 5 cards")
        add("--dead", default="", metavar="CARDS", help="cards that nobody can have")
        method = parser.add_mutually_exclusive_group()
        add_number(method, "--samples", 1, 10**12, "sample this many deals")
        about = f"count whatever takes one core up to about {EXACT_MINUTES} minutes"
        method.add_argument("--exact", action="store_true", help=about)
        add_number(parser, "--seed", 0, LARGEST_SEED, "for sampling (default: {})", 0, "S")
        add_threads(parser)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        question = EquityQuestion(tuple(options["players"]), options["board"], options["dead"])
        spot = question.spot()
        warm_up()
        choices = {name: options[name] for name in ("samples", "exact", "seed", "threads")}
        with progress_bar("Dealing") as progress:
            started = perf_counter()
            equity = calculate(spot, progress=progress, **choices)
            seconds = perf_counter() - started
        return as_json(question, spot, equity) | {"seconds": seconds}

    def show(self, report: dict[str, Any], console: Console) -> None:
        showdowns = report["showdowns"]
        deals = showdowns if report["method"] == "sampled" else None
        rows = table("Player", ">Holdings", ">Equity", ">Wins", ">Ties")
        for player in report["players"]:
            figures = [
                Estimate(player[name], player[f"{prefix}low"], player[f"{prefix}high"], deals)
                for name, prefix in (("equity", ""), ("win", "win_"), ("tie", "tie_"))
            ]
            text = shortened(player["range"])
            rows.add_row(text, f"{player['combos']:,}", *(figure.text for figure in figures))
        console.print(rows)
        plural = "" if showdowns == 1 else "s"
        if deals:
            console.print(f"Sampled from {deals:,} deal{plural}. Each range and ± is a 95% band.")
        else:
            console.print(f"Exact: counted over {showdowns:,} showdown{plural}.")
