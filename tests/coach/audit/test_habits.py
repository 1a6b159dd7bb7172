import pytest

from bots.profile import AVERAGE
from bots.style import new_bot
from coach.audit.habits import HABITS, Habits
from coach.audit.scores import audit_reads
from holdem.histories import Record
from holdem.money import DOLLARS
from tests.coach.audit.hands import ACES, BACKWARDS, sample_of, simulated
from tests.hands import NAMES, played


def peoples_habits(line, **about):
    habits, record = Habits(), Record("1", NAMES[:3], played(3, line), DOLLARS, None, **about)
    habits.add_hand(record, (new_bot(AVERAGE),) * 3)
    found = {name: habits.to_json()["short"][name]["people"] for name in HABITS}
    return {name: (round((f["value"] or 0) * f["count"]), f["count"]) for name, f in found.items()}


def test_habits_are_counted_as_they_are_defined():
    line = "raise fold call / check bet raise call / bet call / check bet fold"
    assert peoples_habits(line) == {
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
    ("line", "rate"),
    [
        ("raise call call / check check bet fold fold", (1, 1)),
        ("raise fold call / bet raise fold", (0, 0)),
    ],
)
def test_a_continuation_bet_is_in_a_pot_of_any_size_with_no_bet_before_it(line, rate):
    assert peoples_habits(line)["continuation_bet"] == rate


def test_leaving_the_table_is_no_habit():
    habits = peoples_habits("fold call check / bet fold", unchosen=(0, 4))
    assert [habits[name][1] for name in ("vpip", "fold_flop", "went_to_showdown")] == [2, 0, 1]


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
