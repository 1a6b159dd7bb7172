import re
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.console import Console

from bots.brains import FOR_NEW_BOTS, REGISTRY, named
from bots.style import HUMAN, parse_style
from bots.tables import TABLES
from coach.management.plotting import output_file, plot_file
from coach.management.reporting import ReportingCommand, add_guide, add_number, progress_bar
from game.management import simulation_output
from game.simulation.batch import DEALS, Plan
from game.simulation.heroes import parse_hero
from game.simulation.run import simulate
from game.training import TrainingTable
from holdem import workers
from holdem.histories import writable
from holdem.rules.rake import parse_rake
from holdem.streams import LARGEST_SEED

_FORMATS = {each.suffix: each for each in writable().values()}


class Command(ReportingCommand):
    help = "Play many hands with the table's own engine, bots and coach, and measure every seat."
    examples = (
        "--hands 30000 --table tough --versus regular --versus textbook --jobs 2",
        "--seats rock,station,70/20/90/60 --hero lag --export hands.phhs",
        "--hands 10000 --table card-room --rake 5,3,0 --versus rake-blind",
        "--hands 10000 --audit --plot audit.svg",
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add_number(parser, "--hands", 1, 10**10, "default: {}", 2_000)
        add_number(parser, "--seed", 0, LARGEST_SEED, "default: {}", 0, "S")
        seating = parser.add_mutually_exclusive_group()
        seating.add_argument("--table", choices=TABLES, type=str.lower, help="default: default")
        about = "1 to 9 bots: a preset, house, or looseness/position/aggression/stubbornness"
        seating.add_argument("--seats", metavar="A,B,...", help=about)
        about = "such as 10,4,1, in percent and dollars, or 0 for none (default: the table's)"
        add("--rake", metavar="PERCENT,CAP,DROP", help=about)
        # Or argparse would take "-10,4,1" for a flag, and say that the rake is missing.
        parser._negative_number_matcher = re.compile(r"-[\d$.]")
        about = f"of every bot that has sliders (default: {FOR_NEW_BOTS.name})"
        brains = [name for name, brain in REGISTRY.items() if brain.has_sliders]
        add("--brain", choices=brains, type=str.lower, default=FOR_NEW_BOTS.name, help=about)
        about = "coach, rake-blind, textbook, always-call or any bot"
        add("--hero", default="coach", metavar="WHO", help=about)
        about = "another hero, who plays the same cards; repeat it for more"
        add("--versus", action="append", metavar="WHO", help=about)
        add_guide(parser)
        about = "the most deals that the coach samples for a decision (default: {})"
        add_number(parser, "--deals", 100, 1_000_000, about, DEALS)
        about = "compare the coach's predictions with what happened"
        add("--audit", action="store_true", help=about)
        about = "in an audit, have the coach take every bot for this one, to see the audit fail"
        add("--mistake-for", metavar="BOT", help=about)
        kinds = " or ".join(f"{each.title} ({suffix})" for suffix, each in _FORMATS.items())
        file = partial(output_file, suffixes=tuple(_FORMATS))
        add("--export", type=file, metavar="FILE", help=f"write the hands as {kinds}")
        add("--plot", type=plot_file, metavar="FILE.svg", help="draw the results, and any audit")
        where = parser.add_mutually_exclusive_group()
        add_number(where, "--jobs", 1, 256, "local processes (default: 1)")
        where.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        brain = named(options["brain"])
        table = _table(options["seats"], options["table"]).with_brain(brain)
        if options["rake"] is not None:
            table = replace(table, rake=parse_rake(str(options["rake"])))
        versus = options["versus"] or []
        hero, *rivals = (
            parse_hero(each).with_brain(brain).with_guide(options["preflop"])
            for each in (options["hero"], *([versus] if isinstance(versus, str) else versus))
        )
        believed = None
        if options["mistake_for"] is not None:
            if not options["audit"]:
                raise CommandError("--mistake-for changes only an audit, so it needs --audit.")
            believed = (
                HUMAN,
                *[parse_style(options["mistake_for"]).with_brain(brain)] * len(table.bots),
            )
        plan = Plan(
            table,
            hero,
            options["hands"],
            options["seed"],
            tuple(rivals),
            options["deals"],
            options["audit"],
            options["export"] and _FORMATS[options["export"].suffix.lower()].name,
            believed,
        )
        address, jobs, export = options["scheduler"], options["jobs"] or 1, options["export"]
        with ExitStack() as stack:
            where = workers.local(jobs) if address is None else workers.cluster(address)
            pool = stack.enter_context(where)
            file = stack.enter_context(export.open("w", encoding="utf-8")) if export else None
            progress = stack.enter_context(progress_bar("Playing"))
            started = perf_counter()
            result = simulate(plan, pool, progress, file.write if file else None)
            seconds = perf_counter() - started
        if options["plot"]:
            simulation_output.plot(result, options["plot"])
        return result.to_json() | {"seconds": seconds}

    def show(self, report: dict[str, Any], console: Console) -> None:
        simulation_output.show(report, console)


def _table(seats: str | None, preset: str | None) -> TrainingTable:
    if seats is None:
        return TrainingTable.ready_made(preset or "default")
    bots = re.findall(r"[^\s,;]+", re.sub(r"\s*/\s*", "/", seats))
    return TrainingTable(tuple(map(parse_style, bots)))
