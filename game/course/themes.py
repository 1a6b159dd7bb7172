"""A theme says which decisions make a practice spot, and what is asked about them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from coach.analysis import Analysis
from coach.grading.grades import GOOD, judge
from coach.preflop.guides import Guide, default_guide
from coach.what_if.other_opponents import against
from coach.words.wording import Wording, listed
from game.course.facts import kind_of_bot
from game.training import TrainingTable
from holdem.cards import Cards
from holdem.rules import Move, Street
from holdem.streams import Stream

CLEAR_BY = 0.1  # big bets
# An analysis is lazy, so a test that looks only at the cards and the betting is quick.
Test: TypeAlias = Callable[[Analysis], object]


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
    when: Test = always  # on what the pupil can see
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
        gap = other.gap(other.advice, self.move)
        return gap.mean > gap.band


@dataclass(frozen=True)
class FactCase:
    """A case in which the pupil is asked for a fact. It gives None if there is no fair question."""

    name: str
    ask: Callable[[Wording, Stream], FactQuestion | None]
    when: Test = always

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
    situation: Test = always
    cases: tuple[Case, ...] = tuple(map(MoveCase, Move))
    fewest_seats: int = 2
    kinds: tuple[str, ...] = ()  # of opponent, if the table must have one of them

    def missing_at(self, table: TrainingTable) -> str:
        """What the table would need before it could deal this theme, if anything."""
        if table.size < self.fewest_seats:
            return f"a table of at least {self.fewest_seats} seats"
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
    """Every other move must be marked down, and the chart must agree where it is the guide."""
    setup, advice = analysis.view.betting.setup, analysis.advice
    is_charted = default_guide(len(setup.stacks), setup.rake) is Guide.CHART
    if is_charted and analysis.chart and analysis.chart.advice is not advice:
        return False
    for move in analysis.legal:
        gap = analysis.gap(advice, move)
        is_beaten = gap.mean > max(gap.band, CLEAR_BY * setup.big_bet)
        if move is not advice and (not is_beaten or judge(analysis, move).grade in GOOD):
            return False
    return len(analysis.legal) > 1
