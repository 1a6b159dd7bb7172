from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bots.tables import TABLES
from game.models import Decision, Mode, Session
from game.report import tallies
from game.table import play
from game.table.training_table import TrainingTable
from holdem.errors import IllegalAction
from holdem.rules import CALL, FOLD
from tests.factories import SessionFactory

pytestmark = pytest.mark.django_db


def call_down(session):
    session.refresh_from_db()
    while play.current_hand(session).net is None:
        play.act(session, session.version, CALL)
        session.refresh_from_db()


def play_hands(session, count):
    for _ in range(count):
        call_down(session)
        play.next_hand(session, session.version)
    session.refresh_from_db()


def test_the_three_modes_deal_the_same_cards_and_draw_the_same_bot_choices():
    records = []
    for mode in Mode:
        session = SessionFactory(mode=mode)
        play_hands(session, 4)
        hands = [hand.replay().state.hand for hand in session.hands.order_by("number")]
        grades = Decision.objects.filter(hand__session=session).order_by("hand__number", "turn")
        records.append((hands, list(grades.values_list("grade", "cost"))))
        assert set(grades.values_list("advice_seen", flat=True)) == {mode == Mode.COACH}
    assert records[0] == records[1] == records[2]
    assert len(records[0][1]) > 4


def test_advice_once_shown_stays_seen_for_that_decision(session):
    play.set_mode(session, Mode.SILENT)
    call_down(session)
    assert list(Decision.objects.values_list("advice_seen", flat=True))[:2] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_act_once():
    session, gate = SessionFactory(), Barrier(4)

    def click(_):
        mine = Session.objects.get()
        gate.wait()
        try:
            play.act(mine, 0, CALL)
        except play.StaleAction:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(click, range(4))) == 1
    assert (play.current_hand(session).moves, Decision.objects.count()) == ("c", 1)


def test_a_hand_must_end_before_the_next_and_cannot_be_played_after(session):
    with pytest.raises(IllegalAction, match="not over"):
        play.next_hand(session, 0)
    play.act(session, 0, FOLD)
    session.refresh_from_db()
    with pytest.raises(IllegalAction, match="over"):
        play.act(session, 1, CALL)


def test_results_count_rebuys():
    session = SessionFactory(
        table=TrainingTable(TABLES["six-max"].bots, buy_in=3), mode=Mode.SILENT
    )
    play_hands(session, 12)
    hands = list(session.hands.order_by("number"))
    bought = sum(after.stacks[0] - hand.stacks[0] - hand.net for hand, after in pairwise(hands))
    assert bought > 0
    assert session.net - (hands[-1].net or 0) == hands[-1].stacks[0] - 24 - bought


def test_a_full_session_goes_on_in_a_new_one_at_the_same_table(session, monkeypatch):
    monkeypatch.setattr(play, "MOST_HANDS", 1)
    call_down(session)
    following = play.next_hand(session, session.version).session
    assert (following.layout, following.hand_number, session.hands.count()) == (
        session.layout,
        1,
        1,
    )
    assert following.seed != session.seed
    with pytest.raises(play.StaleAction):
        play.next_hand(session, session.version - 1)


def test_an_action_takes_the_same_queries_in_a_late_hand_as_in_the_first(session):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            play.act(session, session.version, FOLD)
        return len(captured)

    first = queries()
    play_hands(session, 10)
    assert queries() == first


def test_tallies_kept_hand_by_hand_are_what_adding_up_afresh_gives(session):
    def stored():
        return list(session.tallies.order_by("assisted").values("assisted", "counts", "curve"))

    play_hands(session, 4)
    play.set_mode(session, Mode.SILENT)
    play_hands(session, 5)
    kept = stored()
    tallies.retally(session, [1])
    assert (len(kept), kept) == (2, stored())
