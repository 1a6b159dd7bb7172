"""The passes over the hands, and the rounding of their result to integers."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from bots.brains.sliders_2.public import HEADS, ROWS
from bots.brains.sliders_2.weights import SCALE, WIDTH, Weights
from bots.fitting.gradient import Network, add_gradient, climb
from bots.fitting.hands import Hands
from holdem.arrays import Floats, Ints, frozen
from holdem.parallel import Progress

_LARGEST = 8 * SCALE


@dataclass(frozen=True)
class Schedule:
    passes: int = 24
    batch: int = 256  # hands
    rate: float = 0.006  # at its peak
    decay: float = 0.02
    noise: float = 0.3  # a gradient that is smaller than this moves its weight less
    heads_up_repeats: int = 3  # in each pass, since there are few of those hands


def untrained(random: np.random.Generator) -> Network:
    rows, outputs = random.normal(0, 0.05, (ROWS, WIDTH)), random.normal(0, 0.1, (HEADS, 2, WIDTH))
    return Network(rows.astype(np.float32), outputs.astype(np.float32))


def train(
    hands: Hands, indexes: Ints, schedule: Schedule, progress: Progress | None = None
) -> Network:
    random = np.random.default_rng(0)
    network = untrained(random)
    gradient = Network(*map(np.zeros_like, network))
    moments = [np.zeros((2, part.size), np.float32) for part in network]
    guesses = hands.holdings.copy()
    visits = np.repeat(
        indexes, np.where(hands.setups[indexes, 0] == 2, schedule.heads_up_repeats, 1)
    )
    batches = ceil(len(visits) / schedule.batch)
    steps = schedule.passes * batches
    for step in range(steps):
        if not step % batches:
            random.shuffle(visits)
        batch = visits[step % batches :: batches].copy()
        add_gradient(hands, batch, guesses, network, gradient, step << 32)
        rate = schedule.rate * min((step + 1) / min(200, steps / 10), 1 - step / steps)
        for part, slope, means in zip(network, gradient, moments, strict=True):
            climb(part.ravel(), slope.ravel(), means, rate, schedule.decay, schedule.noise)
        if progress:
            progress((step + 1) / steps)
    return network


def rounded(network: Network, population: Floats) -> Weights:
    rows, outputs = (np.rint(SCALE * part).clip(-_LARGEST, _LARGEST) for part in network)
    return Weights(frozen(rows.astype(np.int16)), frozen(outputs.astype(np.int16)), population)
