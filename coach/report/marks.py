"""What is kept of a graded decision."""

from typing import NamedTuple

from coach.grades import Grade, judge
from coach.report.leaks import leak_of
from coach.story import Story
from coach.words.verdict import explain_grade
from coach.words.voice import Voice
from holdem.rules import Move

GOOD = (Grade.BEST, Grade.FINE)


class Mark(NamedTuple):
    street: int
    chose: int
    advice: int
    grade: str
    cost: float  # in big bets
    groups_off: int | None  # None after the flop
    leak: str  # empty unless it was an error
    label: str  # as on the button
    explanation: str


def mark(voice: Voice, move: Move) -> Mark:
    analysis, verdict = voice.analysis, judge(voice.analysis, move)
    betting = analysis.view.betting
    return Mark(
        int(betting.street),
        int(move),
        int(analysis.advice),
        verdict.grade.value,
        round(verdict.cost.mean / betting.setup.big_bet, 4),
        verdict.groups_off,
        "" if verdict.grade in GOOD else leak_of(analysis, move),
        voice.label(move),
        explain_grade(voice, verdict),
    )


def marks_of(story: Story) -> list[Mark]:
    log = story.record.hand.betting.log
    return [mark(story.voice(step), log[step].move) for step in story.steps]


def cost_of(marks: list[Mark]) -> float:
    """Of the errors alone: a good move's cost is noise, or the model's quarrel with the chart."""
    return sum(each.cost for each in marks if each.leak)


def worst_of(marks: list[Mark]) -> str:
    return max((each.grade for each in marks), key=[each.value for each in Grade].index, default="")
