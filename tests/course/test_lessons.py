import re
from datetime import datetime

import pytest

from coach.preflop import chart
from coach.preflop.groups import GROUP_OF
from coach.report.leaks import LEAKS
from coach.words.reasons import Name
from game.course.lesson import LessonGroup
from game.course.lessons import LESSONS, lesson_for_leak, lesson_for_reason
from game.course.progress import Progress
from game.course.tracks import PAPERS, PLACEMENT, Practice, example_of
from game.course.variety import button_of
from holdem.rules import Street
from tests.course.shipping import FOR_A_LESSON, run_of

pytestmark = pytest.mark.long
NOW = datetime.fromisoformat("2026-01-01T00:00Z")
BUTTONS = [{"fold", "0"}, {"call", "1"}, {"raise", "2"}]


def test_there_are_thirteen_in_their_groups_order():
    groups = [list(LessonGroup).index(lesson.group) for lesson in LESSONS.values()]
    assert (len(groups), groups, set(groups)) == (13, sorted(groups), set(range(len(LessonGroup))))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_short_and_its_worked_hand_is_the_coachs(client, db, name):
    lesson, page = LESSONS[name], client.get(f"/learn/{name}/").text
    assert len(lesson.text.split()) < 300
    assert not re.search(r"[\[\]]", re.search(r"(?s)<article>.*</article>", page)[0])
    spot = example_of(lesson)
    assert spot.hand == lesson.example
    wording = spot.wording()
    question = lesson.theme.question(spot.quiz, wording)
    assert (question.prompt if question else wording.label(lesson.theme.cases[0].move)) in page


def test_every_leak_has_one_lesson_and_every_named_reason_has_one_on_each_street():
    assert sorted(leak for each in LESSONS.values() for leak in each.leaks) == sorted(LEAKS)
    assert lesson_for_leak("chasing").name == "draws"
    assert all(lesson_for_reason(name, street) for name in Name for street in Street)
    for_value = [lesson_for_reason(Name.VALUE, street).name for street in Street]
    assert for_value == ["starting-hands", "betting-for-value", "betting-for-value", "the-river"]
    assert lesson_for_reason(None, Street.FLOP) is None


@pytest.mark.parametrize(
    ("seat", "raised", "folded"),
    [
        (chart.EARLY, "88 AKo AQo AJo KQo KTs QTs JTs ATs", "77 KJo ATo A9o A9s"),
        (chart.MIDDLE, "77 A2s KJo QJo", "66 ATo"),
        (chart.CUTOFF, "55 66 ATo KTo QTo JTo", "44 A9o"),
        (chart.BUTTON, "22 K2s A9o K9o T9o", ""),
    ],
)
def test_the_starting_hands_in_the_text_are_the_charts(seat, raised, folded):
    worst = chart.ROW_FOR[chart.UNOPENED, seat].raise_with
    assert all(GROUP_OF[hand] <= worst for hand in raised.split())
    assert all(GROUP_OF[hand] > worst for hand in folded.split())


@pytest.mark.parametrize("name", LESSONS)
def test_pressing_one_button_never_passes_a_lesson(name):
    series = Practice.of_lesson(LESSONS[name]).own
    spots = [found for _, found in run_of(Practice.of_lesson(LESSONS[name]), FOR_A_LESSON)]
    for button in BUTTONS:
        progress = Progress()
        for found in spots:
            is_right = button_of(found.answer) in button
            progress = progress.answered(found.hand, found.answer, is_right).scheduled(NOW)
        assert (progress.turn, progress.cleared) == (FOR_A_LESSON, None), series.key


def test_pressing_one_button_shows_no_knowledge_in_any_placement_test():
    spots = [found for _, found in run_of(PLACEMENT, (PAPERS + 1) * PLACEMENT.length)]
    for button, expected in [*((each, 0) for each in BUTTONS), (set().union(*BUTTONS), 13)]:
        progress, shown = Progress(), []
        for found in spots:
            progress = progress.answered(0, found.answer, button_of(found.answer) in button)
            shown += PLACEMENT.just_shown(progress)
        assert len(shown) == expected * (PAPERS + 1)
