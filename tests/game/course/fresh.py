"""Asking a spot's question again, on other deals."""

import re
from unittest.mock import patch

from coach.analysis import DEALS, Analysis
from coach.playout import values
from game.course.lessons import LESSONS
from game.course.progress import answer_to
from game.course.tracks import Practice
from game.drills.situations import THEMES
from game.table.training_table import TrainingTable

# The questions of fact whose answer is the option nearest to a sampled figure.
SAMPLED = {
    "discount": lambda analysis: analysis.standing.outs,
    "equity": lambda analysis: 100 * analysis.equity.value,
}


def track_for(name):
    """A lesson, or else a situation's drill at the default table."""
    if name in LESSONS:
        return Practice.of_lesson(LESSONS[name])
    return Practice.drill(THEMES[name], TrainingTable.ready_made("default"))


def button_of(answer):
    return answer.partition("|")[0]


def stands(theme, spot, answer):
    """With three times the deals, in every stage."""
    wording = spot.wording()
    old = wording.analysis
    analysis = Analysis(old.view, old.reads, 3 * DEALS, old.guide, trial=1)
    with patch.object(values, "FIRST_STAGE", 3 * values.FIRST_STAGE):
        if not spot.quiz:
            return answer_to(analysis) == answer
    question = theme.question(spot.quiz, wording)
    if spot.quiz not in SAMPLED:
        return answer_to(question) == answer
    fresh = SAMPLED[spot.quiz](analysis)
    gaps = [abs(int(re.search(r"\d+", option)[0]) - fresh) for option in question.options]
    return str(gaps.index(min(gaps))) == button_of(answer)
