"""A training run: where it starts, its schedule, its steps on every core, and its checkpoint."""

from concurrent.futures import Executor
from functools import partial
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from bots.brains import SLIDERS_2
from bots.network import SCALE, UNIT, tendencies_of
from bots.network import WIDTH as SLIDERS_WIDTH
from bots.network.cards import HOLDING_ROWS
from bots.network.public import INPUTS, ROWS_A_STREET
from bots.profile import AVERAGE, Profile
from bots.sound import SCORES, UNITS, WIDTH, SoundWeights
from bots.sound.betting import ROWS
from bots.sound.scores import HEADS
from bots.sound.strength import strength_table
from bots.training.gradient import Gradient, Singles, climb
from bots.training.self_play import Players, Pulls, Scratch, add_hands
from bots.training.tables import draw_tables
from holdem.arrays import Floats, aligned, frozen
from holdem.rules import MOST_SEATS
from holdem.streams import Stream

PERSON = Profile(42, 100, 68, 50)  # a good regular: where training starts, and is pulled toward
HANDS_A_STEP = 2_000
_RATE, _LAST_RATE, _WARM_UP = 0.004, 0.0004, 50  # the last in steps
_PULL, _LAST_PULL = 0.08, 0.012  # in big bets
_DECAY = 0.01
_MOMENTUM = 0.0
_TO_AVERAGE, _FROM_ZERO, _LAST_FROM_ZERO = 0.3, 0.003, 0.001
_MEMORY = 0.05
_AVERAGED = 0.2
_MOST_TABLES = 40_000
_SHAPES = (ROWS, WIDTH), (HEADS, UNITS, WIDTH), (HEADS, SCORES, UNITS)


class Run(NamedTuple):
    """All that decides the result."""

    seed: int
    hands: int
    jobs: int

    @property
    def steps(self) -> int:
        return ceil(self.hands / HANDS_A_STEP)


def starting_weights(random: Random) -> list[Singles]:
    """Those of `sliders-2` at the sliders of `PERSON`, and new units that have no say as yet."""
    rows, layer, outputs = (np.zeros(shape, np.float32) for shape in _SHAPES)
    old_rows, old_outputs = (part / SCALE for part in SLIDERS_2.weights[:2])
    rows[: len(old_rows), :SLIDERS_WIDTH] = old_rows
    own = np.array(tendencies_of(PERSON)) / UNIT
    for first in range(HOLDING_ROWS, len(old_rows), ROWS_A_STREET):
        # What the sliders add goes into the first feature's rows, of which one is always chosen.
        for place, amount in enumerate([*own, *(own[[0, 2, 3]] ** 2 / 2)]):
            rows[first + INPUTS : first + INPUTS + 30, :SLIDERS_WIDTH] += amount * old_rows[first + place]
        rows[first : first + INPUTS] = 0
    layer[:, :SCORES, :SLIDERS_WIDTH] = old_outputs.repeat(2, axis=0)
    for part, spread in (rows[: len(old_rows), SLIDERS_WIDTH:], 0.08), (layer[:, SCORES:], 0.15):
        part[:] = np.reshape([random.uniform(-spread, spread) for _ in range(part.size)], part.shape)
    return [rows, layer, outputs]


def _rounded(part: Singles) -> np.ndarray:
    return aligned(np.rint(SCALE * part).astype(np.int16))


def _flat(array: np.ndarray) -> np.ndarray:
    """A view of (stack, ..., width) as (stack, rows, width)."""
    return array.reshape(len(array), -1, array.shape[-1])


class Trainer:
    """Between steps, `state` is all that a run has to remember."""

    def __init__(self, run: Run) -> None:
        self.run, self.done = run, 0
        random, self._dice = Random(run.seed), Stream(run.seed, "training").seed() >> 1
        start = starting_weights(random)
        self._learned = [aligned(np.stack([part, 0 * part, 0 * part])) for part in start]
        self._sums = [np.zeros(part.shape) for part in start]
        self._averages = [part.copy() for part in start]
        self._rounded_averages = [*map(_rounded, start)]
        self._rounded = [*map(_rounded, start)]
        self._tables = draw_tables(min(run.hands, _MOST_TABLES), random)
        self._slopes = [aligned(np.zeros((run.jobs, *part.shape), np.float32)) for part in start]
        self._is_touched = [np.zeros(_flat(each).shape[:2], bool) for each in self._slopes]
        self._scratches = [Scratch.empty() for _ in range(run.jobs)]
        self._players = Players(
            SoundWeights(*(frozen(part.view()) for part in self._rounded)),
            SoundWeights(*(frozen(part.view()) for part in self._rounded_averages)),
            strength_table(),
            SLIDERS_2.weights,
            np.array(tendencies_of(PERSON)),
            np.array([tendencies_of(AVERAGE)] * MOST_SEATS),
        )

    def step(self, threads: Executor) -> Floats:
        """Learn from the next hands, and return their score as `add_hands` gives it."""
        run, jobs, share = self.run, range(self.run.jobs), self.done / self.run.steps
        pull = _PULL * (_LAST_PULL / _PULL) ** min(share / 0.7, 1)
        rate = (_RATE + (_LAST_RATE - _RATE) * share) * min((self.done + 1) / _WARM_UP, 1)
        scores = [*threads.map(partial(self._play, pull=Pulls(pull, _TO_AVERAGE, _FROM_ZERO + (_LAST_FROM_ZERO - _FROM_ZERO) * share)), jobs)]
        for is_touched in self._is_touched[1:]:
            is_touched[:] = True
        [*threads.map(partial(self._climb, rate=rate), jobs)]
        self.done += 1
        if not self.done % 16:
            for average, rounded, learned in zip(self._averages, self._rounded_averages, self._learned):
                average += min(16 / (_MEMORY * run.steps), 1) * (learned[0] - average)
                rounded[:] = _rounded(average)
        left = run.steps - self.done
        if left <= _AVERAGED * run.steps and not left % 8:
            for total, learned in zip(self._sums, self._learned, strict=True):
                total += learned[0]
        return np.sum(scores, axis=0)

    def _play(self, job: int, pull: float) -> Floats:
        first = self.done * HANDS_A_STEP
        count = min(HANDS_A_STEP, self.run.hands - first)
        start, end = (first + count * each // self.run.jobs for each in (job, job + 1))
        slopes = (each[job] for each in self._slopes)
        gradient = Gradient(*slopes, self._is_touched[0][job], aligned(np.zeros((2, WIDTH), np.float32)))
        scratch = self._scratches[job]
        return add_hands(start, end, self._tables, self._players, scratch, gradient, pull, self._dice)

    def _climb(self, job: int, rate: float) -> None:
        parts = zip(self._learned, self._rounded, self._slopes, self._is_touched, strict=True)
        for learned, rounded, slopes, is_touched in parts:
            whole = rounded.reshape(-1, rounded.shape[-1])
            first, last = (len(whole) * each // self.run.jobs for each in (job, job + 1))
            climb(_flat(learned), whole, _flat(slopes), is_touched, first, last, rate, _DECAY, _MOMENTUM)

    @property
    def weights(self) -> SoundWeights:
        """The result of a finished run."""
        count = int(_AVERAGED * self.run.steps) // 8 + 1
        return SoundWeights(*(frozen(_rounded(total / count)) for total in self._sums))
