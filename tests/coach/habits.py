"""What a player who always takes the coach's advice does in some kinds of spot."""

import numpy as np

from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.holdings import CELL_SIZES, COUNT
from holdem.rules import Move


def decisions(name, hands, seed=0, deals=1000):
    table = TrainingTable.ready_made(name)
    for number in range(1, hands + 1):
        dealt = TrainingHand.start(table, seed, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            yield (analysis := analysis_of(dealt, deals))
            dealt = dealt.act(analysis.advice)


def shares_of(grid):
    """Of all holdings, those with which it folds, calls and raises."""
    cells = np.array([*"".join(grid.cells()).lower()])
    return [CELL_SIZES[cells == move.letter].sum() / COUNT for move in Move]
