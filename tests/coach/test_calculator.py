import numpy as np
import pytest
from django.core.management import CommandError
from django.http import QueryDict

from coach.calculator import EquityQuestion, answer_within_limit, by_next_card
from coach.web.calculator import address_of, address_of_spot, question_in
from holdem.cards import parse_cards
from holdem.equity import Spot, calculate
from holdem.notation import parse_range
from tests.hands import analysed, command, command_json
from tests.holdem.test_other_notations import PASTE, in_full

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]  # for the rate limits

RIVER = ("8h8d", "random", "--board", "Ac Kd 2s 9h 4c")


def test_the_command_counts_when_it_can():
    report = command_json("equity", *RIVER)
    eights, other = report["players"]
    assert (report["method"], report["showdowns"], other["combos"]) == ("counted", 990, 990)
    assert eights["low"] == eights["equity"] == eights["high"] == pytest.approx(580.5 / 990)
    assert "58.64%" in command("equity", *RIVER)


def test_the_command_samples_when_told_to():
    report = command_json("equity", *RIVER, "--samples", "20,000", "--seed", "3", "--threads", "2")
    assert (report["method"], report["showdowns"]) == ("sampled", 20_000)
    assert report["players"][0]["high"] - report["players"][0]["low"] == pytest.approx(
        0.0136, abs=2e-4
    )
    assert "±0.7" in command("equity", *RIVER, "--samples", "20000")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AA", "KX"], "Player 2: “KX”"),
        (["AA", "KK", "--dead", "zz"], "Dead cards: “zz”"),
        (["AA", "KK", "--samples", "0"], "--samples: “0”"),
        (["AA", "KK", "--samples", "5", "--exact"], "not allowed with"),
    ],
)
def test_the_command_names_bad_input(arguments, message):
    with pytest.raises(CommandError, match=message):
        command("equity", *arguments)


def test_against_a_known_hand_the_next_cards_average_to_the_equity_now():
    spot = EquityQuestion(("Ah5h", "KsKd"), "Kh 9h 2c", "3h").spot()
    after = [players[0].equity.value for players in by_next_card(spot).values()]
    assert len(after) == 44
    assert np.mean(after) == pytest.approx(calculate(spot).players[0].equity.value)


def test_a_card_that_the_ranges_need_cannot_come_next():
    assert not {48, 49, 50, 51} & set(by_next_card(EquityQuestion(("AA", "AA"), "Kh 9h 2c").spot()))


def test_a_page_deals_fewer_hands_only_when_they_are_slow_to_deal():
    assert answer_within_limit(EquityQuestion(("AhKh", "15%", "30%")).spot()).showdowns == 1_000_000
    assert 50_000 < answer_within_limit(EquityQuestion(("20%",) * 10).spot()).showdowns < 1_000_000


@pytest.mark.parametrize("second", ["QQ+, A♥K♥:0.5 & 15%", "AKs:0.123," * 200])
def test_an_address_holds_its_question(second):
    question = EquityQuestion(("AhKh", second), "2c 3d 4h", "5s")
    assert question_in(QueryDict(address_of(question).partition("?")[2])) == question


def test_the_coachs_spot_fits_an_address_and_gives_the_coachs_equity():
    analysis = analysed(10, "call " * 9 + "check / check bet" + " call" * 8, holes="9d8d")
    address = address_of_spot(
        analysis.view.hole, list(analysis.ranges.values()), analysis.view.board
    )
    assert len(address) <= 4_000
    equity = (
        calculate(question_in(QueryDict(address.partition("?")[2])).spot(), samples=100_000)
        .players[0]
        .equity
    )
    assert abs(equity.value - analysis.equity.value) < 2 * (equity.band + analysis.equity.band)


def test_a_post_leads_to_an_address_with_the_answer(client):
    page = client.post(
        "/calculator/", {"p": ["8h8d", "", "random"], "board": "AcKd2s9h4c"}, follow=True
    )
    assert page.redirect_chain == [("/calculator/?p=8h8d&p=random&board=AcKd2s9h4c#answer", 302)]
    assert "58.64%" in page.text


