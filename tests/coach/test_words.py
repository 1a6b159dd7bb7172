import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.reads import HandWithReads
from bots.style import HUMAN
from coach.analysis import Analysis
from coach.grades import judge
from coach.words.advice import advice, explain_grade, how_close
from coach.words.chart import disagreement
from coach.words.glossary import GLOSSARY
from coach.words.panel import panel
from coach.words.plan import plan
from coach.words.reasons import ReasonName, reason_for
from coach.words.wording import Wording, frequencies
from holdem.money import DOLLARS
from holdem.rules import CALL
from tests.coach.met import met
from tests.coach.spots import SPOTS, analysis_at
from tests.examples import examples
from tests.hands import CARD_ROOM, NAMES, finished_hands, worded

CALLED_DOWN = "raise call / check bet call / check bet call / check bet"


def known(name):
    (spot,) = (each for each in SPOTS if each["name"] == name)
    return Wording(analysis_at(spot), NAMES, DOLLARS)


def arithmetic(text):
    """Work out a printed sum as the player would."""
    python = text.translate(str.maketrans({"×": "*", "−": "-", "$": "", ",": "", "<": "", ">": ""}))
    return eval(python.replace("%", "/100"))


@given(finished_hands(stack=st.integers(1, 150) | st.just(500), most_seats=6))
@examples(120)
def test_in_any_spot_the_words_are_whole_and_each_printed_sum_adds_up(hand):
    play = HandWithReads.rebuild(hand, (HUMAN,) * len(hand.holes))[0]
    for action in hand.betting.log:
        speaker = Wording(
            Analysis(play.hand.view(action.seat), play.reads, deals=200), NAMES, DOLLARS
        )
        analysis = speaker.analysis
        for move in analysis.legal:
            assert re.fullmatch(r"[0-9A-Z][^{}]+\.", explain_grade(speaker, judge(analysis, move)))
        shown = panel(speaker)
        assert re.fullmatch(r"[^{}]+\.", said := f"{advice(speaker)} {shown['plan']}".strip())
        assert len(said.split()) <= 130
        assert not re.search("usual play|pair the flop|with the worse hand \\d", said)
        gap = analysis.gap(analysis.highest, analysis.advice)
        assert gap.mean <= max(gap.band, 2) or analysis.is_plain_fold or shown["how_close"]
        for value in shown["values"]:
            if value["formula"][0]:
                sum_, result = value["formula"][0].split(" ≈ ")
                largest_pot = analysis.view.betting.pot + 40 * len(hand.holes)
                assert abs(arithmetic(sum_) - arithmetic(result.split()[0])) < 0.002 * largest_pot
        play = play.apply(action.move)


@pytest.mark.parametrize(
    ("spot", "name"),
    [
        ("river-value-top-pair", ReasonName.VALUE),
        ("cbet-ak-heads-up", ReasonName.PROTECTION),
        ("hu-button-k7o", ReasonName.STEAL),
        ("take-the-free-card", ReasonName.FREE_CARD),
        ("gutshot-big-pot", ReasonName.POT_ODDS),
        ("set-mine-button", ReasonName.IMPLIED_ODDS),
        ((9, "raise fold fold", "AhTd", "", "rock"), ReasonName.REVERSE_IMPLIED_ODDS),
        ((2, "raise call / check", "7h6h", "Kh 9h 2c", "regular"), ReasonName.SEMI_BLUFF),
        ((2, "raise call / check", "6c4d", "Kh Qs 9c", "rock"), ReasonName.BLUFF),
        ((2, CALLED_DOWN, "Ac4d", "Kh 9h 6c 6d 2s", "maniac"), ReasonName.BLUFF_CATCH),
        ((2, "raise call", "Tc9d", "Th 7h 3c", "regular"), ReasonName.CHECK_RAISE),
    ],
)
def test_a_reason_has_the_name_that_a_player_would_give_it(spot, name):
    wording = known(spot) if isinstance(spot, str) else worded(*spot[:4], bots=spot[4])
    reason = reason_for(wording)
    assert reason.name is name
    assert name in reason.text


def test_every_name_explains_itself():
    assert set(ReasonName) <= set(GLOSSARY)


def test_under_the_chart_the_panel_quotes_it_and_the_reason_is_still_poker():
    shown = panel(worded(10, "fold " * 6, "AcJd"))
    assert shown["reason"].startswith("for value. AJo makes top pair with a good kicker")
    assert shown["chart_says"] == (
        "AJo is in group 4, and in the cutoff with nobody in yet the chart raises groups 1 to 6."
    )


@pytest.mark.parametrize(
    ("spot", "said"),
    [
        ((6, "", "Kc4d"), "K4o has a weak kicker. With 5 players still to act"),
        ((6, "fold fold fold", "Tc8c"), "only 2 players to get past"),
        ((6, "fold fold fold", "Tc8c"), "You have position after the flop."),
        ((9, "raise fold fold", "AhTd"), "The raiser has ATo dominated"),
        ((2, "raise", "Jc5d"), "the pot odds are 3 to 1, and your call closes the betting."),
    ],
)
def test_before_the_flop_a_reason_is_position_domination_price_or_how_a_hand_plays(spot, said):
    assert said in reason_for(worded(*spot, bots="regular")).text


