import re
from datetime import timedelta

import pytest
from django.utils import timezone

from bots import brains
from bots.tables import TABLES
from coach.chart import POSITIONS, Guide
from game.drills import quizzes
from game.drills.models import answer_mistake, mistake_due, mistakes
from game.models import Mode, Session
from game.report.tallies import report_of
from game.table.training_table import TrainingTable
from holdem.hand_names import out_cards
from tests.factories import SessionFactory
from tests.players import play_hands


@pytest.fixture
def session(db):
    return play_hands(SessionFactory(mode=Mode.SILENT), 4)


def test_a_mistake_hides_its_answer_and_counts_once(owner, session):
    before = report_of(Session.objects.all()).summary
    address = owner.get("/drills/mistakes/").url
    page = owner.get(address)
    decision = page.context["original"]
    assert decision.cost == max(each.cost for each in mistakes(session.visitor))
    assert "data-advice" not in page.text
    for _ in range(2):
        page = owner.post(
            address, {"answer": decision.get_advice_display(), "tries": 0}, follow=True
        )
    assert "✓ Right" in page.text
    assert "1 of 1 right" in page.text
    assert owner.get("/drills/mistakes/").url != address
    assert report_of(Session.objects.all()).summary == before


def test_a_miss_comes_back_sooner_than_a_right_answer(session):
    visitor, now = session.visitor, timezone.now()
    errors = mistakes(visitor)
    right, missed, new = errors.order_by("-cost", "id")[:3]
    answer_mistake(visitor, right, True, now)
    answer_mistake(visitor, missed, False, now)
    assert mistake_due(errors, now) == new
    assert mistake_due(errors, now + timedelta(minutes=3)) == missed
    just_one = errors.filter(id=right.id)
    assert mistake_due(just_one, now + timedelta(hours=23)) is None
    assert mistake_due(just_one, now + timedelta(hours=25)) == right


@pytest.mark.parametrize("position", POSITIONS)
def test_a_preflop_drill_is_in_the_position_asked_for(position):
    table = TrainingTable(TABLES["default"].bots)
    for seed in range(5):
        coached = quizzes.preflop_spot(table, Guide.CHART, seed, position)
        assert (coached.position, coached.asks, coached.steps) == (position, True, [])


def test_the_outs_shown_are_as_many_as_the_coach_counts():
    for seed in range(40):
        coached = quizzes.postflop_spot(brains.FOR_NEW_BOTS, seed, with_draw=True)
        analysis = coached.analysis(len(coached.record.hand.betting.log))
        assert len(out_cards(analysis.view.hole, analysis.view.board)) == analysis.draw.outs


def test_guesses_are_read_as_typed_and_scored(client, db):
    address = "/drills/equity/?q=5&brain=sliders-1"
    assert "data-advice" not in client.get(address).text
    assert "from 0 to 100" in client.post(address, {"answer": "lots"}).text
    equity = 100 * client.get(f"{address}&answer=0").context["coach"]["analysis"].equity.value
    assert "✓ Right" in client.post(address, {"answer": f" {equity:.1f} %"}, follow=True).text
    assert "✗ Missed" in client.get(f"{address}&answer={(equity + 50) % 100}").text
    assert (
        "draw"
        not in re.search(
            r"hand-name[^>]*>([^<]*)", client.get("/drills/outs/?q=5&brain=sliders-1").text
        )[1]
    )
    assert "1 of 2 right" in (
        client.post("/drills/equity/?q=6&brain=sliders-1", {"answer": 100}, follow=True).text
    )


def test_new_questions_have_the_new_bots_and_an_address_keeps_the_brain_that_it_names(client, db):
    def brains_in(address):
        page = client.post(address, {"answer": 50}, follow=True)
        styles = page.context["coach"]["analysis"].reads.styles
        assert "brain=sliders-2" in page.context["next"]
        return {style.brain.name for style in styles if not style.is_human}

    assert brains_in(client.get("/drills/equity/").url) == {"sliders-2"}
    assert brains_in("/drills/equity/?q=5&brain=sliders-1") == {"sliders-1"}
    assert client.get("/drills/equity/?q=5&brain=sliders-0").status_code == 404
    assert "brain=sliders-2" in client.get("/drills/equity/?q=5").url
