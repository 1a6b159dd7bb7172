import re
from datetime import datetime

import pytest

from coach import chart
from coach.chart import GROUP_OF, position_of
from coach.leak_names import LEAKS
from coach.words.reasons import ReasonName
from game.course.facts import against_one, draw_outs
from game.course.lessons import LESSONS, lesson_for_leak, lesson_for_reason
from game.course.progress import GIVE_UP, Progress
from game.course.themes import LessonGroup
from game.course.tracks import PAPERS, PLACEMENT, Practice, example_of
from holdem.holdings import CELL_OF, GRID
from holdem.notation import parse_range
from holdem.rules import Street
from scripts.shipped.spots import FOR_A_LESSON, run_of
from tests.processes import ROOT

pytestmark = pytest.mark.sqlite_only
NOW = datetime.fromisoformat("2026-01-01T00:00Z")
BUTTONS = [{"fold", "0"}, {"call", "1"}, {"raise", "2"}, {GIVE_UP, "0"}]


def is_right(button, found):
    return not button.isdisjoint(found.answer.split("|"))


def test_they_are_in_their_groups_order_and_every_group_has_some():
    groups = [list(LessonGroup).index(lesson.group) for lesson in LESSONS.values()]
    assert (groups, set(groups)) == (sorted(groups), set(range(len(LessonGroup))))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_short_and_its_worked_hand_is_the_coachs(client, db, name):
    lesson, page = LESSONS[name], client.get(f"/learn/{name}/").text
    assert len(lesson.text.split()) < 300
    assert not re.search(r"[\[\]]", re.search(r"(?s)<article>.*</article>", page)[0])
    spot = example_of(lesson)
    assert spot.hand == lesson.example, f"Set its example to {spot.hand}."
    wording = spot.wording()
    question = lesson.theme.question(spot.quiz, wording)
    assert (question.prompt if question else wording.label(lesson.theme.cases[0].move)) in page


def test_every_leak_has_one_lesson_and_every_named_reason_has_one_on_each_street():
    assert {leak.lesson for leak in LEAKS.values()} <= set(LESSONS)
    assert lesson_for_leak("chasing").name == "draws"
    assert all(lesson_for_reason(name, street) for name in ReasonName for street in Street)
    for_value = [lesson_for_reason(ReasonName.VALUE, street).name for street in Street]
    assert for_value == ["starting-hands", "betting-for-value", "betting-for-value", "the-river"]
    assert lesson_for_reason(None, Street.FLOP) is None


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_uses_each_term_that_the_coach_sends_people_to_it_for(name):
    lesson = LESSONS[name]
    marked = re.findall(r"([^[|]+)\]", " ".join(lesson.paragraphs))
    assert set(lesson.reasons) <= set(marked)


# What the text says of each seat, and the hands that it means by that.
ADDED = {
    chart.EARLY: (
        "In early position, the first three seats of ten, raise with pairs from 88 up, with AK, "
        "AQ, AJ and KQ, with two [suited] cards that are both ten or higher, and with J9, T9 or "
        "98 suited.",
        "88+,AJ+,KQ,ATs,KTs+,QTs+,JTs,J9s,T9s,98s",
    ),
    chart.MIDDLE: (
        "In middle position, the next three, add 77, any suited ace, KJ, QJ and JT offsuit, and "
        "Q9, T8, 97, 87, 76 and 65 suited.",
        "77,A2s+,KJo,QJo,JTo,Q9s,T8s,97s,87s,76s,65s",
    ),
    chart.CUTOFF: (
        "In the cutoff, just before the button, add 55 and 66, any two cards that are ten or "
        "higher, and K9, J8, 86, 75 and 54 suited.",
        "55,66,AT+,KT+,QT+,JT,K9s,J8s,86s,75s,54s",
    ),
}


def test_the_seats_and_starting_hands_in_the_text_are_the_charts():
    lesson, raised = LESSONS["starting-hands"], set()
    setup = example_of(lesson).dealt().betting.setup
    seats = [position_of(setup, seat) for seat in setup.seats]
    assert (len(seats), seats.count(chart.EARLY), seats.count(chart.MIDDLE)) == (10, 3, 3)
    for seat, (sentence, hands) in ADDED.items():
        assert sentence in " ".join(lesson.paragraphs)
        raised |= {GRID[cell] for cell in CELL_OF[parse_range(hands) > 0]}
        worst = chart.ROW_FOR[chart.UNOPENED, seat].raise_with
        assert raised == {hand for hand in GRID if GROUP_OF[hand] <= worst}
    worst = chart.ROW_FOR[chart.UNOPENED, chart.BUTTON].raise_with
    assert all(GROUP_OF[hand] <= worst for hand in ("22", "K2s", "64s", "A9o", "K9o", "T9o", "T8o"))


def test_no_spot_teaches_a_weak_bluff_into_one_station_on_the_turn():
    for name in ("the-free-card", "after-you-raised"):
        for series, found in run_of(Practice.of_lesson(LESSONS[name]), FOR_A_LESSON):
            spot = series.spot(found).wording().analysis
            is_a_bluff = found.answer == "raise" and draw_outs(spot) < 8
            assert not (is_a_bluff and len(spot.view.board) == 4 and against_one(spot, "station"))


@pytest.mark.parametrize("name", LESSONS)
def test_pressing_one_button_never_passes_a_lesson(name):
    series = Practice.of_lesson(LESSONS[name]).own
    spots = [found for _, found in run_of(Practice.of_lesson(LESSONS[name]), FOR_A_LESSON)]
    for button in BUTTONS:
        progress = Progress()
        for found in spots:
            progress = progress.answered(found.hand, found.answer, is_right(button, found))
            progress = progress.scheduled(NOW)
        assert (progress.turn, progress.cleared) == (FOR_A_LESSON, None), series.key


def test_pressing_one_button_shows_no_knowledge_in_any_placement_test():
    spots = [found for _, found in run_of(PLACEMENT, (PAPERS + 1) * PLACEMENT.length)]
    for button, expected in [
        *((each, 0) for each in BUTTONS),
        (set().union(*BUTTONS), len(LESSONS)),
    ]:
        progress, shown = Progress(), []
        for found in spots:
            progress = progress.answered(0, found.answer, is_right(button, found))
            shown += PLACEMENT.just_shown(progress)
        assert len(shown) == expected * (PAPERS + 1)


def test_the_readme_and_the_manual_say_how_many_there_are():
    number = ("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen")[
        len(LESSONS) - 12
    ]
    for page in ("README.md", "docs/course.md"):
        assert number in (ROOT / page).read_text().lower()