def test_the_command_takes_every_holding_with_a_weight():
    text, weights = in_full(0)
    pasted, typed = command_json("equity", PASTE, text, "--board", "AcKd2s9h4c")["players"]
    assert (pasted["combos"], typed["range"]) == (1081, text)
    spot = Spot([parse_range(PASTE), weights], parse_cards("AcKd2s9h4c"))
    assert pasted["equity"] == calculate(spot).players[0].equity.value


LONG_RANGES = [PASTE, "QQ+,AK", PASTE.replace("0.5,", "0.125,")]


def test_pasted_ranges_fit_an_address_that_keeps_every_weight(client):
    page = client.post("/calculator/", {"p": LONG_RANGES, "board": "AcKd2s9h4c"}, follow=True)
    [(address, _)] = page.redirect_chain
    assert len(address) <= 4_000
    found = page.context["question"].players
    assert [parse_range(text).tolist() for text in found] == [
        parse_range(text).tolist() for text in LONG_RANGES
    ]


def test_the_longest_ranges_get_an_address_that_sends_no_long_request_line(client):
    form = {"p": [in_full(seed)[0] for seed in range(2)], "board": "AcKd2s9h4c"}
    page = client.post("/calculator/", form)
    line, _, packed = page.context["address"].partition("#packed=")
    assert line == "http://testserver/calculator/"
    assert client.post(line, {"packed": packed}).context["equity"] == page.context["equity"]


@pytest.mark.parametrize(
    "weights", ["1,1", "x" + ",1" * 1325, "nan" + ",1" * 1325, "2," * 1325 + "2"]
)
def test_weights_in_an_address_are_checked(client, weights):
    page = client.get(address_of(EquityQuestion(("AhKh", f"weights:{weights}"))))
    assert page.status_code == 400


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"p": ["AhKh", "<b>QX"]}, "Player 2: “&lt;b&gt;QX”"),
        ({"p": ["", "AhKh", "QX"]}, "Player 3: “QX”"),
        ({"p": ["AhKh", "QQ"], "board": "Ah 2c 3d"}, "“Ah” is named twice"),
        ({"p": ["", "KK", " ", "AA"], "board": "AhAdAc"}, "Player 4 has no holding left"),
        ({"p": ["", "AhKh", "", "AhQd"]}, "twice, for Player 2 and for Player 4"),
        ({"p": ["", "QQ", "AhKh"], "dead": "Kh"}, "for Player 3 and among the dead cards"),
        ({"p": ["AhKh", "QQ"], "board": "2c 3d"}, "has 2"),
        ({"p": ["AA", "AA", "AA"]}, "cannot be dealt together"),
        ({"p": ["AhKh", "22," * 13_334]}, "40,000 characters"),
        ({"p": ["22+"] * 11}, "2 to 10 players"),
    ],
)
def test_a_bad_question_gets_its_cause_and_keeps_what_was_typed(client, form, message):
    page = client.post("/calculator/", form, follow=True)
    assert page.status_code == 400
    assert message in page.text
    assert all(f'value="{text}"' in page.text for text in form["p"] if "<" not in text)


def test_a_cut_address_says_so(client):
    page = client.get(address_of(EquityQuestion(("AhKh", "AKs:0.123," * 200)))[:-6])
    assert (page.status_code, "cut short" in page.text) == (400, True)


def test_painting_changes_only_the_cells_painted(client):
    reply = client.post(
        "/calculator/paint/", {"range": "KK+, AhKh", "hand": ["QQ", "JJ"], "weight": "0.5"}
    ).json()
    assert (reply["range"], reply["combos"], reply["cells"][:2]) == (
        "KK+,QQ-JJ:.5,AhKh",
        19,
        [1, 0.25],
    )
    assert (
        "“KX”" in client.post("/calculator/paint/", {"range": "KX", "hand": "QQ"}).json()["error"]
    )