def test_the_chart_is_shown_only_where_it_applies():
    shown = [panel(worded(10, "", "AcAd")), panel(worded(6, "", "AcAd"))]
    shown.append(panel(worded(9, "", "AcAd", rake=CARD_ROOM)))
    assert [bool(each["chart"]) for each in shown] == [True, False, False]


def test_equity_is_not_set_against_the_price_while_players_are_still_to_act():
    spots = (10, "", "JcJd"), (2, "raise", "JcJd")
    assert [panel(worded(*each))["sets_equity_against_price"] for each in spots] == [False, True]


def test_each_bar_is_a_loss_against_the_highest_and_only_an_error_is_red():
    wording = met("six-max", 102, "crr")  # where a call misses an adjustment
    fold, call, raised = panel(wording)["values"]
    assert (fold["loss"], fold["length"], call["loss"]) == ("highest", 0, "$6.45 less")
    assert 0 < call["length"] < raised["length"] == 1
    assert (call["is_error"], raised["is_error"]) == (False, True)


def test_a_river_call_is_told_as_a_frequency():
    assert advice(known("crying-call-aces-12-to-1")) == (
        "Call $8: you need the best hand 1 time in 12. The read says 1 in 5. "
        "Sound play: call 89%, raise 11%."
    )
    assert frequencies(0.077, 0.079) == ("1 time in 13", "a little more often than that")


def test_a_draw_is_priced_by_one_card_and_its_outs_are_discounted():
    wording = known("take-the-free-card")  # a flush draw that a higher one often beats
    assert len(wording.analysis.standing.improving["your draw"]) == 9
    assert 6 <= wording.analysis.standing.outs < 9
    assert reason_for(known("gutshot-big-pot")).text == (  # 3 of 47 cards is 14.7 to 1
        "the pot odds are 18 to 1, and with about 3 outs you are only 14.7 to 1 against on the "
        "next card."
    )


def test_the_plan_says_what_to_do_on_a_raise_and_on_good_bad_and_blank_cards():
    assert plan(known("check-raise-top-pair-bb")) == (
        "If Flo re-raises, at least call. If the turn is an ace, check and call. On a blank, bet."
    )
    assert plan(worded(2, "raise raise call", "8h7s", "Ac 2c 4c", bots="regular")) == (
        "If Bo raises, fold. Otherwise, if the turn is an eight or seven, bet. On a blank, check "
        "and fold."
    )
    assert plan(known("missed-set-fold")) == ""


def test_a_plan_to_raise_back_with_a_weak_hand_says_why():
    assert plan(met("heads-up", 1, "c")).startswith("If Bad Beat bets, raise as a semi-bluff.")


def test_a_big_draw_is_called_for_its_outs_and_top_pair_is_no_bluff_catcher():
    capped = "raise call call / check check bet raise raise call raise call"
    assert "outs" in advice(worded(3, capped, "KcTc", "6s 8c 2c", bots="maniac"))
    top_pair = worded(
        6, "raise" + " call" * 5 + " / bet raise raise raise", "KhQh", "4c 4d Qd", bots="maniac"
    )
    assert reason_for(top_pair).name is ReasonName.POT_ODDS


def test_a_pot_that_must_be_split_is_not_told_as_a_bluff_catch():
    line = "raise call call" + " check" * 6 + " bet call"
    assert advice(worded(3, line, "3d2h", "As Kd Qs Jh Tc")).startswith(
        "Call $20: you are playing for a split. A call needs 17% of the pot, and you average 33%."
    )


def test_it_does_not_bluff_beside_an_all_in_player():
    wording = worded((500, 20, 500), "raise call call / check", "5h4h", "Kc Qd 9s")
    assert wording.analysis.advice is CALL
    assert "since Bo is all-in" in advice(wording)


def test_a_tiny_price_is_still_a_number():
    assert frequencies(1 / 2000, 1 / 2500) == ("1 time in 2,000", "1 in 2,500")
    assert frequencies(1 / 2000, 0) == ("1 time in 2,000", "almost never")


def test_advice_that_is_not_the_highest_value_says_so():
    wording = known("turn-no-lead-after-check-call")
    assert wording.analysis.advice is CALL is not wording.analysis.highest
    assert re.fullmatch(
        r"Betting shows \$\d\.\d\d more against these players, which is not enough to leave "
        r"sound play for\.",
        how_close(wording),
    )


@pytest.mark.parametrize(
    ("seats", "actions", "hole", "bots", "reason"),
    [
        (10, "fold " * 7 + "raise fold", "Tc5c", "lag", "a cheap flop"),
        (10, "raise call call call fold fold fold", "4c4d", "average", "4 opponents are in"),
        (10, "fold " * 6, "Ac8d", "regular", "the initiative"),
        (2, "", "Ac3d", "regular", "too tight for 2 players"),
    ],
)
def test_when_chart_and_values_disagree_the_reason_fits(seats, actions, hole, bots, reason):
    assert reason in disagreement(worded(seats, actions, hole, bots=bots))


def test_when_they_agree_nothing_is_said():
    assert disagreement(worded(10, "", "AcAd")) == ""


def test_the_panel_says_when_part_of_the_pot_is_out_of_reach():
    # Raises to 20 and 30 come round to a big blind who started with 15.
    short = worded([500, 15, 500], "raise raise", "AhKh", deals=200)
    assert "You can win $40 of the $60 pot" in panel(short)["out_of_reach"]
    assert not panel(worded(3, "raise raise", "AhKh", deals=200))["out_of_reach"]
