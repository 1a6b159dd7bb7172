from collections import Counter

import pytest

from bots.profile import AVERAGE
from coach.audit.habits import count_habits
from coach.audit.scores import audit_reads
from holdem.statistics import ActionCounts, count_hand
from tests.coach.audit.hands import ACES, BACKWARDS, sample_of, simulated
from tests.hands import played


def test_habits_are_counted_as_they_are_defined():
    line = "raise fold call / check bet raise call / bet call / check bet fold"
    times, chances = count_habits(played(3, line).betting)
    assert {habit: (times[habit], count) for habit, count in chances.items()} == {
        "vpip": (2, 3),
        "pfr": (1, 3),
        "went_to_showdown": (0, 2),
        "continuation_bet": (1, 1),
        "check_raise": (1, 2),
        "fold_flop": (0, 2),
        "fold_turn": (0, 1),
        "fold_river": (1, 1),
    }


@pytest.mark.parametrize(
    "line", ["raise call call / check check bet fold fold", "raise fold call / bet raise fold"]
)
def test_a_continuation_bet_needs_two_players_and_no_bet_before_it(line):
    assert not count_habits(played(3, line).betting)[1]["continuation_bet"]


def test_leaving_the_table_is_no_habit():
    _, chances = count_habits(played(3, "fold call check / bet fold").betting, unchosen=(0, 4))
    assert (chances["vpip"], chances["fold_flop"], chances["went_to_showdown"]) == (2, 0, 1)


def test_habits_agree_with_the_statistics_of_a_simulation(by_the_aces):
    counts, times, chances = ActionCounts(), Counter(), Counter()
    for record in by_the_aces:
        count_hand(record.hand.betting, [counts] * 3)
        for total, more in zip((times, chances), count_habits(record.hand.betting), strict=True):
            total.update(more)
    for habit in ("vpip", "pfr", "went_to_showdown"):
        assert times[habit] / chances[habit] == getattr(counts, habit)


def test_bots_match_the_habits_of_their_own_brain_and_of_no_other(by_the_aces):
    sample = sample_of(by_the_aces[:300], simulated(ACES, 200, (AVERAGE,) * 2))
    same, other = (
        audit_reads(sample, brain, with_habits=True)["habits"] for brain in (ACES, BACKWARDS)
    )
    assert {name: table.pop("hands") for name, table in same.items()} == {
        "short": 300,
        "heads-up": 200,
    }
    assert all(habit["ok"] is not False for table in same.values() for habit in table.values())
    assert (same["short"]["pfr"]["ok"], other["short"]["pfr"]["ok"]) == (True, False)
