import pytest

from coach.missed_adjustments import ADJUSTMENTS
from coach.report.decisions import cost_of, grade_decision
from coach.report.summary import Summary
from coach.words.wording import Wording
from game.course.lessons import LESSONS, lesson_for_leak
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE
from tests.coach.habits import decisions
from tests.coach.met import met
from tests.hands import NAMES, worded

CHECKED_TO_THE_RIVER = "call check / check check / check check / check"
DEFENDED = "raise fold fold fold fold call"


@pytest.mark.parametrize(
    ("move", "spot", "leak"),
    [
        (CALL, (2, CHECKED_TO_THE_RIVER, "4c3d", "Kh Qs 9c 8d 2s"), "missed-river-bluffs"),
        (CALL, (2, CHECKED_TO_THE_RIVER, "KcQd", "Kh Qs 9c 4d 2s"), "missed-river-value"),
        (CALL, (6, f"{DEFENDED} / check bet call / check bet", "6c5c", "Ah 8d 4s Kc"), "chasing"),
        (FOLD, (6, f"{DEFENDED} / check bet", "Tc9c", "Ac 8c 2s"), "folding-with-the-price"),
        (
            RAISE,
            (6, f"{DEFENDED} / check bet call", "7c2d", "Ah Kd Qs Js"),
            "leading-into-the-raiser",
        ),
        (CALL, (10, "raise", "KcJd"), "cold-calling"),
        (FOLD, (2, "raise", "Ac9d"), "too-tight-heads-up"),
        (FOLD, (6, "fold fold fold raise fold", "Ac9d"), "giving-up-the-big-blind"),
        (FOLD, (6, "fold", "AcJd"), "too-tight-short-handed"),
    ],
)
def test_an_error_is_filed_under_the_advice_that_it_missed(move, spot, leak):
    graded = grade_decision(worded(*spot, bots="regular"), move)
    assert graded.leak == leak
    assert cost_of([graded]) == graded.cost >= 0.05


def test_a_chart_error_that_costs_nothing_is_never_a_habit():
    graded = grade_decision(met("default", 3), CALL)
    assert (graded.leak, graded.is_chart_error, cost_of([graded])) == ("off-the-chart", True, 0)
    counts = {"leak/off-the-chart": [40, 4.0], "leak/too-tight": [40, 0], "leak/chasing": [3, 1.0]}
    assert [habit.key for habit in Summary(counts).habits] == ["chasing"]


@pytest.mark.parametrize(
    ("spot", "move", "leak"),
    [
        (("six-max", 5, "r"), CALL, "missed-semi-bluffs"),
        (("six-max", 23, "c"), RAISE, "scaring-them-off"),
        (("six-max", 15, "cccr"), CALL, "paying-off"),
        (("six-max", 9, "crc"), FOLD, "folding-the-river"),
        (("six-max", 77, "crcc"), CALL, "calling-with-a-beaten-pair"),
    ],
)
def test_so_are_those_met_at_the_table(spot, move, leak):
    assert grade_decision(met(*spot), move).leak == leak


def test_each_error_leads_to_a_lesson_on_its_own_street_and_size_of_table():
    leaks = set()
    for table in ("default", "six-max", "heads-up"):
        for analysis in decisions(table, 40):
            betting = analysis.view.betting
            for move in analysis.legal:
                graded = grade_decision(Wording(analysis, NAMES, DOLLARS), move)
                if graded.is_costly:
                    theme = lesson_for_leak(graded.leak).theme
                    assert betting.street in theme.streets, graded.leak
                    assert theme.fewest_seats <= len(betting.stacks) <= theme.most_seats
                    leaks.add(graded.leak)
    assert len(leaks) > 20
    assert lesson_for_leak("paying-off").name == "river-calls"


def test_the_sound_players_own_rare_moves_make_no_habit():
    counts = {"leak/chasing": [40, 20, 0, 37], "leak/overplaying": [9, 4, 0, 6]}
    assert [habit.key for habit in Summary(counts).habits] == ["overplaying"]


@pytest.mark.parametrize(
    ("spot", "move", "kind", "habit"),
    [
        (("six-max", 3, "cc"), FOLD, "not-bluffing-folders", "Rounder folds to this raise 24%"),
        (("six-max", 102, "crr"), CALL, "paying-off-passive-players", "with no pair 12% of the"),
        (("default", 18, "c"), RAISE, "raising-into-strength", "For a sound player it is 44%."),
        (("six-max", 41), CALL, "not-attacking-before-the-flop", "Broadway limps here 29%"),
    ],
)
def test_a_missed_adjustment_is_no_error_and_names_the_habit(spot, move, kind, habit):
    graded = grade_decision(met(*spot), move)
    assert (graded.grade, graded.leak, graded.cost, graded.adjustment) == ("fine", "", 0, kind)
    assert graded.missed > 0.05
    assert habit in graded.explanation
    assert ADJUSTMENTS[kind].lesson in LESSONS
