"""Asking a spot's question again, on other deals."""

from dataclasses import replace
from unittest.mock import patch

from coach.analysis import DEALS, Analysis
from coach.playout import values
from game.course.lessons import LESSONS
from game.course.tracks import THEMES, Practice
from game.course.variety import answer_to
from game.training import TrainingTable


def track_for(name):
    """A lesson, or else a situation's drill at the default table."""
    if name in LESSONS:
        return Practice.of_lesson(LESSONS[name])
    return Practice.drill(THEMES[name], TrainingTable.ready_made("default"))


def stands(theme, spot, answer):
    """With three times the deals, in every stage. A question that is no longer asked fails."""
    wording = spot.wording()
    old = wording.analysis
    analysis = Analysis(old.view, old.reads, ("fresh", spot.hand), 3 * DEALS, old.guide)
    with patch.object(values, "FIRST_STAGE", 3 * values.FIRST_STAGE):
        if not spot.quiz:
            return answer_to(analysis.advice) == answer
        question = theme.question(spot.quiz, replace(wording, analysis=analysis))
        return bool(question) and answer_to(question) == answer
