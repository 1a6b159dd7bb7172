"""What is kept of a graded decision."""

from typing import NamedTuple

from coach.grading.grades import GOOD, Grade, judge
from coach.grading.hands import CoachedHand
from coach.report.leaks import leak_of
from coach.words.verdict import explain_grade
from coach.words.wording import Wording
from holdem.rules import Move



class GradedDecision(NamedTuple):
    street: int
    chose: int
    advice: int
    grade: str
    cost: float  # in big bets
    groups_off: int | None  # None after the flop
    leak: str  # empty unless it was an error
    label: str  # as on the button
    explanation: str


def grade_decision(wording: Wording, move: Move) -> GradedDecision:
    analysis, verdict = wording.analysis, judge(wording.analysis, move)
    betting = analysis.view.betting
    return GradedDecision(
        int(betting.street),
        int(move),
        int(analysis.advice),
        verdict.grade.value,
        round(verdict.cost.mean / betting.setup.big_bet, 4),
        verdict.groups_off,
        "" if verdict.grade in GOOD else leak_of(analysis, move),
        wording.label(move),
        explain_grade(wording, verdict),
    )


def grade_hand(coached: CoachedHand) -> list[GradedDecision]:
    log = coached.record.hand.betting.log
    return [grade_decision(Wording.at(coached, step), log[step].move) for step in coached.steps]


def cost_of(grades: list[GradedDecision]) -> float:
    """Of the errors alone: a good move's cost is noise, or the model's quarrel with the chart."""
    return sum(each.cost for each in grades if each.leak)


def worst_of(grades: list[GradedDecision]) -> str:
    return max((each.grade for each in grades), key=[*map(str, Grade)].index, default="")
