"""The one thing that a returning visitor should do next."""

from enum import StrEnum
from typing import NamedTuple

from coach.report.summary import Habit
from game.course.lesson import Lesson
from game.course.lessons import lesson_for_leak
from game.study.course import LessonStanding


class Kind(StrEnum):
    REVIEW = "review"
    LEAK = "leak"
    LESSON = "lesson"
    PLAY = "play"


class Step(NamedTuple):
    kind: Kind
    lesson: Lesson | None = None
    habit: Habit | None = None
    due: int = 0  # reviews


def next_step(standings: list[LessonStanding], habits: list[Habit]) -> Step:
    """Old hands keep a leak in the report, so a leak whose lesson is passed is skipped."""
    if due := [each for each in standings if each.is_due]:
        return Step(Kind.REVIEW, due[0].lesson, due=len(due))
    passed = {each.lesson.name for each in standings if each.progress.cleared}
    for habit in habits:
        if (lesson := lesson_for_leak(habit.key)) and lesson.name not in passed:
            return Step(Kind.LEAK, lesson, habit)
    if not (left := [each for each in standings if not each.is_done]):
        return Step(Kind.PLAY)
    missed = (
        each for each in left if each.was_missed and each.lesson.group is left[0].lesson.group
    )
    return Step(Kind.LESSON, next(missed, left[0]).lesson)
