"""Grading a link a step at a time."""

from dataclasses import dataclass, field
from functools import lru_cache

from coach.grades import Grade
from coach.report.marks import GOOD, Mark, marks_of
from coach.story import Story
from game.training.run import Replayed, Run


@lru_cache(maxsize=128)  # a link's page, its grading and its replayer all want the same hands
def _marks(story: Story) -> list[Mark]:
    return marks_of(story)


def marks_in(run: Run, played: Replayed) -> list[Mark]:
    return _marks(played.dealt.story(run.table))


@dataclass
class Totals:
    hands: int = 0
    net: int = 0
    cost: float = 0  # of errors after the flop, in big bets
    chart_errors: int = 0
    grades: dict[str, int] = field(default_factory=lambda: {grade.value: 0 for grade in Grade})

    def add(self, net: int, marks: list[Mark]) -> None:
        self.hands += 1
        self.net += net
        for mark in marks:
            self.grades[mark.grade] += 1
            if mark.leak:
                self.cost = round(self.cost + mark.cost * bool(mark.street), 4)
                self.chart_errors += not mark.street

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def good(self) -> int:
        return sum(self.grades[grade] for grade in GOOD)
