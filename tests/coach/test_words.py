import re

import pytest
from coach.words.disagreement import disagreement
from hypothesis import given, settings
from hypothesis import strategies as st

from bots.play import Play
from bots.style import HUMAN
from coach.analysis import Analysis
from coach.grading.grades import judge
from coach.web.panel import panel
from coach.words.advice import advice
from coach.words.verdict import explain_grade
from coach.words.wording import Wording
from holdem.money import DOLLARS
from tests.hands import analysed, finished_hands, played

NAMES = tuple("Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo".split())  # noqa: SIM905


def worded(seats, actions, hole, **options):
    holes = "- " * played(seats, actions).betting.to_act + hole
    return Wording(analysed(seats, actions, holes=holes, **{"board": ""} | options), NAMES, DOLLARS)


def arithmetic(text):
    """Work out a printed sum as the player would."""
    python = text.translate(str.maketrans({"×": "*", "−": "-", "$": "", ",": "", "<": "", ">": ""}))
    return eval(python.replace("%", "/100"))


@given(finished_hands(stack=st.integers(1, 150) | st.just(500), most_seats=6))
@settings(max_examples=120)
def test_in_any_spot_the_words_are_whole_and_each_printed_sum_adds_up(hand):
    play = Play.rebuild(hand, (HUMAN,) * len(hand.holes))[0]
    for action in hand.betting.log:
        speaker = Wording(
            Analysis(play.hand.view(action.seat), play.reads, deals=200), NAMES, DOLLARS
        )
        analysis = speaker.analysis
        for move in analysis.legal:
            assert re.fullmatch(r"[0-9A-Z][^{}]+\.", explain_grade(speaker, judge(analysis, move)))
        for value in panel(speaker)["values"]:
            if value["formula"][0]:
                sum_, result = value["formula"][0].split(" ≈ ")
                largest_pot = analysis.view.betting.pot + 40 * len(hand.holes)
                assert abs(arithmetic(sum_) - arithmetic(result.split()[0])) < 0.002 * largest_pot
        play = play.apply(action.move)


def test_the_first_sentence_says_what_to_do_and_why_in_this_hands_numbers():
    assert advice(worded(10, "fold " * 6, "AcJd")) == (
        "Raise to $20: AJo is in group 4, and in the cutoff with nobody in yet "
        "the chart raises groups 1 to 6."
    )
    river = worded(
        2, "call check" + " check" * 5 + " bet", "4c3d", board="Ac Kd 9h 7s 2c", bots="station"
    )
    assert re.fullmatch(
        r"Fold: to call \$20 you need 33% equity, and you have <?\d%\.", advice(river)
    )


def test_a_check_to_the_raiser_says_how_often_they_bet():
    sentence = advice(worded(2, "raise call", "8c8d", board="8s Kh 3d", bots="lag"))
    assert re.fullmatch(r"Check: Bo bets \d\d% of the time, and you can then raise\.", sentence)


@pytest.mark.parametrize(
    ("actions", "hole", "bots", "reason"),
    [
        ("fold " * 7 + "raise fold", "Ac7d", "regular", "Kicker trouble"),
        ("fold " * 7 + "raise fold", "Tc5c", "lag", "blind's discount"),
        ("", "9c8c", "station", "Initiative"),
        ("call fold", "5c5d", "station", "without their paying"),
        ("fold " * 7, "6c3c", "0/0/0/0", "Position"),
        ("fold " * 5, "5c5d", "0/0/0/0", "too few to pay off"),
    ],
)
def test_when_chart_and_model_disagree_the_reason_fits(actions, hole, bots, reason):
    assert reason in disagreement(worded(10, actions, hole, bots=bots))


def test_when_they_agree_nothing_is_said():
    assert disagreement(worded(10, "", "AcAd")) == ""


def test_at_a_short_table_the_first_sentence_warns_that_the_chart_is_too_tight():
    assert "too tight for 2 players: raising is worth +$" in advice(
        worded(2, "", "Ac3d", bots="regular")
    )
