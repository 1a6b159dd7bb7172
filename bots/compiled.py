"""Brains in a hot loop: the three steps of a decision, each by the network of the seat's brain.

As with `holdem.kernels`, import this only where it is used.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from bots.brains.brain import Brain, SoundNetwork
from bots.network import scores as sliders
from bots.network.cards import Board
from bots.sound import scores as sound
from bots.sound.strength import strength_table
from holdem.arrays import Ints, aligned, frozen
from holdem.kernels.betting import State
from holdem.kernels.compiler import hot_step


def _either(of_sliders: np.dtype[Any], of_sound: np.dtype[Any]) -> np.dtype[Any]:
    """A record in which the two share their room."""
    names, formats = ["sliders", "sound"], [of_sliders, of_sound]
    return np.dtype({"names": names, "formats": formats, "offsets": [0, 0]}, align=True)


BETTING_SUMS = _either(sliders.BETTING_SUMS, sound.BETTING_SUMS)
CARD_SUMS = _either(sliders.CARD_SUMS, sound.CARD_SUMS)


class SeatWeights(NamedTuple):
    """The different brains at a table are numbered, with those that have sliders first."""

    brain_of: Ints  # by seat
    brains: int
    rows: Ints  # these two are stacks of the parts of `bots.network.Weights`
    outputs: Ints
    sound_rows: Ints  # and these three of `bots.sound.SoundWeights`
    sound_layers: Ints
    sound_outputs: Ints
    strengths: Ints


@lru_cache(maxsize=64)
def weights_by_seat(brains: tuple[Brain, ...]) -> SeatWeights:
    different = sorted(
        {*brains}, key=lambda each: (isinstance(each.decide, SoundNetwork), each.name)
    )
    brain_of = frozen(np.array([*map(different.index, brains)]))
    return SeatWeights(brain_of, len(different), *_stacks(*different))


@cache
def _stacks(*brains: Brain) -> tuple[Ints, ...]:
    without = [each.decide.weights for each in brains if isinstance(each.decide, SoundNetwork)]
    with_sliders = [each.weights for each in brains[: len(brains) - len(without)]]
    return (
        _stack([each.rows for each in with_sliders], 2),
        _stack([each.outputs for each in with_sliders], 3),
        _stack([each.rows for each in without], 2),
        _stack([each.layer for each in without], 3),
        _stack([each.outputs for each in without], 3),
        strength_table() if without else frozen(np.zeros((0, 0, 0), np.int8)),
    )


def _stack(parts: list[Ints], dimensions: int) -> Ints:
    """An empty one has the type of a full one, so that a kernel is compiled once for both."""
    return frozen(
        aligned(np.stack(parts)) if parts else np.zeros((0,) * (1 + dimensions), np.int16)
    )


@hot_step
def prepare(
    turn: Any, state: State, own: Ints, images: Ints, weights: SeatWeights, brain: int
) -> None:
    """Work out all that follows from the betting, in a record of `BETTING_SUMS`."""
    if brain < len(weights.rows):
        sliders.prepare(turn.sliders, state, own, images, weights.rows[brain])
    else:
        sound.prepare(turn.sound, state, weights.sound_rows[brain - len(weights.rows)])


@hot_step
def look(seen: Any, board: Board, holding: int, weights: SeatWeights, brain: int) -> None:
    """Work out all that follows from the cards, in a record of `CARD_SUMS`."""
    if brain < len(weights.rows):
        sliders.look(seen.sliders, board, holding, weights.rows[brain])
    else:
        rows = weights.sound_rows[brain - len(weights.rows)]
        sound.look(seen.sound, board, holding, rows, weights.strengths)


@hot_step
def choose(
    turn: Any, seen: Any, board: Board, holding: int, draw: int, weights: SeatWeights, brain: int
) -> int:
    """The move for a draw from 0 to `CERTAIN` − 1."""
    if brain < len(weights.rows):
        outputs = weights.outputs[brain]
        return sliders.choose(turn.sliders, seen.sliders, board, holding, draw, outputs)
    brain -= len(weights.rows)
    layer, outputs = weights.sound_layers[brain], weights.sound_outputs[brain]
    return sound.choose(turn.sound, seen.sound, board, holding, draw, layer, outputs)
