"""Many hands among bots that have weights, played by the compiled loop."""

import numpy as np

from bots.network import tendencies_of
from bots.style import HUMAN, Style
from game.table.training_table import TrainingTable
from holdem.arrays import Ints
from holdem.statistics import Winnings


def play_seat(
    table: TrainingTable, hero: Style, seed: int, indexes: range
) -> tuple[Ints, Ints, int]:
    """What `kernels.play_hands` gives with this bot in the player's chair."""
    from bots.compiled import weights_by_seat
    from game.simulation.kernels import play_hands
    from holdem.kernels.betting import setup_row

    weights = weights_by_seat(tuple(style.brain for style in (hero, *table.bots)))
    setup = np.array(setup_row(table.setup()))
    own, seen = (
        np.array([tendencies_of(style.profile) for style in (first, *table.bots)])
        for first in (hero, HUMAN)
    )
    numbers = np.arange(indexes.start, indexes.stop) + 1
    return play_hands(setup, seed, numbers, own, seen, weights)


def winnings_by_column(nets: Ints) -> list[Winnings]:
    """The squares of 2,000 hands at the highest stakes still fit in 64 bits."""
    sums, squares = nets.sum(axis=0).tolist(), np.square(nets).sum(axis=0).tolist()
    return [Winnings(len(nets), *pair) for pair in zip(sums, squares, strict=True)]
