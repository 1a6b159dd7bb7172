"""Grading a link a step at a time."""

from dataclasses import dataclass, field
from functools import lru_cache

from coach.grading.grades import Grade
from coach.report.decisions import GOOD, GradedDecision, grade_hand
from game.training.coaching import with_coach
from game.training.run import Replayed, Run

# A link's page, its grading and its replayer all want the same hands.
_grades = lru_cache(maxsize=128)(grade_hand)


def grades_in(run: Run, played: Replayed) -> list[GradedDecision]:
    return _grades(with_coach(played.dealt, run.table))


@dataclass
class LinkGrades:
    hands: int = 0
    net: int = 0
    cost: float = 0  # of errors after the flop, in big bets
    chart_errors: int = 0
    grades: dict[str, int] = field(default_factory=lambda: {grade.value: 0 for grade in Grade})

    def add(self, net: int, grades: list[GradedDecision]) -> None:
        self.hands += 1
        self.net += net
        for each in grades:
            self.grades[each.grade] += 1
            if each.leak and each.street:
                self.cost = round(self.cost + each.cost, 4)
            elif each.leak:
                self.chart_errors += 1

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def good(self) -> int:
        return sum(self.grades[grade] for grade in GOOD)
