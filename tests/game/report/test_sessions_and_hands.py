import pytest

from coach.report.decisions import grade_hand
from game.models import Decision, Mode, PlayedHand, Session, Visitor
from tests.factories import SessionFactory
from tests.game.analysis.pages import cards_on
from tests.players import play_hands


@pytest.fixture
def session(db):
    return play_hands(SessionFactory(mode=Mode.SILENT), 4)


def test_a_session_is_renamed_and_deleted(owner, session):
    address = session.get_absolute_url()
    owner.post(f"{address}rename/", {"name": " <b>Friday</b> "})
    assert (
        "1 to 40 characters"
        in owner.post(f"{address}rename/", {"name": "x" * 41}, follow=True).text
    )
    assert "&lt;b&gt;Friday" in owner.get("/sessions/").text
    assert owner.get("/table/").url == address
    owner.post(f"{address}delete/")
    assert (Session.objects.count(), Decision.objects.count(), Visitor.objects.count()) == (0, 0, 1)


def test_the_replayer_hides_cards_until_the_end_unless_asked(owner, session):
    hand = session.hands.get(number=1)
    coached, address = hand.coached(), hand.get_absolute_url()
    whole = coached.record.hand
    rival = next(seat for seat in whole.betting.live if seat != coached.seat)
    card, last = whole.holes[rival][0], len(whole.betting.log)
    for step in range(last):
        page = owner.get(address, {"step": step})
        assert card not in cards_on(page)
        assert ("data-advice" in page.text) == (step in coached.steps)
        assert "range-grid" in page.text
    assert card in cards_on(owner.get(address, {"step": last}))
    assert card in cards_on(owner.get(address, {"step": 0, "reveal": 1}))
    assert owner.get(address, {"turn": 1, "calculator": 1}).url.startswith("/calculator/")


def test_the_replayer_gives_the_analysis_that_the_table_gave(session):
    for hand in session.hands.all():
        assert grade_hand(hand.coached()) == [each.graded for each in hand.decisions.all()]


def test_a_hand_in_play_is_in_no_list_and_no_replayer(owner, session):
    PlayedHand.objects.filter(number=4).update(graded_by=None)
    assert owner.get(f"{session.get_absolute_url()}hands/4/").status_code == 404
    assert owner.get("/hands/").context["total"] == 3
