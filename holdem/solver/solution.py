"""Solving a subgame, and what its strategies say of every holding on the first street."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats, Ints
from holdem.holdings import COUNT, only
from holdem.rules.actions import parse_moves
from holdem.solver.cfr import MOST_ITERATIONS, Check, Solver
from holdem.solver.layout import by_place
from holdem.solver.subgame import Subgame, opening
from holdem.solver.walker import Strategy, Walker, met_by
from holdem.workers import OnProgress

ACCURACY = 0.001  # of the pot
_RARE = 1e-5  # of the opponent's weight at a node. With less than that in play, a value is noise.


class RangeChoice(NamedTuple):
    """How a range plays one choice. Each array is (3, 1326), for folding, calling and raising."""

    player: int
    letters: str  # of the moves that the solver allowed
    policy: Floats  # all 0 for a holding that is not in the range
    values: Floats  # the share of the pot, less what is still to be bet. NaN where there is none.

    @property
    def losses(self) -> Floats:
        """(1326,): how much less each holding's mix is worth than its best move, or else 0."""
        best = np.nan_to_num(np.fmax.reduce(self.values))
        losses: Floats = best - np.nansum(self.policy * self.values, axis=0)
        return losses


@dataclass(frozen=True)
class Play:
    """How two strategies play the first street against each other."""

    choices: dict[str, RangeChoice]  # by the moves from the start, such as "" and "cr"
    values: tuple[float, float]  # with no rake, they add up to the pot

    def ranges_after(self, ranges: Floats, line: str) -> Floats:
        """(2, 1326): the ranges from the start, as these moves leave them."""
        left = np.array(ranges)
        for made, move in enumerate(parse_moves(line)):
            choice = self.choices[line[:made]]
            left[choice.player] *= choice.policy[move]
        return left


@dataclass(frozen=True)
class Solution:
    play: Play
    checks: tuple[Check, ...]
    is_accurate: bool  # If not, it stopped at the limit on iterations.

    @property
    def exploitability(self) -> float:
        return self.checks[-1].exploitability

    @property
    def iterations(self) -> int:
        return self.checks[-1].iterations


def solver_for(subgame: Subgame, accuracy: float = ACCURACY, most: int = MOST_ITERATIONS) -> Solver:
    return Solver(subgame.game, accuracy * subgame.betting.pot, most)


def solution_of(subgame: Subgame, solver: Solver) -> Solution:
    play = play_of(subgame, solver.walker, solver.averages)
    return Solution(play, tuple(solver.checks), solver.is_accurate)


def solve(
    subgame: Subgame,
    accuracy: float = ACCURACY,
    most_iterations: int = MOST_ITERATIONS,
    threads: int = 1,
    progress: OnProgress | None = None,
) -> Solution:
    """An equilibrium, to within this share of the pot. Any number of threads gives the same."""
    solver = solver_for(subgame, accuracy, most_iterations)
    solver.run(threads, progress)
    return solution_of(subgame, solver)


def warm_up() -> None:
    """Compile or load every kernel of the solver."""
    for board in ((0, 1, 2, 3), (0, 1, 2, 3, 4)):
        ranges = [only((51, 50)), only((49, 48))]
        solve(Subgame(opening(board, pot=2, bet=1, cap=1), board, ranges, 1), most_iterations=1)


def play_of(subgame: Subgame, walker: Walker, strategies: list[Strategy]) -> Play:
    first, second = strategies
    totals = walker.value(0, first, second), walker.value(1, second, first)
    choices = _choices(subgame, walker, 0, first) | _choices(subgame, walker, 1, second)
    return Play({line: choices[line] for line in walker.layout.opening.decisions}, totals)


def _choices(
    subgame: Subgame, walker: Walker, player: int, strategy: Strategy
) -> dict[str, RangeChoice]:
    """That player's, after a pass for each player."""
    layout, other = walker.layout, 1 - player
    own = {line: each for line, each in layout.opening.decisions.items() if each.player == player}
    rows = np.zeros((len(own), 3), int)  # by choice and move, and 0 for a move that is not open
    for by_move, each in zip(rows, own.values(), strict=True):
        by_move[parse_moves(each.letters)] = each.rows
    is_open, count = (rows > 0)[:, :, None], len(layout.orders[player])

    # These are (choices, 3, hands).
    shares = by_place(strategy[0][0, 0])[rows - 1, :count].astype(float) * is_open
    shares += is_open & ~shares.any(axis=1, keepdims=True)
    shares /= shares.sum(axis=1, keepdims=True)
    met = _met_in(walker, player, [each.before[other] for each in own.values()])
    values = walker.row_values(player)[rows, :count] / met[:, None]
    values[rows == 0] = np.nan

    holdings = subgame.holdings[player][layout.orders[player]]
    policies, values = _by_holding(shares, holdings, 0), _by_holding(values, holdings, np.nan)
    choices = zip(own.items(), policies, values, strict=True)
    return {line: RangeChoice(player, each.letters, *figures) for (line, each), *figures in choices}


def _met_in(walker: Walker, player: int, their_rows: list[int]) -> Floats:
    """(rows, hands): the opponent's weight there that each hand can meet, or NaN for none."""
    hands, theirs = walker.layout.hands[player], walker.layout.hands[1 - player]
    left = theirs.weights * walker.row_reach(1 - player)[their_rows, : len(theirs.weights)]
    met = met_by(hands.cards, theirs.cards, left)
    met[met <= _RARE * left.sum(axis=1, keepdims=True)] = np.nan
    return met


def _by_holding(figures: Floats, holdings: Ints, otherwise: float) -> Floats:
    spread = np.full((*figures.shape[:-1], COUNT), otherwise, float)
    spread[..., holdings] = figures
    return spread
