"""What a lesson is made of. Its theme says which decisions make a spot, and what is asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias, TypeVar

from bots.style import parse_style
from coach.analysis import Analysis
from coach.grades import GOOD, judge
from coach.what_if import against
from coach.words.reasons import ReasonName
from coach.words.wording import Wording
from core.words import listed
from game.course.facts import kind_of_bot
from game.table.training_table import TrainingTable
from holdem.cards import Cards
from holdem.rules import MOST_SEATS, Move, Street
from holdem.streams import Stream

CLEAR_BY = 0.1  # big bets
# An analysis is lazy, so a test that looks only at the cards and the betting is quick.
Condition: TypeAlias = Callable[[Analysis], object]

_Step = TypeVar("_Step")


def always(_: object) -> bool:
    return True


class FactQuestion(NamedTuple):
    """A question of fact, with three options to choose from."""

    prompt: str
    options: tuple[str, ...]
    right: int
    explanation: str
    cards: Cards = ()  # shown with the explanation


@dataclass(frozen=True)
class MoveCase:
    """A case in which the pupil is asked what to do, and this move is right."""

    move: Move
    point: str = ""  # the rule of thumb, which is shown with the answer
    when: Condition = always  # on what the pupil can see
    provided: Callable[[Wording], object] = always  # on the coach's numbers
    unlike: str = ""  # the kind of opponent against whom the answer must be another

    def fits(self, wording: Wording) -> bool:
        analysis = wording.analysis
        return bool(self.when(analysis) and analysis.advice is self.move and self.provided(wording))

    def is_fair(self, analysis: Analysis) -> bool:
        if not is_clear(analysis):
            return False
        other = against(analysis, self.unlike or "typical")
        if not self.unlike:
            return other.advice is self.move
        return other.advice is not self.move and other.gap(other.advice, self.move).mean > 0


@dataclass(frozen=True)
class FactCase:
    """A case in which the pupil is asked for a fact. It gives None if there is no fair question."""

    name: str
    ask: Callable[[Wording, Stream], FactQuestion | None]
    when: Condition = always

    def question(self, wording: Wording) -> FactQuestion | None:
        view = wording.analysis.view
        if not self.when(wording.analysis):
            return None
        return self.ask(wording, Stream("question", *view.hole, *view.board))


Case: TypeAlias = MoveCase | FactCase


@dataclass(frozen=True, kw_only=True, eq=False)
class Theme:
    name: str  # in addresses and stored progress, so it never changes
    title: str
    streets: tuple[Street, ...]
    situation: Condition = always
    cases: tuple[Case, ...] = tuple(map(MoveCase, Move))
    fewest_seats: int = 2
    most_seats: int = MOST_SEATS
    kinds: tuple[str, ...] = ()  # of opponent, if the table must have one of them

    def missing_at(self, table: TrainingTable) -> str:
        """What the table would need before it could deal this theme, if anything."""
        if table.size < self.fewest_seats:
            return f"a table of at least {self.fewest_seats} seats"
        if table.size > self.most_seats:
            return f"a table of at most {self.most_seats} seats"
        shown = () if table.is_unknown else map(kind_of_bot, table.bots)
        if self.kinds and set(self.kinds).isdisjoint(shown):
            return f"a known opponent who is {listed([f'a {kind}' for kind in self.kinds], 'or')}"
        return ""

    def could_fit(self, analysis: Analysis) -> bool:
        return analysis.view.betting.street in self.streets and bool(self.situation(analysis))

    def question(self, quiz: str, wording: Wording) -> FactQuestion | None:
        named = (case for case in self.cases if isinstance(case, FactCase) and case.name == quiz)
        case = next(named, None)
        return case.question(wording) if case and self.could_fit(wording.analysis) else None

    def point(self, wording: Wording) -> str:
        plays = (case for case in self.cases if isinstance(case, MoveCase))
        fitting = (case.point for case in plays if case.fits(wording))
        return next(fitting, "") if self.could_fit(wording.analysis) else ""


def is_clear(analysis: Analysis) -> bool:
    """Every other move must be an error or a missed adjustment, and both guides must agree."""
    advice, least = analysis.advice, CLEAR_BY * analysis.view.betting.setup.big_bet
    if analysis.move_values.advice is not advice:
        return False
    for move in set(analysis.legal) - {advice}:
        gap, verdict = analysis.gap(advice, move), judge(analysis, move)
        is_wrong = verdict.grade not in GOOD or verdict.is_missed_adjustment
        if not is_wrong or (not analysis.follows_chart and gap.mean <= max(gap.band, least)):
            return False
    return len(analysis.legal) > 1


def three_around(ladder: Sequence[_Step], right: int, dice: Stream) -> tuple[list[_Step], int]:
    """Three neighbors on the ladder, and the place among them of the right one."""
    starts = [start for start in range(right - 2, right + 1) if 0 <= start <= len(ladder) - 3]
    start = starts[dice.below(len(starts))]
    return list(ladder[start : start + 3]), right - start


def nearest(ladder: Sequence[float], value: float) -> int:
    return min(range(len(ladder)), key=lambda place: abs(ladder[place] - value))


class LessonGroup(StrEnum):
    """In the order of the course. The placement test asks three questions about each."""

    BASICS = "The basics"
    PREFLOP = "Before the flop"
    DRAWS_AND_VALUE = "Draws and value"
    LATER = "Later in the hand"
    OPPONENTS = "Your opponents"


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: float  # its place in the course
    group: LessonGroup
    theme: Theme
    aim: str
    # Blank lines part the paragraphs. `[outs]` or `[big bets|big bet]` is a term in the glossary.
    text: str
    example: int = 1  # the worked hand is the first case's first spot, from this hand on
    table: TrainingTable = TrainingTable.ready_made("default")  # noqa: RUF009
    reasons: tuple[ReasonName, ...] = ()  # those of the coach's that it explains

    @property
    def name(self) -> str:
        return self.theme.name

    @property
    def title(self) -> str:
        return self.theme.title

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(each.split()) for each in self.text.split("\n\n")]


def table_of(bots: str) -> TrainingTable:
    return TrainingTable(tuple(map(parse_style, bots.split())))


CROWDED = table_of("station average station regular station average station rock station")
