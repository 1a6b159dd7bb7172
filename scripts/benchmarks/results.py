"""How the presets play, what the coach and crude play win, and no limit. About half an hour."""

import os
from dataclasses import replace

from bots.profile import PRESETS
from bots.tables import TABLES
from coach.chart import Guide
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem import workers
from tests import cheats
from tests.no_limit import match

COACH, TEXTBOOK, REGULAR = map(parse_hero, ("coach", "textbook", "regular"))
BY_VALUES = replace(COACH.with_guide(Guide.VALUES), name="coach, by the values")
_CLOSE = ("default", "tough")  # The coach's lead over the textbook is small there.
_UNRAKED = [name for name, lineup in TABLES.items() if not lineup.rake]
RUNS = [
    *[("default", parse_hero(preset), (), 200_000) for preset in PRESETS],
    *[(t, COACH, (TEXTBOOK, REGULAR), 100_000 if t in _CLOSE else 10_000) for t in _UNRAKED],
    *[(table, BY_VALUES, (TEXTBOOK, REGULAR), 30_000) for table in _CLOSE],
    *[
        ("tough", hero, (), 10_000)
        for hero in (cheats.ALWAYS_CALL, cheats.ALWAYS_RAISE, cheats.EVERY_HAND)
    ],
    *[(table, cheats.EVERY_FLOP, (REGULAR,), 30_000) for table in ("tough", "default")],
]

NO_LIMIT = [
    ["regular", "house"],
    ["regular", *["house"] * 5],
    ["all-in", "regular"],
    ["all-in", *["regular"] * 5],
]


def main():
    for players in NO_LIMIT:
        print("No limit: {:+.0f} ±{:.0f}".format(*match(players, 30_000)), *players, flush=True)
    with workers.local(os.cpu_count()) as pool:
        for table, hero, rivals, hands in RUNS:
            plan = SimulationPlan(
                TrainingTable.ready_made(table), hero, hands, rivals=rivals, deals=1000
            )
            result = simulate(plan, pool)
            report = result.to_json()
            line = (
                "{profile}: {big_bets_per_100:+.1f} ±{band:.1f}, VPIP {vpip:.1%}, PFR {pfr:.1%}, "
                "aggression {aggression_factor:.2f}, showdown {went_to_showdown:.1%}"
            ).format(**report["seats"][0])
            flops, showdowns = (
                sum(getattr(seat["showdown"], name) for seat in result.totals.counts)
                for name in ("chances", "times")
            )
            line += f" ({showdowns / flops:.1%} for the whole table)"
            for rival in report["rivals"]:
                line += "; {difference:+.2f} ±{band:.2f} over {profile}".format(**rival)
            print(f"{table}, {hands:,} hands, {line}", flush=True)


if __name__ == "__main__":
    main()
