"""What the board asks of the solver, and how a solution is followed down the line."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from bots.reads import Reads
from game.analysis.spots import StudySpot
from holdem.arrays import Floats
from holdem.cards import Cards
from holdem.holdings import HOLDINGS, Range, avoiding
from holdem.lazy import cached_property
from holdem.positions import in_a_sentence
from holdem.rules import CALL, Action, Betting, Seat, Street
from holdem.solver import Play, Solution, Subgame
from holdem.solver.locking import Exploit, LockedStrategy, exploit
from holdem.solver.solution import ACCURACY, RangeChoice, solution_of, solver_for
from holdem.solver.subgame import CAP
from holdem.solver.walker import met_by

# A river is quick, so it gets more raises and a finer answer.
CAPS = {Street.TURN: CAP, Street.RIVER: 8}
ACCURACIES = {Street.TURN: ACCURACY, Street.RIVER: ACCURACY / 100}
NEVER = 0.005  # of a range. What makes a move less often than this is mostly the solver's error.
USUAL = 0.1  # of the likeliest holding's weight
CLEAR_LOSS = 0.1  # big bets
_TRACE = 1e-9  # of a weight, which keeps a holding in play so that it still has its values


@dataclass(frozen=True)
class Problem:
    """`ranges` is (2, 1326), in the order of the seats."""

    betting: Betting
    board: Cards
    ranges: Floats
    reads: Reads
    locked: Seat | None

    @cached_property
    def key(self) -> str:
        """The same in any process, for problems with the same answer."""
        facts: list[object] = [self.betting._replace(log=tuple(self.betting.log)), self.board]
        arrays = [self.ranges]
        if self.locked is not None:
            facts += [self.locked, self.reads.styles[self.locked].note, self.reads.images]
            arrays += [self.reads.ranges[self.locked]]
        text = repr(facts).encode() + b"".join(each.tobytes() for each in arrays)
        return blake2b(text, digest_size=16).hexdigest()

    @cached_property
    def subgame(self) -> Subgame:
        betting, merges = self.betting, self.locked is None
        names = [in_a_sentence(betting.setup, seat) for seat in betting.live]
        names = [name[0].upper() + name[1:] for name in names]
        cap = CAPS[betting.street]
        return Subgame(betting, self.board, [*self.ranges], cap, merges=merges, names=names)


class Answer(NamedTuple):
    solution: Solution
    exploit: Exploit | None  # if a player is locked

    @property
    def play(self) -> Play:
        return self.exploit.play if self.exploit else self.solution.play


class SolverRun:
    """A problem being solved. All its progress is in `solver` and `deals_locked`."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.deals_locked = problem, 0
        self.solver = solver_for(problem.subgame, ACCURACIES[problem.betting.street])
        seat = problem.locked
        self._lock = None if seat is None else problem.reads.lock(problem.betting, seat)

    @property
    def deals_to_lock(self) -> int:
        return self.solver.walker.layout.later_deals if self._lock else 0

    @property
    def is_done(self) -> bool:
        return self.solver.is_done and self.deals_locked == self.deals_to_lock

    def pieces(self) -> Iterator[None]:
        """It does what is left, a few hundredths of a second at a time."""
        while not self.solver.is_done:
            self.solver.advance(2 if self.problem.betting.street is Street.TURN else 100)
            yield
        while not self.is_done:
            self._locked.write_deal(self.deals_locked)
            self.deals_locked += 1
            yield

    def answer(self) -> Answer:
        """Once it is done, and only once."""
        subgame, solver = self.problem.subgame, self.solver
        solution, lock = solution_of(subgame, solver), self._lock
        found = exploit(subgame, solver, lock.player, self._locked.strategy) if lock else None
        return Answer(solution, found)

    @cached_property
    def _locked(self) -> LockedStrategy:
        """It takes the place of regrets that are no longer needed."""
        assert self._lock
        solver, lock = self.solver, self._lock
        return LockedStrategy(
            self.problem.subgame, solver.walker, lock, solver.regrets[lock.player]
        )


class Reached(NamedTuple):
    """The last problem on the way to a spot. With no `answer`, it is the first that has none."""

    problem: Problem
    answer: Answer | None
    line: str  # the moves since that problem's start
    ranges: Floats  # as those moves leave them
    strays: tuple[Action, ...] = ()  # moves that the solver does not make

    @property
    def choice(self) -> RangeChoice | None:
        return self.answer.play.choices.get(self.line) if self.answer else None

    def weights(self, choice: RangeChoice) -> Range:
        """The range of the player to act, less what cannot be dealt with the other's."""
        weights: Range = self.ranges[choice.player] * np.isfinite(choice.values[CALL])
        return weights


def follow(
    start: StudySpot,
    end: StudySpot,
    edits: Mapping[Seat, Range],
    locked: Seat | None,
    answer_to: Callable[[Problem], Answer | None],
) -> Reached:
    """Solve at `start`, and let the solution carry the ranges through the moves up to `end`."""
    betting, reads = start.betting, start.reads

    def solved(ranges: Floats, strays: tuple[Action, ...]) -> Reached:
        board = end.board[: betting.street.board_size]
        problem = Problem(betting, board, np.where(avoiding(board), ranges, 0), reads, locked)
        return Reached(problem, answer_to(problem), "", problem.ranges, strays)

    reached = solved(np.array([edits.get(seat, reads.ranges[seat]) for seat in betting.live]), ())
    for action in end.betting.log[len(betting.log) :]:
        if not (choice := reached.choice):
            break
        own_policy, _ = end.read_of(reads, betting, action)
        is_stray = _share(reached.ranges, choice, action) <= (0 if action.seat == locked else NEVER)
        chances = (own_policy if is_stray else choice.policy)[action.move]
        ranges, strays = reached.ranges.copy(), reached.strays + (action,) * is_stray
        ranges[choice.player] *= np.maximum(chances, _TRACE)
        reads, betting = reads.after(action.seat, action.move, own_policy), betting.redo(action)
        reached = reached._replace(line=reached.line + action.move.letter, ranges=ranges)
        if is_stray or not _still_serves(reached, betting):
            reached = solved(ranges, strays)
    return reached


def _share(ranges: Floats, choice: RangeChoice, action: Action) -> float:
    """How often the move is made, among the deals that get here."""
    held = ranges[choice.player] * met_by(HOLDINGS, HOLDINGS, ranges)[1 - choice.player]
    return float(held @ choice.policy[action.move] / held.sum())


def _still_serves(reached: Reached, betting: Betting) -> bool:
    """Whether the answer covers this spot, with every legal move, and plays it well.

    A rare line adds so little to the exploitability that the solver may have left it unfinished.
    """
    if not (choice := reached.choice) or len(choice.letters) < len(betting.legal_moves):
        return False
    weights = reached.weights(choice)
    worst = choice.losses[weights >= USUAL * weights.max()].max()
    return betting.to_act == reached.problem.locked or worst <= CLEAR_LOSS * betting.setup.big_bet
