"""All that is on the analysis board: a table, a line with one branch, cards, and the step shown."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from bots.style import HUMAN
from coach.coached_hand import CoachedHand
from game.analysis.entering import LONGEST_LINE
from game.analysis.spots import StudySpot, StudyTable
from holdem.cards import Cards
from holdem.errors import IllegalAction
from holdem.lazy import cached_property
from holdem.positions import in_a_sentence, names_at
from holdem.rules import FOLD, Betting, Move, Seat, Setup

PAST_THE_LIMIT = f"A line on the board is limited to {LONGEST_LINE} moves."


@dataclass(frozen=True)
class Study:
    """A step is a number of moves made. A line is the betting at its end, with its log."""

    table: StudyTable
    line: Betting
    cards: Cards  # the board, as far as it is known
    holes: tuple[Cards, ...]  # by seat, and empty where none is chosen
    step: int
    branch: Betting | None = None
    is_on_branch: bool = False
    is_played: bool = False  # then the line really happened, and nothing is added to it

    @classmethod
    def at(cls, spot: StudySpot) -> Self:
        return cls(spot.table, spot.betting, spot.board, spot.holes, len(spot.betting.log))

    @classmethod
    def of_hand(cls, coached: CoachedHand, step: int) -> Self:
        """With no card that its player did not see in play."""
        record, seat = coached.record, coached.seat
        line = record.hand.betting
        line = line.with_rake(record.suggested_rake) if record.suggested_rake else line
        you = seat if coached.styles[seat] == HUMAN else None
        table = StudyTable(line.setup, coached.styles, you, record.currency)
        holes = tuple(hole if n == seat else () for n, hole in enumerate(record.hand.holes))
        return cls(table, line, record.hand.board, holes, step, is_played=True)

    @property
    def path(self) -> Betting:
        """The line or the branch, whichever is being followed."""
        return self.branch if self.branch and self.is_on_branch else self.line

    @cached_property
    def fork(self) -> int:
        """The moves that the branch shares with the line."""
        return _shared(self.line, self.branch or self.line)

    @property
    def is_on_the_line(self) -> bool:
        return not self.is_on_branch or self.step <= self.fork

    @cached_property
    def last(self) -> int:
        """The furthest step of the path. Moves on a street with no cards must wait for them."""
        streets = (action.street for action in self.path.log)
        return sum(street.board_size <= len(self.cards) for street in streets)

    @cached_property
    def spot(self) -> StudySpot:
        betting = betting_at(self.path, self.step)
        played = (self.step if self.is_on_the_line else self.fork) if self.is_played else 0
        board = self.cards[: betting.street.board_size]
        return StudySpot(self.table, betting, board, self.holes, played)

    def going_to(self, step: int, on_branch: bool) -> Self:
        moved = replace(self, is_on_branch=on_branch and self.branch is not None)
        return replace(moved, step=min(step, moved.last))

    def after(self, move: Move) -> Self:
        """The move is followed if it is known, and else lengthens the line or makes the branch."""
        if self.spot.cards_owed and not self.spot.betting.is_over:
            raise IllegalAction(f"The {self.spot.betting.street.text} has not been dealt.")
        reached, step = self.spot.betting.apply(move), self.step + 1
        for known, on_branch in ((self.line, False), (self.branch, True)):
            if known and _shared(known, reached) == step:
                return replace(self, step=step, is_on_branch=on_branch)
        if step - (_shared(self.line, reached) if self.is_played else 0) > LONGEST_LINE:
            raise IllegalAction(PAST_THE_LIMIT)
        if not self.is_played and _shared(self.line, reached) == len(self.line.log):
            return replace(self, line=reached, step=step, is_on_branch=False)
        return replace(self, branch=reached, step=step, is_on_branch=True)

    def with_hole(self, seat: Seat, hole: Cards) -> Self:
        return replace(self, holes=(*self.holes[:seat], hole, *self.holes[seat + 1 :]))

    def with_branch(self, branch: Betting, is_followed: bool) -> Self:
        """Moves that never leave the line make no branch."""
        if _shared(self.line, branch) == len(branch.log):
            return self
        return replace(self, branch=branch, is_on_branch=is_followed)

    def has_lost_the_branch_of(self, earlier: "Study") -> bool:
        old = earlier.branch
        return bool(old and _shared(old, self.branch or self.line) < len(old.log))

    def with_the_branch_as_the_line(self) -> Self:
        return replace(self, line=self.branch or self.line, branch=None, is_on_branch=False)

    def without_the_branch(self) -> Self:
        step = self.step if self.is_on_the_line else self.fork
        return replace(self, branch=None, is_on_branch=False, step=step)


def betting_at(line: Betting, step: int) -> Betting:
    return line if step == len(line.log) else next(islice(line.history(), step, None))


def _shared(one: Betting, other: Betting) -> int:
    pairs = enumerate(zip(one.log, other.log, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one.log), len(other.log)))


def moved_to(setup: Setup, line: Betting) -> tuple[Betting, str]:
    """As much of a line as can be played at another table, and why the rest cannot.

    Each move stays with its seat's name. A seat that is new folds.
    """
    old, new, betting = names_at(line.setup), names_at(setup), Betting.start(setup)
    for action in line.log:
        name, who = old[action.seat], in_a_sentence(line.setup, action.seat)
        if name not in new:
            if action.move is FOLD:
                continue
            return betting, f"This table has no seat for {who}, who was in the hand."
        while not betting.is_over and new[betting.to_act] not in old:
            betting = betting.apply(FOLD, free_fold=True)
        is_its_turn = not betting.is_over and new[betting.to_act] == name
        is_legal = is_its_turn and (action.move is FOLD or action.move in betting.legal_moves)
        if not is_legal or betting.street is not action.street:
            return betting, f"At this table {who} could not {action.verb} at that point."
        betting = betting.apply(action.move, free_fold=True)
    return betting, ""
