import pytest

from bots.brains import SLIDERS_1, SLIDERS_2
from coach.grading.grades import Excuse, grade_cost, judge
from coach.values.averages import Amount
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import analysed, played


def grade(move, hole, actions="", seats=10, **options):
    holes = "- " * played(seats, actions).betting.to_act + hole
    return judge(
        analysed(seats, actions, holes=holes, board=options.pop("board", ""), **options), move
    ).grade


@pytest.mark.parametrize(
    ("cost", "band", "slack", "expected"),
    [
        (0.99, 0, 0, ("fine", Excuse.TRIFLE)),
        (1, 0, 0, ("inaccuracy", None)),
        (5, 0, 0, ("inaccuracy", None)),
        (5.01, 0, 0, ("mistake", None)),
        (20, 0, 0, ("mistake", None)),
        (20.01, 0, 0, ("blunder", None)),
        (25, 26, 0, ("fine", Excuse.NOISE)),
        (3, 0.1, 3.8, ("fine", Excuse.DRAW)),
        (4, 0.1, 3.8, ("inaccuracy", None)),
    ],
)
def test_after_the_flop_the_cost_decides(cost, band, slack, expected):
    assert grade_cost(Amount(cost, band), slack, big_bet=20) == expected


def test_before_the_flop_the_distance_from_the_chart_decides():
    grades = [grade(RAISE, hole) for hole in ("8c8d", "7c7d", "6c6d", "4c4d")]
    assert grades == ["best", "inaccuracy", "mistake", "blunder"]


def test_folding_group_one_is_always_a_blunder():
    assert grade(FOLD, "AcKc", "raise raise") == "blunder"


def test_aces_call_a_capped_pot_and_that_is_best():
    analysis = analysed(5, "raise raise raise", holes="AcAd")
    assert (analysis.advice, judge(analysis, CALL).grade) == (CALL, "best")


def test_a_raise_with_group_one_is_fine_up_to_four_bets():
    assert grade(RAISE, "JcJd", "call raise raise" + " fold" * 7) == "fine"
    assert grade(RAISE, "JcJd", "raise raise raise", seats=2) == "inaccuracy"


def test_a_group_nine_hand_that_beats_a_random_one_may_steal_or_defend():
    assert grade(RAISE, "Ac8d", "fold " * 7) == grade(RAISE, "Qc7c", "fold " * 8) == "fine"
    assert grade(CALL, "Kc8d", "fold " * 7 + "raise fold") == "fine"
    assert grade(RAISE, "8c2d", "fold " * 7) == "inaccuracy"
    assert grade(RAISE, "Ac8d", "fold " * 6) == "blunder"
    assert grade(CALL, "Kc8d", "fold " * 7 + "raise call") == "inaccuracy"


def test_at_a_short_table_any_hand_that_the_model_likes_may_enter():
    assert grade(CALL, "Jc5c", "", seats=2) == "fine"
    assert grade(CALL, "Qc6d", "raise", seats=2) == "fine"
    assert grade(RAISE, "Qc6d", "raise", seats=2) == "blunder"  # calling gains, but raising loses
    assert grade(CALL, "7c2d", "raise raise", seats=3) == "blunder"


def test_folding_the_nuts_is_a_blunder_and_costs_the_whole_value():
    analysis = analysed(2, "call check / check bet", holes="AhKh", board="Qh Jh Th")
    verdict = judge(analysis, FOLD)
    assert (verdict.grade, verdict.cost.mean) == ("blunder", analysis.values[RAISE].mean)


def test_a_call_with_a_draw_gets_slack():
    line = "call check / check check / check bet"
    analysis = analysed(
        2, line, holes="Tc9c", board="Kh 8h 7s Qd", bots="30/45/42/90", brain=SLIDERS_1
    )
    verdict = judge(analysis, CALL)
    assert analysis.advice is FOLD
    assert (verdict.grade, verdict.excuse) == ("fine", Excuse.DRAW)


@pytest.mark.parametrize(
    ("raiser", "brain"),  # A wilder sliders-2 raises a lead so lightly that leading is worth more.
    [("regular", SLIDERS_1), ("lag", SLIDERS_1), ("maniac", SLIDERS_1), ("regular", SLIDERS_2)],
)
@pytest.mark.parametrize(
    ("hole", "board"), [("KdJc", "Ks 8h 3d"), ("Ad9c", "As 7h 2d"), ("QdTc", "Qs 9h 4h")]
)
def test_checking_top_pair_to_an_aggressive_raiser_is_no_error(raiser, hole, board, brain):
    line = "fold fold fold raise fold call"
    given = grade(CALL, hole, line, seats=6, bots=raiser, board=board, brain=brain)
    assert given in ("best", "fine")
