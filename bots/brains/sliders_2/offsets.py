"""What `sliders-2` adds to its learned scores, for habits that the data shows too little of."""

from bots.brains.sliders_2.public import Decision
from holdem.arrays import Ints
from holdem.kernels.betting import State
from holdem.kernels.compiler import step


@step
def offsets(decision: Decision, state: State, own: Ints, images: Ints) -> tuple[int, int]:
    """For the fold score and the raise score, in `UNIT`s."""
    return 0, 0
