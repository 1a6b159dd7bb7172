import gzip
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.drills.models import answer_mistake, answer_quiz, mistake_due, mistakes, scores
from game.imports import importing
from game.models import Decision, Mode, Visitor
from game.report import grading
from tests.factories import SessionFactory, sign_in, upload_job
from tests.game.data_files.test_data_files import download, load
from tests.holdem.test_pokerstars import SAMPLE
from tests.players import play_hands

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor(client):
    visitor = play_hands(SessionFactory(mode=Mode.SILENT), 3).visitor
    sign_in(client, visitor)
    return visitor


def answer(client, address, move):
    """As after Back: the question is fetched afresh."""
    tries = re.search(r'name="tries" value="(\d+)"', client.get(address).text)[1]
    client.post(address, {"answer": move, "tries": tries})


@pytest.mark.parametrize("starts_right", [True, False])
def test_going_back_and_answering_a_mistake_again_changes_nothing(client, visitor, starts_right):
    address = client.get("/drills/mistakes/").url
    decision = client.get(address).context["original"]
    right = decision.get_advice_display()
    answer(client, address, right if starts_right else decision.get_chose_display())
    once = Decision.objects.values().get(id=decision.id)
    answer(client, address, right)
    if starts_right:
        answer(client, address.partition("?")[0], right)
    assert Decision.objects.values().get(id=decision.id) == once
    assert (once["drill_streak"], scores(visitor)["mistakes"].tries) == (starts_right, 1)
    assert "will not count" in client.get(address).text


def test_a_quiz_question_scores_once_however_far_back_it_is(client, visitor):
    for question in (1, 2, 1):
        client.post(f"/drills/outs/?q={question}&brain=sliders-2", {"answer": 9})
    assert scores(visitor)["outs"].tries == 2


def test_scores_from_two_browsers_add_up_once_whichever_way_files_go(client, visitor):
    other = sign_in(Client(), elsewhere := Visitor.objects.create())
    for question in range(3):
        answer_quiz(visitor, "outs", question, True)
        answer_quiz(elsewhere, "outs", question, False)
        load(client, download(other))
        load(other, download(client))
    assert str(scores(visitor)["outs"]) == str(scores(elsewhere)["outs"]) == "3 of 6"
    first_release = b'{"format":"holdem-retriever","version":1}\n'
    first_release += b'{"drill":"outs","tries":9,"right":4}\n{"end":true}\n'
    for _ in range(2):
        load(client, gzip.compress(first_release))
    assert str(scores(visitor)["outs"]) == "7 of 15"


def test_each_drill_keeps_the_due_time_of_its_latest_answer(client, visitor):
    importing.read_some(upload_job(visitor, [("Night", SAMPLE.encode())]))
    while (waiting := grading.waiting(visitor)).exists():
        grading.grade_some(visitor, waiting)
    other, now = sign_in(Client(), elsewhere := Visitor.objects.create()), timezone.now()
    load(other, download(client))

    def errors(owner):
        return mistakes(owner).order_by("hand__session__is_imported", "hand__number", "turn")

    for decision in errors(elsewhere):
        answer_mistake(elsewhere, decision, True, now)
    answer_mistake(visitor, errors(visitor)[0], False, later := now + timedelta(hours=1))
    load(client, download(other))
    missed, *rest = errors(visitor)
    assert missed.drill_due == later + timedelta(minutes=2)
    assert {each.drill_due for each in rest} == {now + timedelta(days=1)}
    assert {each.hand.session.is_imported for each in rest} == {True, False}


def test_a_missed_spot_waits_its_two_minutes(client, visitor):
    now, errors = timezone.now(), mistakes(visitor)
    for decision in errors:
        answer_mistake(visitor, decision, False, now)
    assert "One that you missed comes back" in client.get("/drills/mistakes/").text
    assert mistake_due(errors, now + timedelta(seconds=121))


def test_outs_are_whole_cards(client, visitor):
    page = client.post("/drills/outs/?q=1&brain=sliders-2", {"answer": "8.5"})
    assert (page.status_code, "whole number" in page.text) == (400, True)
    assert not scores(visitor)
