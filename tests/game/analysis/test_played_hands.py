"""The board with a hand loaded, and the way to it from each decision."""

import re

import pytest
from django.test import Client

from game.course.lessons import LESSONS
from game.models import Mode, PlayedHand
from game.sharing import links
from game.table import play
from game.table.training_table import TrainingTable
from holdem.cards import cards_text
from holdem.rules import CALL
from tests.factories import SessionFactory, sign_in
from tests.game.analysis.pages import cards_on, line_of, link, press
from tests.game.imports.test_imports import upload
from tests.hands import forget_spots
from tests.holdem.samples import BOVADA, TOURNAMENT
from tests.holdem.test_pokerstars import SAMPLE
from tests.players import work_through

pytestmark = pytest.mark.django_db
TO_THE_BOARD = "See the whole range on the analysis board"


def called_down(table="card-room", **options):
    table = TrainingTable.ready_made(table) if isinstance(table, str) else table
    session = SessionFactory(table=table, seed=7, mode=Mode.SILENT, **options)
    while play.current_hand(session).net is None:
        play.act(session, session.version, CALL)
    return sign_in(Client(), session.visitor), session.hands.get()


def answer_on(page):
    analysis = page.context["coach"]["analysis"]
    return analysis.advice, analysis.values, analysis.equity, analysis.guide


@pytest.mark.parametrize("table", ["card-room", "default", "sound-heads-up"])
def test_the_replayer_its_graph_and_the_spots_own_address_give_the_tables_answer(table):
    client, hand = called_down(table)
    for turn in range(len(hand.moves)):
        page = client.get(hand.get_absolute_url(), {"turn": turn})
        at_the_table = play.analysis_at(hand, turn)
        assert answer_on(page)[:2] == (at_the_table.advice, at_the_table.values)
        assert page.context["graph"]["now"].equity == at_the_table.equity
        forget_spots()
        sent = press(client, page, open="send", question="").context["link"]
        alone = Client().get(link(Client().get(f"{sent}&answer=call"), "Open on the board"))
        assert answer_on(alone) == answer_on(page)


def test_imported_hands_with_posts_cents_and_antes_have_the_same_answer_at_their_own_address(
    client,
):
    for text in (SAMPLE, BOVADA, TOURNAMENT):
        work_through(client, upload(client, text))
    hands = PlayedHand.objects.exclude(decisions=None).distinct()
    assert len(hands) > 3
    for hand in hands:
        page = client.get(hand.get_absolute_url(), {"turn": hand.decisions.count() - 1})
        sent = press(client, page, open="send", question="").context["link"]
        forget_spots()
        assert answer_on(Client().get(f"{sent}&answer=call")) == answer_on(page)


def test_a_branch_leaves_the_hand_as_it_was_and_one_tap_away():
    client, hand = called_down()
    real = client.get(hand.get_absolute_url(), {"turn": 1})
    branch = press(client, press(client, real, move="r"), move="f")
    assert line_of(branch) == f"{line_of(real)}rf"
    assert branch.context["line"].count('class="grade') == len(hand.moves)
    assert line_of(back := client.get(link(branch, "Back to the real hand"))) == line_of(real)
    assert back.context["decision"] == real.context["decision"] == hand.decisions.get(turn=1).graded
    assert "branch" not in press(client, real, move="c").context


def test_another_hand_or_board_is_graded_afresh_and_is_not_called_the_real_one():
    client, hand = called_down()
    real = client.get(hand.get_absolute_url(), {"turn": 1})
    for changed in ({"btn_hand": "88"}, {"board": "5c6d8c"}, {"sb_hand": "AA"}):
        page = press(client, real, **changed)
        is_the_same = page.context["decision"] == real.context["decision"]
        assert is_the_same == ("sb_hand" in changed)  # The coach is not told of that one.
        assert link(page, "Back to the real hand") == real.context["address"]
        assert 'class="grade' not in page.context["line"]


def test_no_page_or_link_has_a_card_that_its_reader_has_not_seen():
    client, hand = called_down("sound-six-max")
    session = hand.session
    while play.current_hand(session).replay().state.hand.board[3:]:  # until one ends early
        play.next_hand(session, session.version)
        session.refresh_from_db()
        while (hand := play.current_hand(session)).net is None:
            play.act(session, session.version, hand.replay().betting.legal_moves[0])
    dealt = hand.replay()
    seen, address = {*dealt.view.hole, *dealt.view.board}, hand.get_absolute_url()
    for step in range(len(dealt.betting.log) + 1):
        for tool in ("", "table", "cards"):
            assert cards_on(client.get(address, {"step": step, "open": tool})) <= seen
    to_the_end = press(client, client.get(address, {"step": 0}), move="cccccc")
    assert cards_on(to_the_end) <= seen
    assert len(cards_on(client.get(address, {"reveal": 1}))) >= 12


