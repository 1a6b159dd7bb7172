"""A raising war is graded a step at a time, and holds up no other hand."""

import pytest

from coach.report.decisions import grade_hand
from core import pacing
from game.imports import importing, opponents
from game.report import grading
from game.report.models import GradesSoFar
from tests.factories import VisitorFactory, sign_in
from tests.game.imports.test_imports import upload
from tests.holdem.test_pokerstars import SAMPLE
from tests.players import work_through
from tests.wars import recorded, war

pytestmark = pytest.mark.database


@pytest.fixture
def hand(db, monkeypatch):
    monkeypatch.setattr(pacing, "STEP_SECONDS", 0)
    monkeypatch.setattr(grading, "MOST_AT_ONCE", 5)
    batch = VisitorFactory().sessions.create(name="War", is_imported=True)
    return importing.store(batch, [recorded(war(12))])[0]


def steps_to_grade(visitor):
    steps = 0
    while (waiting := grading.waiting(visitor)).exists():
        grading.grade_some(visitor, waiting)
        steps += 1
    return steps


def test_it_takes_several_steps_and_gets_the_grades_that_it_would_in_one(hand):
    assert steps_to_grade(hand.session.visitor) > 3
    hand.refresh_from_db()
    assert [each.graded for each in hand.decisions.all()] == grade_hand(hand.coached())
    assert not GradesSoFar.objects.exists()


def test_a_read_that_changes_midway_starts_it_again(hand):
    visitor = hand.session.visitor
    grading.grade_some(visitor, grading.waiting(visitor))
    opponents.choose_read(visitor, hand.appearances.get().name, "rock")
    steps_to_grade(visitor)
    hand.refresh_from_db()
    assert [each.graded for each in hand.decisions.all()] == grade_hand(hand.coached())


def test_a_later_import_finishes_without_it(hand, client):
    visitor = hand.session.visitor
    sign_in(client, visitor)
    page = work_through(client, upload(client, SAMPLE))
    assert page.context["costliest"].graded_by
    assert list(grading.waiting(visitor)) == [hand]
    assert "waiting to be graded" in client.get(hand.get_absolute_url()).text
