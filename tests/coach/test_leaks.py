import pytest

from coach.report.decisions import cost_of, grade_decision
from coach.report.summary import Summary
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import worded

CHECKED_TO_THE_RIVER = "call check / check check / check check / check"
DEFENDED = "raise fold fold fold fold call"


@pytest.mark.parametrize(
    ("move", "spot", "leak"),
    [
        (CALL, (2, CHECKED_TO_THE_RIVER, "4c3d", "Kh Qs 9c 8d 2s"), "missed-bluffs"),
        (CALL, (2, CHECKED_TO_THE_RIVER, "KcQd", "Kh Qs 9c 4d 2s"), "missed-river-value"),
        (CALL, (2, "raise call / check", "7h6h", "Kh 9h 2c"), "missed-semi-bluffs"),
        (CALL, (6, f"{DEFENDED} / check bet call / check bet", "6c5c", "Ah 8d 4s Kc"), "chasing"),
        (FOLD, (6, f"{DEFENDED} / check bet", "Tc9c", "Ac 8c 2s"), "folding-with-the-price"),
        (
            RAISE,
            (6, f"{DEFENDED} / check bet call", "7c2d", "Ah Kd Qs Js"),
            "leading-into-the-raiser",
        ),
        (RAISE, (2, "raise call / bet", "9c9d", "9h 9s 2d"), "scaring-them-off"),
        (CALL, (10, "raise", "KcJd"), "cold-calling"),
        (FOLD, (2, "raise", "Ac9d"), "giving-up-the-big-blind"),
    ],
)
def test_an_error_is_filed_under_the_advice_that_it_missed(move, spot, leak):
    graded = grade_decision(worded(*spot, bots="regular"), move)
    assert graded.leak == leak
    assert cost_of([graded]) == graded.cost >= 0.05


def test_a_chart_error_that_costs_nothing_is_never_a_habit():
    graded = grade_decision(worded(10, "", "4c4d"), CALL)
    assert (graded.leak, graded.is_chart_error, cost_of([graded])) == ("off-the-chart", True, 0)
    counts = {"leak/off-the-chart": [40, 4.0], "leak/too-tight": [40, 0], "leak/chasing": [3, 1.0]}
    assert [habit.key for habit in Summary(counts).habits] == ["chasing"]