def test_a_link_from_a_hand_has_neither_its_later_cards_nor_any_that_were_revealed():
    client, hand = called_down()
    page = client.get(hand.get_absolute_url(), {"turn": 1, "reveal": 1})
    spot, sent = page.context["spot"], press(client, page, open="send", question="").context["link"]
    assert str(hand.session_id) not in sent
    for address in (sent, f"{sent}&answer=call", sent.replace("question/", "")):
        assert cards_on(Client().get(address)) == {*spot.hole, *spot.board}
    assert "_hand" not in page.context["practice_url"]


def test_a_hand_that_is_revealed_has_the_coachs_panel_at_its_own_turn():
    client, hand = called_down()
    dealt = hand.replay().state.hand
    page = client.get(hand.get_absolute_url(), {"step": 1, "reveal": 1})
    assert page.context["coach"]["analysis"].view.hole == dealt.holes[dealt.betting.log[1].seat]
    assert "data-advice" not in client.get(hand.get_absolute_url() + link(page, "Hide their")).text


def test_revealed_hands_decide_a_branch_and_a_right_guess_is_confirmed_only_then():
    client, hand = called_down()
    dealt, address = hand.replay().state.hand, hand.get_absolute_url()
    called = client.get(address, {"turn": len(hand.moves) - 1, "reveal": 1})
    assert press(client, called, move="rcc").context["scene"]["results"]
    guess = {"step": 0, "sb_hand": cards_text(dealt.holes[0])}
    pages = (client.get(address, guess | more).text for more in ({}, {"reveal": 1}))
    assert ["What if" in text for text in pages] == [True, False]


def test_another_holding_keeps_what_the_reads_rest_on_and_an_address_claims_nothing(client):
    work_through(client, upload(client, SAMPLE))
    hand = PlayedHand.objects.exclude(decisions=None).first()
    real = client.get(hand.get_absolute_url(), {"turn": 0})
    other = press(client, real, **{real.context["hand_key"]: "22"})
    assert other.context["coach"]["rests_on"] == real.context["coach"]["rests_on"] != ""
    sent = press(client, real, open="send", question="").context["link"]
    assert client.get(f"{sent}&answer=call").context["coach"]["rests_on"] == ""


def test_a_shared_hand_is_on_the_board_too():
    _, hand = called_down()
    (part,) = links.share(hand.session, 1)
    page = press(Client(), Client().get(f"/replay/{part.token}/hand/?turn=1"), move="r")
    assert (page.status_code, line_of(page)[-1], "Branch" in page.text) == (200, "r", True)


@pytest.mark.parametrize("is_unknown", [False, True])
def test_opening_it_during_a_hand_counts_as_advice_and_shows_only_the_players_cards(is_unknown):
    table = TrainingTable(TrainingTable.ready_made("six-max").bots, is_unknown=is_unknown)
    session = SessionFactory(table=table, seed=7, mode=Mode.SILENT)
    client, analyze = sign_in(Client(), session.visitor), f"{session.get_absolute_url()}analyze/"
    play.act(session, session.version, CALL)
    hand = play.current_hand(session)
    page, view = client.post(analyze, follow=True), hand.replay().view
    assert cards_on(page) == {*view.hole, *view.board}
    assert page.context["coach"]["analysis"].values == play.analysis_at(hand, 1).values
    later = client.get(link(press(client, page, move="c", open="table"), "Wild"))
    assert client.get(link(later, "Back to the table")).url == session.get_absolute_url()
    true_sliders = [str(bot.profile) for bot in table.seated(session.seed)]
    assert not any(sliders in page.text for sliders in true_sliders)
    session.refresh_from_db()
    while play.current_hand(session).net is None:
        play.act(session, session.version, CALL)
    hand.refresh_from_db()
    assert (hand.assisted, [each.advice_seen for each in hand.made][:2]) == (True, [False, True])
    assert client.post(analyze).url == hand.get_absolute_url()


def test_a_lesson_a_drill_and_a_live_hand_each_lead_to_the_same_answer_on_the_board(client):
    quiz = "/drills/preflop/?q=5&brain=sliders-2&table=default&guide=values"
    live = "/import/live/?small_bet=3&players=4&seat=Button&cards=AhTh&moves=c&read2=rock&ask=1"
    assert TO_THE_BOARD not in client.get(quiz).text
    for address in (f"/learn/{LESSONS['draws'].name}/", f"{quiz}&answer=call", live):
        page = client.get(address)
        forget_spots()
        assert answer_on(client.get(link(page, TO_THE_BOARD))) == answer_on(page)


def test_the_table_lists_its_moves_and_names_each_seats_position():
    client, hand = called_down("six-max")
    text = client.get(hand.session.get_absolute_url()).text
    assert re.findall(r'class="position">(\w+)', text) == ["BTN", "SB", "BB", "LJ", "HJ", "CO"]
    listed = re.findall(r'data-after="\d+"><b>\w+</b> (\w+)', text)
    assert listed == [action.verb for action in hand.replay().betting.log]
