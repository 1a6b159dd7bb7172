"""A spot on the analysis board: a table, the moves so far, the cards, and the ranges they leave."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bots.brains.brain import Policy
from bots.network import POPULATION
from bots.reads import Reads
from bots.style import HUMAN, Style, images_of, person
from coach.analysis import Analysis
from coach.chart import Guide
from coach.playout.sound_play import sound_style
from coach.words.wording import Wording
from holdem.cards import Cards
from holdem.holdings import Range, avoiding
from holdem.lazy import cached_property
from holdem.money import DOLLARS, Currency
from holdem.positions import in_a_sentence, names_at
from holdem.rules import FOLD, Action, Betting, Seat, Setup, View

_NEVER = 0.001  # of its range. The sound player gives every move a little, with any cards.


@dataclass(frozen=True)
class StudyTable:
    """The others see `you` as a person, and the board shows that seat as playing soundly."""

    setup: Setup
    styles: tuple[Style, ...]  # by seat
    you: Seat | None = None
    currency: Currency = DOLLARS
    guide: Guide | None = None  # None for the table's default

    @cached_property
    def start(self) -> Reads:
        styles = [sound_style() if n == self.you else each for n, each in enumerate(self.styles)]
        return Reads.start(tuple(styles), images_of(self.styles))

    @property
    def names(self) -> tuple[str, ...]:
        return names_at(self.setup)

    def names_for(self, viewer: Seat | None) -> tuple[str, ...]:
        return tuple("You" if seat == viewer else name for seat, name in enumerate(self.names))

    def whose(self, seat: Seat) -> str:
        """`your`, or `the button's`, for the middle of a sentence."""
        return "your" if seat == self.you else f"{in_a_sentence(self.setup, seat)}'s"


class _Followed(NamedTuple):
    reads: Reads
    strays: tuple[Action, ...]


@dataclass(frozen=True)
class StudySpot:
    table: StudyTable
    betting: Betting
    board: Cards  # it may be short of the street, and then nobody can act
    holes: tuple[Cards, ...]  # by seat, and empty where none is chosen
    really_played: int = 0  # how many of the first moves come from a hand that was dealt

    @classmethod
    def of(cls, analysis: Analysis, currency: Currency) -> Self:
        """A decision from anywhere else, with no cards but the player's own."""
        view, styles = analysis.view, analysis.reads.styles
        you = view.seat if styles[view.seat] == HUMAN else None
        table = StudyTable(view.betting.setup, styles, you, currency, analysis.guide)
        return cls(table, view.betting, view.board, view.holes).holding(view.hole)

    @property
    def cards_owed(self) -> int:
        return self.betting.street.board_size - len(self.board)

    @property
    def has_a_decision(self) -> bool:
        return not self.betting.is_over and not self.cards_owed

    @property
    def hole(self) -> Cards:
        """Of the player to act."""
        return self.holes[self.betting.to_act]

    @property
    def blockers(self) -> Cards:
        """The board, and the other players' known cards."""
        others = (hole for seat, hole in enumerate(self.holes) if seat != self.betting.to_act)
        return sum(others, self.board)

    @property
    def reads(self) -> Reads:
        return self._followed.reads

    @property
    def strays(self) -> tuple[Action, ...]:
        """The moves that their player's brain never makes, which were read as a person's."""
        return self._followed.strays

    @cached_property
    def weights(self) -> Range:
        """The range of the player to act, less the blocked holdings."""
        held: Range = self.reads.ranges[self.betting.to_act] * avoiding(self.blockers)
        return held

    @cached_property
    def policy(self) -> Policy:
        return self.reads.policy(self.betting, self.board)

    @cached_property
    def _followed(self) -> _Followed:
        reads, strays = self.table.start, []
        for before, action in zip(self.betting.history(), self.betting.log, strict=False):
            if action.move is not FOLD:
                policy, is_stray = self.read_of(reads, before, action)
                reads = reads.after(action.seat, action.move, policy)
                strays += [action] * is_stray
        return _Followed(reads, tuple(strays))

    def read_of(self, reads: Reads, before: Betting, action: Action) -> tuple[Policy, bool]:
        """The policy by which one of the line's moves is read, and whether the move is a stray."""
        board = self.board[: before.street.board_size]
        policy = reads.policy(before, board)
        is_its_own = len(before.log) < self.really_played and action.seat != self.table.you
        if is_its_own or not _never_makes(action, policy, reads, board):
            return policy, False
        return _as_a_person(reads, action.seat).policy(before, board), True

    def holding(self, hole: Cards) -> Self:
        """With these cards for the player to act, and none known for anyone else."""
        return replace(self, holes=self.view(self.betting.to_act, hole).holes)

    def with_a_sound_player(self) -> Self:
        """As if the player to act had been the sound player all along."""
        styles = list(self.table.styles)
        styles[self.betting.to_act] = sound_style()
        return replace(self, table=replace(self.table, styles=tuple(styles)), really_played=0)

    def analysis(self, hole: Cards) -> Analysis:
        return Analysis(self.view(self.betting.to_act, hole), self.reads, guide=self.table.guide)

    def wording(self) -> Wording:
        """It speaks to the player to act."""
        names = self.table.names_for(self.betting.to_act)
        return Wording(self.analysis(self.hole), names, self.table.currency, hands_seen=None)

    def view(self, seat: Seat, hole: Cards) -> View:
        """It has nobody else's cards."""
        holes = tuple(hole if other == seat else () for other in self.table.setup.seats)
        return View(seat, self.betting, self.board, holes)


def _never_makes(action: Action, policy: Policy, reads: Reads, board: Cards) -> bool:
    held = reads.ranges[action.seat] * avoiding(board)
    least = _NEVER if reads.styles[action.seat].is_sound else 0
    return bool((held * policy[action.move]).sum() <= least * held.sum())


def _as_a_person(reads: Reads, seat: Seat) -> Reads:
    styles = list(reads.styles)
    styles[seat] = person(styles[seat].profile if styles[seat].brain.has_sliders else POPULATION)
    return reads._replace(styles=tuple(styles))
