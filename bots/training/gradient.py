"""The network's weights in floats: their gradient at one decision, and a step up it.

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

_F, _U = np.float32, np.uint64
_LARGEST, _DECAY = _F(8), 0.01  # of a weight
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
            slope = _F(
                (to_fold * outputs[head, 0, each] + to_raise * outputs[head, 1, each]) / SCALE
            )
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
    weights: Singles,
    squares: Singles,
    rounded: Ints,
    slopes: Singles,
    is_touched: Flags,
    first: int,
    last: int,
    rate: float,
) -> None:
    """One step of RMSProp for each of these rows that any job touched. It clears their gradient.

    `slopes` is (jobs, rows, width) and `is_touched` is (jobs, rows). There is no momentum, since
    players who answer each other late go round in circles.
    """
    width, pace, kept = weights.shape[1], _F(rate), _F(1 - rate * _DECAY)
    for row in range(_U(first), _U(last)):
        total, is_due = slopes[0, row], False
        for job in range(len(slopes)):
            is_due |= is_touched[job, row]
            if job and is_touched[job, row]:
                for unit in range(width):
                    total[unit] += slopes[job, row, unit]
                    slopes[job, row, unit] = 0
            is_touched[job, row] = False
        if not is_due:
            continue
        for unit in range(width):
            # The tiny term keeps the mean of a dead unit from becoming a slow, subnormal float.
            square = _F(0.01) * total[unit] * total[unit] + _F(1e-20)
            squares[row, unit] = square = _F(0.99) * squares[row, unit] + square
            moved = kept * weights[row, unit] + pace * total[unit] / (np.sqrt(square) + _NOISE)
            moved = moved if moved < _LARGEST else _LARGEST
            weights[row, unit], total[unit] = moved if moved > -_LARGEST else -_LARGEST, 0
        for unit in range(width):
            rounded[row, unit] = np.int32(np.rint(weights[row, unit] * _F(SCALE)))
