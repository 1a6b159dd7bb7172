"""The coach's view of a link's hands, and their grades."""

from bisect import bisect_right
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache, cached

from coach.chart import Guide
from coach.coached_hand import CoachedHand
from coach.grades import GOOD, Grade
from coach.report.decisions import GradedDecision, cost_of, grade_hand
from game.sharing.shared_hands import ReplayedHand, SharedHands
from game.table.coaching import usual_guide, with_coach

_CACHED_DECISIONS = 4_000  # of under 1 KB each


def guide_at(run: SharedHands, offset: int) -> Guide:
    """For the decision at this place in a link's moves."""
    usual = usual_guide(run.table)
    other = next(guide for guide in Guide if guide is not usual)
    return other if bisect_right(run.switches, offset) % 2 else usual


def guides_in(run: SharedHands, played: ReplayedHand) -> tuple[Guide, ...]:
    return tuple(guide_at(run, offset) for offset in range(played.start.offset, played.next.offset))


def coached_in(run: SharedHands, played: ReplayedHand, player: str = "You") -> CoachedHand:
    names = run.table.names(run.seed, player)
    return with_coach(played.dealt, run.table, names, guides_in(run, played))


def _key(run: SharedHands, played: ReplayedHand) -> object:
    return (
        run.table,
        run.seed,
        played.start._replace(offset=0),
        played.moves,
        guides_in(run, played),
    )


# A link's page, its grading and its replayer all want the same hands.
@cached(LRUCache(_CACHED_DECISIONS, lambda grades: len(grades) + 2), _key, Lock())
def grades_in(run: SharedHands, played: ReplayedHand) -> list[GradedDecision]:
    return grade_hand(coached_in(run, played))


@dataclass
class LinkGrades:
    hands: int = 0
    net: int = 0
    chart_errors: int = 0
    grades: dict[str, int] = field(default_factory=lambda: {grade.value: 0 for grade in Grade})
    total_cost: float = 0  # of errors by the values, in big bets

    def add(self, net: int, grades: list[GradedDecision]) -> None:
        self.hands += 1
        self.net += net
        for each in grades:
            self.grades[each.grade] += 1
            self.chart_errors += each.is_chart_error
        self.total_cost = round(self.total_cost + cost_of(grades), 4)

    @property
    def decisions(self) -> int:
        return sum(self.grades.values())

    @property
    def good(self) -> int:
        return sum(self.grades[grade] for grade in GOOD)
