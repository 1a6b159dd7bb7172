"""Writes the grids of the ready-made tables. Run it after any change to the coach's values."""

import json
import os

from bots.tables import TABLES
from game.analysis.sheet import READY_MADE, Grid, grids_for
from game.table.training_table import TrainingTable
from holdem import workers


def every_grid(table: TrainingTable) -> list[Grid]:
    return [grid for seat in range(table.size) for grid in grids_for(table, seat)]


GRIDS = [grid for name in TABLES for grid in every_grid(TrainingTable.ready_made(name))]


def filled(grid):
    return grid.key, "".join(grid.cells())


if __name__ == "__main__":
    with workers.local(max(os.cpu_count(), 2)) as pool:
        READY_MADE.write_text(json.dumps(dict(pool.executor.map(filled, GRIDS)), indent=0) + "\n")
