"""Writes the coach's win rates for the bankroll page. Run it after any change to the coach."""

import json
import os

from bots.brains import FOR_NEW_BOTS
from bots.tables import TABLES
from coach.analysis import VERSION
from game.simulation.heroes import parse_hero
from game.simulation.simulation import COACH_RATES, SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem import workers

HANDS, SEED = 10_000, 15


def made_by():
    tables = {name: TrainingTable.ready_made(name).digest for name in TABLES}
    return {"coach": VERSION, "brain": FOR_NEW_BOTS.name, "tables": tables}


def measured(name, pool):
    table = TrainingTable.ready_made(name)
    won = simulate(SimulationPlan(table, parse_hero("coach"), HANDS, SEED), pool).totals.winnings[0]
    rate, spread = won.per_100(table.big_bet), won.spread(table.big_bet)
    return {"rate": round(rate, 2), "spread": round(spread, 1), "sample": HANDS}


if __name__ == "__main__":
    with workers.local(os.cpu_count()) as pool:
        tables = {name: measured(name, pool) for name in TABLES}
    COACH_RATES.write_text(json.dumps({"tables": tables, "made_by": made_by()}) + "\n")
