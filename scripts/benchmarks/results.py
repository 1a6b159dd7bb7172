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
from scripts.shipped.win_rates import HANDS, SEED
from tests import cheats
from tests.no_limit import match

COACH, SOUND, REGULAR, RAKE_BLIND = map(parse_hero, ("coach", "sound", "regular", "rake-blind"))
BY_VALUES = replace(COACH.with_guide(Guide.VALUES), name="coach, by the values")
# The coach's lead on the sound player is small beside the luck at these, so they get more hands.
_LONGER = {"default": 50_000, "card-room": 60_000, "six-max": 20_000}
# The advice at a raked table was chosen in the light of the usual seed, so it is judged on another.
_SEEDS = {"card-room": 16}
COACH_RUNS = [
    ("default", BY_VALUES, (SOUND, REGULAR), 30_000),
    *[
        (name, COACH, (SOUND, REGULAR, *[RAKE_BLIND] * bool(lineup.rake)), _LONGER.get(name, HANDS))
        for name, lineup in TABLES.items()
    ],
]
RUNS = [
    *[("default", parse_hero(preset), (), 200_000) for preset in PRESETS],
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


def played(table, hero, rivals, hands, seed, pool):
    result = simulate(
        SimulationPlan(TrainingTable.ready_made(table), hero, hands, seed, rivals), pool
    )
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
    return result


def main():
    for players in NO_LIMIT:
        print("No limit: {:+.0f} ±{:.0f}".format(*match(players, 30_000)), *players, flush=True)
    with workers.local(os.cpu_count()) as pool:
        for run in COACH_RUNS:
            played(*run, _SEEDS.get(run[0], SEED), pool)
        for run in RUNS:
            played(*run, 0, pool)


if __name__ == "__main__":
    main()
