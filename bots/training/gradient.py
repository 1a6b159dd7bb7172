"""The network's weights in floats: their gradient at one decision, and a step of Adam.

Hands are played with the weights rounded to integers, as they will ship, and the gradient is taken
as if the rounding were not there. No sum is reordered, so a run can be repeated to the last bit.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bots.network import SCALE
from bots.sound import SCORES, UNITS, WIDTH, SoundWeights
from bots.sound.scores import MOST_ACTIVE, BettingSums, CardSums
from holdem.arrays import Flags, Ints
from holdem.kernels.compiler import step

Singles: TypeAlias = NDArray[np.float32]
LARGEST = 8  # of a weight

_F, _U = np.float32, np.uint64
_NOISE = _F(0.3)  # a gradient well below this moves its weight less


class Gradient(NamedTuple):
    """The first three are shaped as in `SoundWeights`."""

    rows: Singles
    layer: Singles
    outputs: Singles
    is_touched: Flags  # by row
    scratch: Singles  # (2, WIDTH)


@step
def add_decision(
    gradient: Gradient,
    turn: BettingSums,
    seen: CardSums,
    to_fold: float,
    to_raise: float,
    weights: SoundWeights,
) -> None:
    """Add the gradient of the two scores, times these slopes. `scores` must have just been run."""
    head, layer, outputs = _U(turn.head), weights.layer, weights.outputs
    active, back = gradient.scratch[0], gradient.scratch[1]
    by_row, by_unit = gradient.rows, gradient.layer
    for unit in range(WIDTH):
        active[unit], back[unit] = _F(turn.active[unit]) * _F(1 / SCALE), 0
    for each in range(UNITS):
        slope, second = _F(to_raise if each else to_fold), turn.units[each]
        if each >= SCORES:
            gradient.outputs[head, 0, each] += _F(to_fold * second / SCALE)
            gradient.outputs[head, 1, each] += _F(to_raise * second / SCALE)
            slope = _F((to_fold * outputs[head, 0, each] + to_raise * outputs[head, 1, each]) / SCALE)
            if not 0 < second < MOST_ACTIVE:
                continue
        for unit in range(WIDTH):
            by_unit[head, each, unit] += slope * active[unit]
        slope *= _F(1 / SCALE)
        for unit in range(WIDTH):
            back[unit] += slope * _F(layer[head, each, unit])
    for unit in range(WIDTH):
        back[unit] = back[unit] if 0 < turn.active[unit] < MOST_ACTIVE else _F(0)
    for place in range(len(turn.rows) + seen.row_count):
        is_betting = place < len(turn.rows)
        row = _U(turn.rows[place]) if is_betting else _U(seen.rows[place - len(turn.rows)])
        gradient.is_touched[row] = True
        for unit in range(WIDTH):
            by_row[row, unit] += back[unit]


@step
def climb(
    learned: Singles,
    rounded: Ints,
    slopes: Singles,
    is_touched: Flags,
    first: int,
    last: int,
    rate: float,
    decay: float,
    momentum: float,
) -> None:
    """One step for each of these rows that any job touched. It clears their gradient.

    `learned` is (3, rows, width): the weights and Adam's two means. `slopes` is (jobs, rows, width)
    and `is_touched` is (jobs, rows).
    """
    width, pace, kept = learned.shape[2], _F(rate), _F(1 - rate * decay)
    for row in range(_U(first), _U(last)):
        is_due = False
        for job in range(len(slopes)):
            is_due |= is_touched[job, row]
            if job and is_touched[job, row]:
                for unit in range(width):
                    slopes[0, row, unit] += slopes[job, row, unit]
                    slopes[job, row, unit] = 0
            is_touched[job, row] = False
        if not is_due:
            continue
        weights, means, squares = learned[0, row], learned[1, row], learned[2, row]
        total, whole = slopes[0, row], rounded[row]
        for unit in range(width):
            # The tiny term keeps the means of a dead unit from becoming slow, subnormal floats.
            means[unit] = _F(momentum) * means[unit] + _F(1 - momentum) * total[unit] + _F(1e-20)
        for unit in range(width):
            square = total[unit] * total[unit]
            squares[unit] = _F(0.99) * squares[unit] + _F(0.01) * square + _F(1e-20)
            total[unit] = 0
        for unit in range(width):
            moved = kept * weights[unit] + pace * means[unit] / (np.sqrt(squares[unit]) + _NOISE)
            moved = moved if moved < _F(LARGEST) else _F(LARGEST)
            weights[unit] = moved if moved > _F(-LARGEST) else _F(-LARGEST)
        for unit in range(width):
            whole[unit] = np.int32(np.rint(weights[unit] * _F(SCALE)))
