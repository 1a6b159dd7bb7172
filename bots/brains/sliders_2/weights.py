"""The numbers that `manage.py fit` learns, and their file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints, frozen

FILE = Path(__file__).with_name("weights.npz")
WIDTH = 64  # of the hidden layer
SCALE = 256  # a weight of one, as a whole number


class Weights(NamedTuple):
    rows: Ints  # (features, WIDTH): what each feature adds to the hidden layer
    outputs: Ints  # (HEADS, 2, WIDTH): the hidden layer's part in the fold and the raise score
    population: Floats  # (choices, situations): how often people do each, as in bots.tendencies

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **self._asdict())


def load(path: Path) -> Weights:
    with np.load(path) as arrays:
        return Weights(*(frozen(arrays[name]) for name in Weights._fields))


@cache
def shipped() -> Weights:
    return load(FILE)
