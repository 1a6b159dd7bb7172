"""The passes over the hands, and the rounding of their result to integers."""

from math import ceil

import numpy as np

from bots.brains.sliders_2.public import HEADS, ROWS
from bots.brains.sliders_2.weights import SCALE, WIDTH, Weights
from bots.fitting.gradient import Network, add_gradient, climb
from bots.fitting.hands import UNKNOWN, Hands
from holdem.arrays import Floats, Ints, frozen
from holdem.parallel import Progress

_HELD_OUT_ONE_IN, _MOST_HELD_OUT = 20, 10_000
_BATCH, _FEWEST_BATCHES = 256, 50  # hands in a step, and steps in a pass
_RATE, _WARM_UP = 0.006, 0.02  # the peak, and the share of the steps that lead up to it
_HEADS_UP_VISITS = 3  # in each pass, since there are few of those hands
_LARGEST = 8 * SCALE


def split(hands: int) -> tuple[Ints, Ints]:
    """The indexes of the hands to fit, and of those to hold out."""
    shuffled = np.random.default_rng(0).permutation(hands)
    held_out = min(hands // _HELD_OUT_ONE_IN, _MOST_HELD_OUT)
    return shuffled[held_out:], shuffled[:held_out]


def untrained(random: np.random.Generator) -> Network:
    rows, outputs = random.normal(0, 0.05, (ROWS, WIDTH)), random.normal(0, 0.1, (HEADS, 2, WIDTH))
    return Network(rows.astype(np.float32), outputs.astype(np.float32))


def fit(
    hands: Hands, indexes: Ints, population: Floats, passes: int, progress: Progress | None = None
) -> Weights:
    random = np.random.default_rng(0)
    network = untrained(random)
    gradient = Network(*map(np.zeros_like, network))
    moments = [np.zeros((2, part.size), np.float32) for part in network]
    guesses, is_used = np.full_like(hands.holdings, UNKNOWN), np.zeros(ROWS, bool)
    visits = np.repeat(indexes, np.where(hands.setups[indexes, 0] == 2, _HEADS_UP_VISITS, 1))
    batches = max(ceil(len(visits) / _BATCH), _FEWEST_BATCHES)
    steps = passes * batches
    for step in range(steps):
        if not step % batches:
            random.shuffle(visits)
        batch = visits[step % batches :: batches].copy()
        add_gradient(hands, batch, guesses, network, gradient, step << 32)
        if step < batches:
            is_used |= gradient.rows.any(axis=1)
        rate = _RATE * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        for part, slope, means in zip(network, gradient, moments, strict=True):
            climb(part.ravel(), slope.ravel(), means, rate)
        if progress:
            progress((step + 1) / steps)
    network.rows[~is_used] = 0  # a situation that never came up should add nothing
    rows, outputs = (np.rint(SCALE * part).clip(-_LARGEST, _LARGEST) for part in network)
    return Weights(frozen(rows.astype(np.int16)), frozen(outputs.astype(np.int16)), population)
