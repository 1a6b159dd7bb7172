from datetime import UTC, datetime, timedelta
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.course.progress import Progress

START = datetime(2026, 1, 1, tzinfo=UTC)


def after(marks, progress=Progress(), days=0, answers=("call", "raise")):  # noqa: B008
    for mark, answer in zip(marks, cycle(answers), strict=False):
        progress = progress.answered(progress.hand + 1, answer, mark == "+")
        progress = progress.scheduled(START + timedelta(days=days))
    return progress


@pytest.mark.parametrize(
    ("marks", "is_passed"),
    [
        ("+++++++", False),
        ("++++++++", True),
        ("-++++-++++", True),
        ("++++---++++", False),
        ("-----++++-+++-+", True),
    ],
)
def test_a_lesson_is_passed_with_eight_of_the_last_ten(marks, is_passed):
    assert bool(after(marks).cleared) is is_passed


def test_reviews_wait_a_day_then_three_then_a_week_and_a_miss_starts_again():
    progress, day = after("+" * 8), 0
    for wait in (1, 3, 7, 21, 60, 60):
        assert progress.due == START + timedelta(days=day + wait)
        progress = after("+++", progress, day := day + wait)
    progress = after("+-+++", progress, day := day + 60)
    assert (progress.due, progress.reviews) == (START + timedelta(days=day + 1), 7)


def test_practice_before_a_review_is_due_changes_no_schedule_and_unpasses_nothing():
    passed = after("+" * 8)
    assert after("-" * 12 + "+" * 12, passed, days=0.9).due == passed.due


def test_a_review_is_not_done_by_answers_that_are_all_alike():
    alike = after("++++++", after("+" * 8), days=1, answers=["fold"])
    assert alike.is_due(START + timedelta(days=1))
    assert not after("+", alike, days=1).is_due(START + timedelta(days=1))


HISTORIES = st.lists(st.tuples(st.text("+-", max_size=12), st.integers(0, 9)), max_size=4)


def lived(history):
    progress, day = Progress(), 0
    for marks, wait in history:
        progress = after(marks, progress, day := day + wait)
    return progress


@given(HISTORIES, HISTORIES)
def test_joining_two_copies_loses_no_pass_and_adds_no_answer(first, second):
    one, other = lived(first), lived(second)
    joined = one.joined(other)
    assert joined.turn == max(one.turn, other.turn)
    assert joined.cleared == max(filter(None, (one.cleared, other.cleared)), default=None)
    assert one.joined(joined) == joined == Progress.load(joined.dump())
