"""Practicing a spot from the board, and sending one."""

from collections import Counter
from html import escape

import numpy as np
import pytest
from django.test import Client

from game.analysis.address import CUT_SHORT
from game.analysis.dealing import deal_again
from game.models import Visitor
from holdem.cards import parse_cards
from holdem.holdings import HOLDING_BITS, holding_of
from tests.game.analysis.pages import FLOP, cards_on, link

pytestmark = pytest.mark.django_db


def test_each_deal_is_as_likely_as_the_two_ranges_together_make_it(client):
    spot = client.get("/analysis/?bb=rock&lj=rock&line=rffffrrr").context["spot"]
    own, other = (spot.reads.ranges[seat] for seat in (spot.betting.to_act, 1))
    exact = own * (((HOLDING_BITS[:, None] & HOLDING_BITS) == 0) @ other)
    deals = [deal_again(spot, seed).hand for seed in range(1, 2_001)]
    assert all(len({*sum(each.holes, each.runout)}) == 9 for each in deals)
    has_ace = [max(each.holes[spot.betting.to_act]) >= 48 for each in deals]
    chance = exact[holding_of((48, 0)) :].sum() / exact.sum()
    assert np.mean(has_ace) == pytest.approx(chance, abs=0.03)
    assert own[holding_of((48, 0)) :].sum() / own.sum() > chance + 0.04  # were it drawn first


def test_a_spot_is_dealt_again_and_again_graded_and_played_to_the_end(client):
    start = link(client.get(f"{FLOP}&bb=station&btn_hand=QsJs"), "Practice")
    page, holes, grades = client.get(f"{start}&seed=1"), set(), Counter()
    assert "seed=" in client.get(start).url
    for _ in range(5):
        view = page.context["scene"]["view"]
        assert (view.board, "data-advice" in page.text) == (parse_cards("Ks8d3c"), False)
        holes.add(view.hole)
        address, moves = page.wsgi_request.get_full_path(), ""
        while page.context["buttons"]:
            view = page.context["scene"]["view"]
            assert cards_on(page) == {*view.hole, *view.board}
            page = client.get(f"{address}&moves={(moves := moves + 'c')}")
        assert page.context["scene"]["results"]
        for made, working in page.context["turns"]:
            assert client.get(working).context["coach"]["analysis"].advice == made.advice
            grades[not made.leak] += 1
        page = client.get(link(page, "Deal it again"))
    assert len(holes) == 5
    assert page.context["score"] == {"right": grades[True], "asked": grades.total()}
    assert not Visitor.objects.exists()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("&moves=f", "checking is free"),
        ("&moves=z", "is not a move"),
        (f"&moves={'c' * 41}", "stops after 40"),
        ("&moves=cccccccc", "The hand is over"),
        ("&line=fffff", "nothing to practice"),
        ("&v=1", "cut short"),
    ],
)
def test_what_cannot_be_practiced_opens_on_the_board_with_the_reason(client, query, cause):
    page = client.get(FLOP.replace("/?", "/practice/?") + f"&seed=1{query}")
    assert (page.status_code, cause in page.text) == (400, True)
    assert page.context["address"].startswith("/analysis/?")


def send(client, address, question=""):
    return client.get(f"{address}&open=send&question={question}").context["link"]


def test_a_sent_spot_hides_the_answer_until_its_reader_has_moved(client):
    address = send(
        client, "/analysis/?board=Ks8d3c9h&line=fffrfccrcc&step=7&btn_hand=QsJs&bb_hand=2c2d"
    )
    assert address.endswith("/analysis/question/?v=1&board=Ks8d3c&btn_hand=QsJs&line=fffrfcc&end=1")
    friend = Client()
    asked = friend.get(address)
    assert not any(each in asked.text for each in ("data-advice", "range-grid", "/analysis/?"))
    answered = friend.post(address, {"answer": "raise"}, follow=True)
    assert (answered.context["decision"].grade, "data-advice" in answered.text) == ("best", True)
    assert not Visitor.objects.exists()


def test_with_no_hand_chosen_it_sends_the_one_from_the_range_that_it_showed(client):
    shown = client.get(f"{FLOP}&open=send").context["sent_hole"]
    assert client.get(send(client, FLOP)).context["scene"]["view"].hole == shown


def test_a_question_stays_text_and_a_long_one_is_cut_with_a_word(client):
    question = '"><script>alert(1)</script> {{ 7|add:7 }} 100% & ♠?'
    form = client.get("/analysis/", {"open": "send", "question": question})
    for page in (form, client.get(form.context["link"])):
        assert (escape(question) in page.text, "<script>alert" in page.text) == (True, False)
    assert (
        "limited to 200 characters" in client.get(f"{send(client, FLOP)}&question={'a' * 201}").text
    )


def test_a_cut_link_says_so_and_still_asks_if_it_can(client):
    address = send(client, f"{FLOP}&btn_hand=QsJs", "Why")
    page = client.get(address[:-8])
    assert (CUT_SHORT in page.text, "data-advice" in page.text) == (True, False)
    assert "What do you do?" in page.text
    page = client.get(address[: address.index("fcc")])
    assert (CUT_SHORT in page.text, "no hand to ask about" in page.text) == (True, True)
