import re
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
from django.core.management.base import CommandError, CommandParser
from rich.console import Console

from bots.brains import FOR_NEW_BOTS, REGISTRY, named
from bots.style import HUMAN, parse_style
from bots.tables import TABLES
from coach.management.commands.review import add_guide
from core.commands import (
    ROW_VERDICTS,
    ReportingCommand,
    add_number,
    allow_negative_amounts,
    figure,
    output_file,
    plot_file,
    plot_predictions,
    progress_bar,
    share_text,
    table,
)
from core.words import count
from game.simulation.heroes import parse_hero
from game.simulation.simulation import DEALS, Simulation, SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem import workers
from holdem.histories import writable
from holdem.money import DOLLARS
from holdem.rules.rake import parse_rake
from holdem.streams import LARGEST_SEED

_FORMATS = {each.suffix: each for each in writable().values()}

_AUDITS = {
    "equity": "Equity: predicted, and the share really won",
    "folds": "Everyone folds to a bet: predicted, and really",
}


_VALUES = "Values in big bets: predicted, and really won by going on soundly"
_VERDICTS = {True: "passes", False: "FAILS", None: "has too few hands to judge"}


class Command(ReportingCommand):
    help = "Play many hands with the table's own engine, bots and coach, and measure every seat."
    examples = (
        "--hands 30000 --table tough --versus regular --versus textbook --jobs 2",
        "--seats rock,station,70/20/90/60 --hero lag --export hands.phhs",
        "--hands 10000 --table card-room --rake 5,3,0 --versus rake-blind",
        "--hands 1000 --table six-max --hero station --luck-adjusted",
        "--hands 10000 --audit --plot audit.svg",
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add_number(parser, "--hands", 1, 10**10, "default: {}", 2_000)
        add_number(parser, "--seed", 0, LARGEST_SEED, "default: {}", 0, "S")
        seating = parser.add_mutually_exclusive_group()
        seating.add_argument("--table", choices=TABLES, type=str.lower, help="default: default")
        about = "1 to 9 bots: a preset, sound, house, or looseness/position/aggression/stubbornness"
        seating.add_argument("--seats", metavar="A,B,...", help=about)
        about = "such as 10,4,1, in percent and dollars, or 0 for none (default: the table's)"
        add("--rake", metavar="PERCENT,CAP,DROP", help=about)
        allow_negative_amounts(parser)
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
        about = "also give each hero's win rate with the luck taken out"
        add("--luck-adjusted", action="store_true", help=about)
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
        hero, *rivals = (
            parse_hero(each).with_brain(brain).with_guide(options["preflop"])
            for each in (options["hero"], *(options["versus"] or ()))
        )
        believed = None
        if options["mistake_for"] is not None:
            if not options["audit"]:
                raise CommandError("--mistake-for changes only an audit, so it needs --audit.")
            believed = (
                HUMAN,
                *[parse_style(options["mistake_for"]).with_brain(brain)] * len(table.bots),
            )
        plan = SimulationPlan(
            table,
            hero,
            options["hands"],
            options["seed"],
            tuple(rivals),
            options["deals"],
            options["audit"],
            options["export"] and _FORMATS[options["export"].suffix.lower()].name,
            believed,
            options["luck_adjusted"],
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
            _plot(result, options["plot"])
        return result.to_json() | {"seconds": seconds}

    def show(self, report: dict[str, Any], console: Console) -> None:
        _show(report, console)


def _table(seats: str | None, preset: str | None) -> TrainingTable:
    if seats is None:
        return TrainingTable.ready_made(preset or "default")
    bots = re.findall(r"[^\s,;]+", re.sub(r"\s*/\s*", "/", seats))
    return TrainingTable(tuple(map(parse_style, bots)))


def _show(report: dict[str, Any], console: Console) -> None:
    seats = table(
        "Seat", "Plays as", ">Net", ">Big bets/100", ">VPIP", ">PFR", ">Aggression", ">Showdown"
    )
    for seat in report["seats"]:
        factor = seat["aggression_factor"]
        seats.add_row(
            seat["name"],
            seat["profile"],
            DOLLARS.text(seat["net"], signed=True),
            _rate(seat["big_bets_per_100"], seat["band"]),
            share_text(seat["vpip"], seat["vpip_band"]),
            share_text(seat["pfr"], seat["pfr_band"]),
            "-" if factor is None else f"{factor:.1f}",
            share_text(seat["went_to_showdown"], seat["went_to_showdown_band"]),
        )
    console.print(seats)
    has_bands = report["seats"][0]["band"] is not None
    bands = "Each ± is a 95% band." if has_bands else "Too few for a band on the results."
    hands = count(report["hands"], "hand")
    console.print(f"{hands} at $4/$8 from seed {report['seed']}. {bands}")
    if players := report["players_per_flop"]:
        console.print(f"On average, {players:.1f} players saw a flop.")
    if rake := report["rake"]:
        taken = DOLLARS.text(report["raked"])
        console.print(f"The rake ({rake['text']}) took {taken}. Results are after it.")
    for versus in report["rivals"]:
        hero, lead = report["seats"][0]["profile"], _rate(versus["difference"], versus["band"])
        is_clear = versus["band"] is not None and abs(versus["difference"]) > versus["band"]
        console.print(
            f"On the same cards, {hero} less {versus['profile']} is {lead} big bets per 100 hands"
            f"{'' if is_clear else ', which could be luck'}."
        )
    for player in (report["seats"][0] | report, *report["rivals"]):
        if adjusted := player.get("luck_adjusted"):
            console.print(_without_luck(player["profile"], adjusted))
    if audit := report["audit"]:
        _show_audit(audit, console)


def _without_luck(who: str, adjusted: dict[str, Any]) -> str:
    gain = _rate(*adjusted["against_sound_play"].values())
    if adjusted["big_bets_per_100"] is None:
        return (
            f"Against sound play, {who} is {gain} big bets per 100 hands. That is an estimate, "
            "since other bots stand in for these in play-outs."
        )
    rate = _rate(adjusted["big_bets_per_100"], adjusted["band"])
    return (
        f"With the luck taken out, {who} makes {rate} big bets per 100 hands: the sound player's "
        f"{_rate(*adjusted['sound_play'].values())} at this table, and {gain} against sound play."
    )


def _show_audit(audit: dict[str, Any], console: Console) -> None:
    console.print()
    for key, title in _AUDITS.items():
        rows = table("Tenth", ">Decisions", ">Predicted", ">Real", "Verdict", title=title)
        for row in audit[key]:
            rows.add_row(
                f"{row['from']:.0%} to {row['from'] + 0.1:.0%}",
                f"{row['decisions']:,}",
                f"{row['predicted']:.1%}",
                share_text(row["actual"], row["band"]),
                ROW_VERDICTS[row["ok"]],
            )
        console.print(rows)
    rows = table("Tenth", ">Decisions", ">Predicted", ">Real", "Verdict", title=_VALUES)
    for row in audit["values"]:
        rows.add_row(
            f"{row['from']:+.2f} to {row['to']:+.2f}",
            f"{row['decisions']:,}",
            f"{row['predicted']:+.2f}",
            f"{row['actual']:+.2f}" + ("" if row["band"] is None else f" ±{row['band']:.2f}"),
            ROW_VERDICTS[row["ok"]],
        )
    console.print(rows)
    if audit["has_stand_ins"]:
        console.print(
            "Other bots stand in for these in play-outs, so the values do not count here."
        )
    elif all(row["ok"] is None for row in audit["values"]):
        console.print("There were too few hands to judge the values.")
    brier = audit["brier"]
    console.print(
        f"Brier score (lower is better): {brier['ranges']:.4f} with ranges, {brier['random']:.4f} "
        f"with random hands.\nThe audit {_VERDICTS[audit['ok']]}, "
        f"over {audit['decisions']:,} decisions."
    )


def _rate(value: float, band: float | None) -> str:
    return f"{value:+.1f}" + ("" if band is None else f" ±{band:.1f}")


def _plot(result: Simulation, path: Path) -> None:
    plan, big_bet = result.plan, result.plan.table.big_bet
    drawing, (results, *audits) = figure(4 if plan.audit else 1)
    for index, hero in enumerate((plan.hero, *plan.rivals)):
        curve = [point[index] for point in result.curves]
        hands = np.array([0, *(point.hands for point in curve)])
        net = np.array([0, *(point.net / big_bet for point in curve)])
        band = np.array([0, *(point.band(big_bet) or 0 for point in curve)]) * hands / 100
        results.plot(hands, net, label=hero.name)
        results.fill_between(hands, net - band, net + band, alpha=0.15)
    results.axhline(0, color="grey", linewidth=1)
    results.set(title="Winnings, with their 95% band", xlabel="Hands", ylabel="Big bets")
    results.legend(frameon=False)

    audit = result.totals.audit.to_json()
    for panel, (key, title) in zip(audits, _AUDITS.items(), strict=False):
        plot_predictions(panel, audit[key], title)
    for panel in audits[2:]:
        plot_predictions(panel, audit["values"], "Values", "big bets")
    drawing.savefig(path)
