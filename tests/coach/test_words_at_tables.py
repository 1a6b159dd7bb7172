"""What the coach says in awkward spots from the ready-made tables."""

import pytest

from bots.brains import SLIDERS_1
from bots.style import parse_style
from coach.chart import Guide
from coach.grades import judge
from coach.leaks import leak_of
from coach.missed_adjustments import adjustment_of
from coach.words.adjustment import adjustment
from coach.words.advice import advice, explain_grade, how_close
from coach.words.plan import plan
from coach.words.wording import Wording
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE
from tests.coach.habits import decisions
from tests.coach.met import met
from tests.hands import NAMES


def test_a_hopeless_hand_is_not_said_to_play_for_a_split():
    wording = met("six-max", 5, "ccccc", 9101)  # 43 on A-8-A-6-Q
    assert advice(wording).startswith("Fold: you need the best hand 1 time in 7.")


def test_a_check_with_trips_is_called_a_slow_play():
    assert advice(met("tough", 5, "cc", 9111)).startswith("Check: slow-play. With 91% equity")


def test_no_plan_is_made_for_a_raise_that_the_bot_never_makes():
    bots = tuple(map(parse_style, ("100/0/29/5", "90/100/100/0")))
    table = TrainingTable(bots, buy_in=2).with_brain(SLIDERS_1)
    dealt = TrainingHand.start(table, 368761, 2, table.fresh_stacks)
    analysis = analysis_of(dealt)
    analysis.guide = Guide.CHART
    assert analysis.sequels[analysis.advice].comes_back > 0.03  # by the stand-in
    assert plan(Wording(analysis, dealt.by_seat(table.names(1)), DOLLARS)) == ""


@pytest.mark.parametrize(
    ("spot", "move", "said"),
    [
        (("six-max", 2, "cccr", 9102), RAISE, "Better to call: you need the best hand"),
        (("six-max", 11, "cc"), FOLD, "Better to check-raise for protection."),
        (("six-max", 17, "rrrrcr"), FOLD, "Sound play is to call. Here it is best to raise for"),
    ],
)
def test_an_error_is_given_its_own_reason(spot, move, said):
    wording = met(*spot)
    assert said in explain_grade(wording, judge(wording.analysis, move))


@pytest.mark.parametrize(
    ("spot", "leak"),
    [
        (("six-max", 2, "crcc", 77341), "paying-off"),  # The call loses more than a bluff wins.
        (("heads-up", 9, "ccrcc", 77427), "missed-river-value"),  # The hand is usually best.
    ],
)
def test_not_every_missed_raise_is_a_missed_bluff(spot, leak):
    wording = met(*spot)
    assert wording.analysis.advice is RAISE
    assert leak_of(wording, judge(wording.analysis, CALL)) == leak


@pytest.mark.parametrize(("seed", "number"), [(77329, 7), (77345, 9)])
def test_no_check_raise_is_suggested_where_the_plan_is_to_call(seed, number):
    wording = met("heads-up", number, "c", seed)
    assert " bets, call." in plan(wording)
    assert "check-raise" not in advice(wording)


def test_a_cheap_call_that_will_usually_be_raised_is_an_error():
    analysis = met("wild", 6, "cccc", 9105).analysis
    assert analysis.standing.next_card > analysis.odds.equity_needed
    assert judge(analysis, CALL).is_costly


def test_a_missed_adjustment_is_set_against_sound_play_only_where_that_is_its_measure():
    wording = met("card-room", 6, "", 4242)  # Sound play folds QT, and a call beats that.
    gap = wording.amount(wording.analysis.gap(RAISE, CALL))
    assert f"raising was worth {gap} more. " in explain_grade(
        wording, judge(wording.analysis, CALL)
    )
    wording = met("six-max", 73, "ccc", 11)  # A call is worse than sound play.
    gap = wording.amount(wording.analysis.gap(FOLD, None))
    assert f"{gap} more than sound play" in explain_grade(wording, judge(wording.analysis, CALL))


def test_nobody_is_warned_off_folding_five_high_on_the_river():
    assert adjustment(met("six-max", 73, "ccc", 11)).endswith("and on no one habit.")


def test_the_coach_says_so_when_it_will_not_follow_a_sound_players_bluff():
    assert "would bet, but that seldom wins when called" in how_close(
        met("card-room", 12, "ccr", 11)
    )


def test_a_call_against_a_player_who_keeps_betting_is_not_paying_off_a_passive_one():
    wording = met("six-max", 48, "rrrr", 11)
    assert adjustment_of(wording, judge(wording.analysis, CALL)) == "calling-into-more-bets"


def test_a_plan_fits_the_players_position():
    plans = {0: "", 1: ""}  # by seat, and heads-up the second is last after the flop
    for analysis in decisions("heads-up", 60):
        plans[analysis.view.seat] += plan(Wording(analysis, NAMES, DOLLARS))
    for only_first, only_last in [
        ("check and ", "they bet first"),
        ("check-raise", "bet or raise"),
    ]:
        assert only_first in plans[0]
        assert only_first not in plans[1]
        assert only_last in plans[1]
        assert only_last not in plans[0]
