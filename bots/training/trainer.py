"""A training run: where it starts, its schedule, its steps on every core, and its checkpoint."""

from concurrent.futures import Executor
from functools import partial
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from bots.brains import SLIDERS_2
from bots.network import SCALE, tendencies_of
from bots.network import WIDTH as SLIDERS_WIDTH
from bots.network.public import with_own_sliders
from bots.profile import AVERAGE, Profile
from bots.sound import SCORES, UNITS, WIDTH, SoundWeights
from bots.sound.betting import ROWS
from bots.sound.scores import HEADS
from bots.sound.strength import strength_table
from bots.training.gradient import Gradient, Singles, climb
from bots.training.self_play import Players, Pulls, Scratch, add_hands
from bots.training.tables import draw_tables
from core.files import replacing
from holdem.arrays import Floats, Ints, aligned, frozen
from holdem.errors import BadSetup, quoted
from holdem.kernels.compiler import fingerprint
from holdem.rules import MOST_SEATS
from holdem.streams import Stream

PERSON = Profile(42, 100, 68, 50)  # a good regular: where training starts, and is pulled toward
HANDS_A_STEP = 2_000
# Each of these pairs is the first step's and the last's.
_RATE = 0.0035, 0.0001
_TO_PERSON = 0.08, 0.012
_FROM_ZERO = 0.004, 0.001
_TO_AVERAGE = 0.3
_WARM_UP, _MEMORY, _BETWEEN_AVERAGES = 50, 400, 16  # in steps
_KEPT = 0.2  # the last share of the steps, whose mean is the result
_MOST_TABLES = 40_000


class Run(NamedTuple):
    """All that decides the result."""

    seed: int
    hands: int
    jobs: int

    @property
    def steps(self) -> int:
        return ceil(self.hands / HANDS_A_STEP)

    def __str__(self) -> str:
        return f"--seed {self.seed} --hands {self.hands} --jobs {self.jobs}"


def starting_weights(random: Random) -> list[Singles]:
    """Those of `sliders-2` at the sliders of `PERSON`, and new units that have no say as yet."""
    shapes = (ROWS, WIDTH), (HEADS, UNITS, WIDTH), (HEADS, SCORES, UNITS)
    rows, layer, outputs = (np.zeros(shape, np.float32) for shape in shapes)
    old_rows = with_own_sliders(SLIDERS_2.weights.rows, tendencies_of(PERSON))
    rows[: len(old_rows), :SLIDERS_WIDTH] = old_rows / SCALE
    layer[:, :SCORES, :SLIDERS_WIDTH] = SLIDERS_2.weights.outputs.repeat(2, axis=0) / SCALE
    for part, spread in (rows[: len(old_rows), SLIDERS_WIDTH:], 0.08), (layer[:, SCORES:], 0.15):
        part.flat[:] = [random.uniform(-spread, spread) for _ in range(part.size)]
    return [rows, layer, outputs]


def _rounded(weights: Singles | Floats) -> Ints:
    return np.rint(SCALE * weights).astype(np.int16)


