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


def guide_at(shared: SharedHands, offset: int) -> Guide:
    """For the decision at this place in a link's moves."""
    usual = usual_guide(shared.table)
    other = next(guide for guide in Guide if guide is not usual)
    return other if bisect_right(shared.switches, offset) % 2 else usual


def guides_in(shared: SharedHands, replayed: ReplayedHand) -> tuple[Guide, ...]:
    return tuple(
        guide_at(shared, offset) for offset in range(replayed.start.offset, replayed.next.offset)
    )


def coached_in(shared: SharedHands, replayed: ReplayedHand, player: str = "You") -> CoachedHand:
    names = shared.table.names(shared.seed, player)
    return with_coach(replayed.dealt, shared.table, names, guides_in(shared, replayed))


def _key(shared: SharedHands, replayed: ReplayedHand) -> object:
    return (
        shared.table,
        shared.seed,
        replayed.start._replace(offset=0),
        replayed.moves,
        guides_in(shared, replayed),
    )


# A link's page, its grading and its replayer all want the same hands.
@cached(LRUCache(_CACHED_DECISIONS, lambda grades: len(grades) + 2), _key, Lock())
def grades_in(shared: SharedHands, replayed: ReplayedHand) -> list[GradedDecision]:
    return grade_hand(coached_in(shared, replayed))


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
