import pytest

from bots.brains import SLIDERS_1, SLIDERS_2
from coach.chart import Guide
from coach.grades import Excuse, grade_cost, judge
from coach.values.averages import Amount
from holdem.rules import CALL, FOLD, RAISE
from tests.coach.habits import decisions
from tests.coach.met import met
from tests.hands import analysed, worded


def verdict(move, hole, actions="", seats=10, **options):
    return judge(worded(seats, actions, hole, **options).analysis, move)


def grade(*spot, **options):
    return verdict(*spot, **options).grade


@pytest.mark.parametrize(
    ("cost", "band", "slack", "expected"),
    [
        (0.99, 0, 0, ("fine", Excuse.TRIFLE)),
        (1, 0, 0, ("inaccuracy", None)),
        (5, 0, 0, ("inaccuracy", None)),
        (5.01, 0, 0, ("mistake", None)),
        (20 + 1e-13, 0, 0, ("mistake", None)),
        (20, 0, 0, ("mistake", None)),
        (20.01, 0, 0, ("blunder", None)),
        (25, 26, 0, ("fine", Excuse.NOISE)),
        (3, 0.1, 3.8, ("fine", Excuse.DRAW)),
        (4, 0.1, 3.8, ("inaccuracy", None)),
    ],
)
def test_after_the_flop_the_cost_decides(cost, band, slack, expected):
    assert grade_cost(Amount(cost, band), slack, big_bet=20) == expected


def test_under_the_chart_the_distance_from_it_decides():
    grades = [
        grade(CALL, hole, "raise", bots="regular") for hole in ("9c9d", "AcJd", "KcJd", "7c2d")
    ]
    assert grades == ["best", "inaccuracy", "mistake", "blunder"]


@pytest.mark.parametrize(
    ("move", "hole", "actions"),
    [(RAISE, "Ac8d", "fold " * 6), (CALL, "4c4d", "raise call call call fold fold fold")],
)
def test_a_move_far_off_the_chart_is_fine_if_it_is_worth_as_much(move, hole, actions):
    found = verdict(move, hole, actions)
    assert (found.grade, found.groups_off, found.cost.mean) == ("fine", 3, 0)


def test_a_chart_error_whose_cost_is_lost_in_noise_is_only_an_inaccuracy():
    found = judge(met("default", 3).analysis, CALL)
    assert (found.grade, found.excuse, found.is_costly) == ("inaccuracy", Excuse.NOISE, False)


def test_under_the_chart_a_sound_move_is_fine_and_misses_no_adjustment():
    analysis = worded(10, "", "Ac5c").analysis
    assert (analysis.advice, analysis.sound[RAISE] > 0.2) == (FOLD, True)
    found = judge(analysis, RAISE)
    assert (found.grade, found.cost.mean, found.missed.mean) == ("fine", 0, 0)


def test_every_grade_follows_from_the_values_and_the_sound_players_chances():
    kinds = set()
    for analysis in decisions("heads-up", 80):
        values = {move: worth.mean for move, worth in analysis.values.items()}
        sound = sum(values[move] * chance for move, chance in analysis.sound.items())
        advice = analysis.advice
        for move in set(analysis.legal) - {advice}:
            found, gap = judge(analysis, move), analysis.gap(advice, move)
            is_sound, is_error = analysis.sound[move] >= 0.2, found.grade != "fine"
            cost = 0 if is_sound else max(min(values[advice], sound) - values[move], 0)
            missed = gap.mean - cost if is_error or gap.mean > gap.band else 0
            assert (found.cost.mean, found.missed.mean) == pytest.approx((cost, missed), abs=1e-9)
            assert not is_error or cost > max(0.05 * 8, found.cost.band)
            kinds.add((is_sound, is_error, found.is_missed_adjustment))
    assert len(kinds) == 6  # all but the two in which a sound move is an error


def test_the_guide_decides_the_advice_and_its_default_is_the_tables():
    def advice(seats, **options):
        return worded(seats, "fold " * (seats - 4), "Ac8d", **options).analysis.advice

    assert (advice(7), advice(6)) == (FOLD, RAISE)
    assert (advice(7, guide=Guide.VALUES), advice(6, guide=Guide.CHART)) == (RAISE, FOLD)


def test_folding_group_one_is_always_a_blunder():
    assert grade(FOLD, "AcKc", "raise raise") == "blunder"


def test_aces_call_a_capped_pot_and_that_is_best():
    analysis = analysed(5, "raise raise raise", holes="AcAd")
    assert (analysis.advice, judge(analysis, CALL).grade) == (CALL, "best")


def test_a_raise_with_group_one_is_fine_up_to_four_bets():
    assert grade(RAISE, "JcJd", "call raise raise" + " fold" * 7) == "fine"
    four_bets = analysed(2, "raise raise raise", holes="JcJd", bots="rock", guide=Guide.CHART)
    assert judge(four_bets, RAISE).grade == "inaccuracy"


def test_heads_up_the_values_grade_before_the_flop_too():
    assert grade(RAISE, "Ac3d", seats=2) == "best"
    assert grade(FOLD, "Ac3d", seats=2) == "mistake"
    assert grade(FOLD, "Qc6d", "raise", seats=2, bots="regular") == "mistake"
    assert grade(CALL, "7c2d", "raise raise", seats=3) == "mistake"


def test_folding_the_nuts_is_a_blunder_and_costs_the_whole_value():
    analysis = analysed(2, "call check / check bet", holes="AhKh", board="Qh Jh Th")
    verdict = judge(analysis, FOLD)
    assert verdict.grade == "blunder"
    assert verdict.cost.mean + verdict.missed.mean == pytest.approx(
        analysis.values[analysis.advice].mean
    )


def test_a_call_with_a_draw_gets_slack():
    analysis = worded(2, "call check / check check / check bet", "Tc9c", "Kh 8h 7s Qd").analysis
    assert analysis.draw.slack == pytest.approx(8 / 46 * 20)


@pytest.mark.parametrize(
    ("raiser", "brain"),  # A maniac raises a lead so lightly that leading is worth more.
    [("regular", SLIDERS_1), ("lag", SLIDERS_1), ("regular", SLIDERS_2)],
)
@pytest.mark.parametrize(
    ("hole", "board"), [("KdJc", "Ks 8h 3d"), ("Ad9c", "As 7h 2d"), ("QdTc", "Qs 9h 4h")]
)
def test_checking_top_pair_to_an_aggressive_raiser_is_no_error(raiser, hole, board, brain):
    line = "fold fold fold raise fold call"
    given = grade(CALL, hole, line, seats=6, bots=raiser, board=board, brain=brain)
    assert given in ("best", "fine")


def test_a_call_that_the_next_card_pays_for_is_no_error():
    analysis = met("wild", 3, "ccccc").analysis
    assert analysis.advice is FOLD
    found = judge(analysis, CALL)
    assert (found.grade, found.excuse) == ("fine", Excuse.PRICE)


def test_the_same_outs_at_a_short_price_are_an_error():
    found = verdict(CALL, "AhKs", "raise call call / bet raise", 3, board="Td 9d 8c", bots="rock")
    assert found.is_costly
