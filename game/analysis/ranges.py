"""How a whole range plays a spot: by a player's own brain, or by the coach's advice."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bots.brains.brain import Policy
from coach.analysis import Analysis
from game.analysis.spots import StudySpot
from holdem.arrays import Flags, Floats, Ints
from holdem.holdings import CELL_OF, COUNT, GRID, Holding, Range, avoiding, cards_of, cell_totals
from holdem.rules import Move

IN_RANGE = 0.002  # of the weight of the likeliest holding
UNASKED = "-"
NO_ADVICE = UNASKED * COUNT
_NONE = np.zeros(COUNT, bool)


class RangeMix(NamedTuple):
    """A combo is one holding at full weight."""

    weights: Range  # 0 where a holding is blocked
    policy: Policy
    possible: Flags  # (1326,)
    adjusted: Flags = _NONE  # (1326,): where the move is the coach's adjustment
    values: Floats | None = None  # (3, 1326): of each move, from the solver

    @property
    def combos(self) -> Floats:
        """(3,): those that fold, call and raise."""
        totals: Floats = self.policy @ self.weights
        return totals

    def combos_by(self, group: Ints, groups: int) -> Floats:
        """(groups, 3), where `group` has the group of each holding."""
        moves = [np.bincount(group, self.weights * chances, groups) for chances in self.policy]
        return np.array(moves, float).T

    @property
    def cells(self) -> Floats:
        """(169, 3): combos."""
        return self.combos_by(CELL_OF, len(GRID))

    @property
    def fills(self) -> Floats:
        """(169,): how much of each starting hand is left, where the likeliest holding is whole."""
        room = cell_totals(self.possible.astype(float)) * self.weights.max()
        fills: Floats = cell_totals(self.weights) / np.where(room, room, 1)
        return fills

    @property
    def in_range(self) -> Flags:
        held: Flags = self.weights > IN_RANGE * self.weights.max()
        return held


def own_mix(spot: StudySpot) -> RangeMix:
    return RangeMix(spot.weights, spot.policy, avoiding(spot.blockers))


def letter_of(analysis: Analysis) -> str:
    """The advice, as a capital if it is an adjustment."""
    return analysis.advice.letter.upper() if analysis.is_adjustment else analysis.advice.letter


def advised(mix: RangeMix, letters: str) -> RangeMix:
    """The same range, playing as the letters say. A holding that has none makes no move."""
    found, lower = (np.array(list(each)) for each in (letters, letters.lower()))
    policy = np.array([lower == move.letter for move in Move], float)
    return mix._replace(policy=policy, adjusted=found != lower)


def to_ask(spot: StudySpot, letters: str) -> list[Holding]:
    """The holdings in range that have no advice yet, in the order of the grid."""
    wanted = np.flatnonzero(own_mix(spot).in_range & (np.array(list(letters)) == UNASKED))
    holdings: list[Holding] = wanted[np.argsort(CELL_OF[wanted], kind="stable")].tolist()
    return holdings


def more_advice(spot: StudySpot, letters: str) -> Iterator[str]:
    """The letters again, after each holding that `to_ask` lists has been given its advice."""
    found, by_cell = list(letters), dict[int, str]()
    for holding in to_ask(spot, letters):
        cell = CELL_OF[holding]
        if spot.board or cell not in by_cell:  # Before the flop, suits do not matter.
            by_cell[cell] = letter_of(spot.analysis(cards_of(holding)))
        found[holding] = by_cell[cell]
        yield "".join(found)
