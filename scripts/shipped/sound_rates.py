"""Writes the sound player's results at the ready-made tables. Run it when a table is added."""

import json
import os
from dataclasses import astuple

from bots.tables import TABLES
from game.simulation.sound_rates import SHIPPED, key_of, simulated
from game.table.training_table import TrainingTable
from holdem import workers

HANDS = 10_000_000

if __name__ == "__main__":
    tables = [TrainingTable.ready_made(name) for name in TABLES]
    with workers.local(os.cpu_count()) as pool:
        rates = {key_of(each.digest): astuple(simulated(each, HANDS, pool)) for each in tables}
    SHIPPED.write_text(json.dumps(rates) + "\n")
