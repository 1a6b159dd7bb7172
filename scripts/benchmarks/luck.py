"""How often the luck-adjusted rate of 1,000 hands holds that of a long simulation.

`scripts/bench luck 10` takes ten seeds for each bot at each table, in place of 30.
"""

import os
import sys
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem import workers
from scripts.benchmarks.timing import report

BOTS, TABLES = ("station", "regular", "maniac", "rock"), ("heads-up", "six-max", "default")
HANDS, LONG = 1_000, 3_000_000


def adjusted(plan, seed):
    result = simulate(replace(plan, hands=HANDS, seed=seed, is_luck_adjusted=True)).to_json()
    rate = result["luck_adjusted"]
    return rate["big_bets_per_100"], rate["band"], result["seats"][0]["band"]


def main(seeds):
    held = []
    with workers.local(os.cpu_count()) as pool:
        for name, bot in product(TABLES, BOTS):
            plan = SimulationPlan(TrainingTable.ready_made(name), parse_hero(bot), LONG)
            true = simulate(plan, pool).totals.winnings[0].per_100(plan.table.big_bet)
            runs = workers.in_order(pool.executor, partial(adjusted, plan), range(1, seeds + 1), 8)
            rates, bands, raw = np.array(list(runs)).T
            held += (holds := list(abs(rates - true) <= bands))
            found = (
                f"{rates.mean():+.1f} for {true:+.1f}, ±{bands.mean():.1f} for ±{raw.mean():.1f}"
            )
            report(
                f"{bot} at {name}: {found}",
                f"{sum(holds)} of {seeds}, {np.mean(bands / raw):.2f}",
                "about 95%, at most 0.25",
            )
    report(f"Of all {len(held)} runs, the band holds in", f"{np.mean(held):.1%}", "about 95%")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
