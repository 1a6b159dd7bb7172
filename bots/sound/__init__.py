"""The sound player's network: like `bots.network`, but wider, deeper, and with no reads.

Released brains play from this package, so what it computes never changes.
docs/sound.md describes it.
"""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from core.files import ORDINARY, replacing
from holdem.arrays import Ints, aligned, frozen

WIDTH = 96  # of the first hidden layer
SCORES = 2  # one for folding and one for raising; calling scores nothing
UNITS = 16  # sums of the first layer: its own part in each score, and then the second layer


class SoundWeights(NamedTuple):
    rows: Ints  # (features, WIDTH): what each feature adds to the first layer
    layer: Ints  # (HEADS, UNITS, WIDTH): the first layer's part in each unit
    outputs: Ints  # (HEADS, SCORES, UNITS): the second layer's part in each score

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(frozen(aligned(arrays[name])) for name in cls._fields))

    def save(self, path: Path) -> None:
        with replacing(path.resolve(), ORDINARY) as draft, draft.open("wb") as file:
            np.savez_compressed(file, **self._asdict())
