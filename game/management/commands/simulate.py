import re
from contextlib import ExitStack
from functools import partial
from time import perf_counter
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console

from bots.style import parse_style
from bots.tables import TABLES
from coach.management.plotting import output_file, plot_file
from coach.management.reporting import SEED, ReportingCommand, progress_bar, whole_number
from game.management import simulation_output
from game.simulation import workers
from game.simulation.batch import DEALS, Plan
from game.simulation.heroes import parse_hero
from game.simulation.run import simulate
from game.training import TrainingTable
from holdem.histories import writable

_HANDS = 2_000
_FORMATS = {each.suffix: name for name, each in writable().items()}


class Command(ReportingCommand):
    help = "Play many hands with the table's own engine, bots and coach, and measure every seat."
    examples = (
        "--hands 30000 --table tough --versus regular --jobs 2",
        "--seats rock,station,70/20/90/60 --hero lag --export hands.phhs",
        "--hands 10000 --audit --plot audit.svg",
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "--hands",
            type=whole_number(1, 10**10),
            default=_HANDS,
            metavar="N",
            help=f"default: {_HANDS}",
        )
        add("--seed", type=SEED, default=0, metavar="S", help="default: 0")
        seating = parser.add_mutually_exclusive_group()
        seating.add_argument("--table", choices=TABLES, type=str.lower, help="default: default")
        seating.add_argument(
            "--seats",
            metavar="A,B,...",
            help="1 to 9 bots: a preset, house, or looseness/position/aggression/stubbornness",
        )
        add(
            "--hero", default="coach", metavar="WHO", help="coach, textbook, always-call or any bot"
        )
        add("--versus", metavar="WHO", help="a second hero, who plays the same cards")
        add(
            "--deals",
            type=whole_number(100, 1_000_000),
            default=DEALS,
            metavar="N",
            help=f"the coach's deals for a decision (default: {DEALS})",
        )
        add(
            "--audit",
            action="store_true",
            help="compare the coach's predictions with what happened",
        )
        add(
            "--export",
            type=partial(output_file, suffixes=tuple(_FORMATS)),
            metavar="FILE",
            help="write the hands as PHH (.phhs) or PokerStars text (.txt)",
        )
        add("--plot", type=plot_file, metavar="FILE.svg", help="draw the results, and any audit")
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--jobs", type=whole_number(1, 256), metavar="N", help="local processes (default: 1)"
        )
        where.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        plan = Plan(
            _table(options["seats"], options["table"]),
            parse_hero(options["hero"]),
            options["hands"],
            options["seed"],
            None if options["versus"] is None else parse_hero(options["versus"]),
            options["deals"],
            options["audit"],
            export=options["export"] and _FORMATS[options["export"].suffix.lower()],
        )
        address, export = options["scheduler"], options["export"]
        try:
            with ExitStack() as stack:
                pool = stack.enter_context(
                    workers.local(options["jobs"] or 1)
                    if address is None
                    else workers.cluster(address)
                )
                file = stack.enter_context(export.open("w", encoding="utf-8")) if export else None
                progress = stack.enter_context(progress_bar("Playing"))
                started = perf_counter()
                result = simulate(plan, pool, progress, file.write if file else None)
                seconds = perf_counter() - started
        except workers.WorkersFailed as error:
            raise CommandError(str(error)) from None
        if options["plot"]:
            simulation_output.plot(result, options["plot"])
        return result.to_json() | {"seconds": seconds}

    def show(self, report: dict[str, Any], console: Console) -> None:
        simulation_output.show(report, console)


def _table(seats: str | None, preset: str | None) -> TrainingTable:
    if seats is None:
        return TrainingTable(TABLES[preset or "default"].bots)
    bots = re.findall(r"[^\s,;]+", re.sub(r"\s*/\s*", "/", seats))
    return TrainingTable(tuple(map(parse_style, bots)))
