"""The sound player's matches, opening ranges, known spots and speed. About five minutes.

    scripts/bench sound [WEIGHTS.npz] [--compare STRATEGY.json]

The strategy to compare with maps a heads-up line before the flop, "" or "r", to each starting
hand's chances of folding, calling and raising.
"""

import argparse
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from bots.profile import PRESETS
from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem import workers
from holdem.holdings import CELL_OF, GRID, holding_of
from holdem.rules import FOLD, NO_RAKE
from scripts.benchmarks.counter import bot_named
from scripts.benchmarks.timing import fastest, report
from tests.coach import spots
from tests.sound import after, policy

HANDS, TIMED_HANDS = 1_000_000, 50_000
REGULAR = parse_hero("regular")
_RATE = "{big_bets_per_100:+.1f} ±{band:.1f}"


def matches(hero, pool):
    def played(table, hero, *rivals):
        return simulate(SimulationPlan(table, hero, HANDS, rivals=rivals), pool).to_json()

    names = [name for name, lineup in TABLES.items() if lineup.bots[0].brain.has_sliders]
    tables = {name: TrainingTable.ready_made(name) for name in names}
    tables["card-room, with no rake"] = replace(tables["card-room"], rake=NO_RAKE)
    for name, table in tables.items():
        result = played(table, hero, REGULAR)
        lead = "{difference:+.1f} ±{band:.1f} over regular".format(**result["rivals"][0])
        style = "VPIP {vpip:.1%}, PFR {pfr:.1%}".format(**result["seats"][0])
        report(f"At {name}", _RATE.format(**result["seats"][0]), f"{lead}; {style}")
    for preset in PRESETS:
        for count in (1, 5):
            result = played(TrainingTable((hero.style,) * count), parse_hero(preset))
            report(f"{preset} against {count} of it", _RATE.format(**result["seats"][0]))


def ranges(bot):
    for seats in (6, 9):
        played = [
            1 - policy(after(seats, "f" * n), (), bot.brain)[FOLD].mean() for n in range(seats - 1)
        ]
        report(f"Played first in, at {seats} seats", " ".join(f"{each:.0%}" for each in played))
    for line in ("", "r"):
        shares = 100 * policy(after(2, line), (), bot.brain).mean(axis=1)
        report(
            f"Heads-up folds/calls/raises after “{line}”", "{:.0f}/{:.0f}/{:.0f}".format(*shares)
        )


def compare(bot, strategy):
    for line in ("", "r"):
        theirs = np.array([strategy[line][name] for name in GRID])[CELL_OF].T
        apart = np.abs(policy(after(2, line), (), bot.brain) - theirs).sum(axis=0).mean() / 2
        report(f"Hands played otherwise after “{line}”", f"{apart:.1%}")


def known_spots(bot):
    missed = []
    for spot in spots.SPOTS:
        view = spots.analysis_at(spot).view
        chances = policy(view.betting, view.board, bot.brain)[:, holding_of(view.hole)]
        if max(view.betting.legal_moves, key=chances.item).text not in spot["acceptable"]:
            missed.append(spot["name"])
    report("Known spots right", f"{len(spots.SPOTS) - len(missed)} of {len(spots.SPOTS)}", missed)


def speed(hero):
    for bots in (9, 5, 1):
        plans = (
            SimulationPlan(TrainingTable((each.style,) * bots), each, TIMED_HANDS)
            for each in (hero, REGULAR)
        )
        ours, theirs = fastest(*(lambda plan=plan: simulate(plan) for plan in plans), rounds=5)
        report(f"Speed of a table of {bots + 1}, beside one of regulars", f"{theirs / ours:.2f}×")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", nargs="?", default="sound")
    parser.add_argument("--compare", type=Path)
    options = parser.parse_args()
    hero = replace(parse_hero("sound"), style=bot_named(options.weights))
    ranges(hero.style)
    if options.compare:
        compare(hero.style, json.loads(options.compare.read_text(encoding="utf-8")))
    known_spots(hero.style)
    speed(hero)
    with workers.local(os.cpu_count()) as pool:
        matches(hero, pool)


if __name__ == "__main__":
    main()
