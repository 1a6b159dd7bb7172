"""An equilibrium of a two-player fixed-limit pot from the turn or the river, with no buckets."""

from holdem.solver.solution import Play, Solution, solve
from holdem.solver.subgame import Subgame, opening

__all__ = ["Play", "Solution", "Subgame", "opening", "solve"]