class _Part:
    """One of the arrays of `SoundWeights`, with all that training keeps of it."""

    def __init__(self, start: Singles, jobs: int) -> None:
        # The weights, the mean square of their gradient, their recent average and their kept mean.
        self.kept = aligned(np.stack([start, 0 * start, start, 0 * start]))
        self.weights, self.squares, self.average, self.result = self.kept
        self.rounded = aligned(_rounded(self.kept[[0, 2]]))  # the weights and their average
        self.slopes = aligned(np.zeros((jobs, *start.shape), np.float32))
        self.is_touched = np.zeros((jobs, start.size // start.shape[-1]), bool)

    def climb(self, job: int, rate: float) -> None:
        """This job's share of the rows."""
        jobs, rows = self.is_touched.shape
        weights, squares = self.kept[:2].reshape(2, rows, -1)
        rounded, slopes = self.rounded[0].reshape(rows, -1), self.slopes.reshape(jobs, rows, -1)
        first, last = rows * job // jobs, rows * (job + 1) // jobs
        climb(weights, squares, rounded, slopes, self.is_touched, first, last, rate)


class Trainer:
    def __init__(self, run: Run) -> None:
        self.run, self.steps_done, self._kept_count = run, 0, 0
        random, self._dice = Random(run.seed), Stream(run.seed, "training").seed() >> 1
        self._parts = [_Part(start, run.jobs) for start in starting_weights(random)]
        self._tables = draw_tables(min(run.hands, _MOST_TABLES), random)
        self._scratches = [Scratch.empty() for _ in range(run.jobs)]
        self._players = Players(
            SoundWeights(*(frozen(part.rounded[0]) for part in self._parts)),
            SoundWeights(*(frozen(part.rounded[1]) for part in self._parts)),
            strength_table(),
            SLIDERS_2.weights,
            np.array(tendencies_of(PERSON)),
            np.array([tendencies_of(AVERAGE)] * MOST_SEATS),
        )

    @property
    def hands_done(self) -> int:
        return min(self.steps_done * HANDS_A_STEP, self.run.hands)

    @property
    def weights(self) -> SoundWeights:
        """The result, once the run is over."""
        return SoundWeights(*(_rounded(part.result) for part in self._parts))

    def step(self, threads: Executor) -> Floats:
        """Learn from the next hands, and return their score as `add_hands` gives it."""
        jobs, steps = range(self.run.jobs), self.run.steps
        left = 1 - self.steps_done / steps
        pulls = Pulls(
            _falling(_TO_PERSON, left * left * left * left), _TO_AVERAGE, _falling(_FROM_ZERO, left)
        )
        rate = _falling(_RATE, left) * min((self.steps_done + 1) / _WARM_UP, 1)
        scores = [*threads.map(partial(self._play, pulls=pulls), jobs)]
        for part in self._parts[1:]:  # Only the first layer has rows that a step may not use.
            part.is_touched[:] = True
        for _ in threads.map(partial(self._climb, rate=rate), jobs):
            pass
        self.steps_done += 1
        if not (steps - self.steps_done) % _BETWEEN_AVERAGES:
            self._update_averages()
        return sum(scores, np.zeros(3))

    def _play(self, job: int, pulls: Pulls) -> Floats:
        start = self.hands_done
        count = min(HANDS_A_STEP, self.run.hands - start)
        first, last = (start + count * each // self.run.jobs for each in (job, job + 1))
        rows, layer, outputs = (part.slopes[job] for part in self._parts)
        scratch = aligned(np.zeros((2, WIDTH), np.float32))
        gradient = Gradient(rows, layer, outputs, self._parts[0].is_touched[job], scratch)
        tables, players, room = self._tables, self._players, self._scratches[job]
        return add_hands(first, last, tables, players, room, gradient, pulls, self._dice)

    def _climb(self, job: int, rate: float) -> None:
        for part in self._parts:
            part.climb(job, rate)

    def _update_averages(self) -> None:
        steps = self.run.steps
        self._kept_count += (is_kept := self.steps_done >= (1 - _KEPT) * steps)
        fresh = min(_BETWEEN_AVERAGES / min(_MEMORY, steps / 10), 1)
        for part in self._parts:
            part.average += fresh * (part.weights - part.average)
            part.rounded[1] = _rounded(part.average)
            if is_kept:
                part.result += (part.weights - part.result) / self._kept_count

    def save_checkpoint(self, path: Path) -> None:
        about: dict[str, Any] = {"run": self.run, "version": fingerprint(__name__)}
        about["counts"] = self.steps_done, self._kept_count
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, *(part.kept for part in self._parts), **about)

    def resume(self, path: Path) -> None:
        """Go on from a checkpoint of this same run, exactly as if it had never stopped."""
        name, afresh = quoted(str(path), 200), "Delete it to start again."
        try:
            with np.load(path) as stored:
                version, run = stored["version"], Run(*stored["run"].tolist())
                counts, kept = stored["counts"], [stored[f"arr_{n}"] for n in range(3)]
        except (BadZipFile, EOFError, KeyError, ValueError):
            raise BadSetup(f"The checkpoint {name} is damaged. {afresh}") from None
        if version != fingerprint(__name__):
            raise BadSetup(f"The checkpoint {name} is from another version. {afresh}")
        if run != self.run:
            raise BadSetup(f"The checkpoint {name} goes on only with {run}. {afresh}")
        self.steps_done, self._kept_count = counts.tolist()
        for part, arrays in zip(self._parts, kept, strict=True):
            part.kept[:], part.rounded[:] = arrays, _rounded(arrays[[0, 2]])


def _falling(ends: tuple[float, float], left: float) -> float:
    return ends[1] + left * (ends[0] - ends[1])
