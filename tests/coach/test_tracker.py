from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given

from coach.audit.habits import count_habits
from holdem.histories import Record
from holdem.money import DOLLARS
from holdem.rules import RAISE
from holdem.statistics import (
    Chance,
    chances_in,
    count_tracked,
    pack_tracked,
    tracked,
    unpack_tracked,
)
from tests.hands import NAMES, finished_hands, played


def statistics(hand, seat, **about):
    record = replace(Record("1", NAMES[: len(hand.holes)], hand, DOLLARS, None), **about)
    counts = unpack_tracked(pack_tracked(count_tracked(record)[seat]))
    rows = (row for row in tracked(counts) if row.sample)
    return {row.name: (round(row.share.value * row.sample), row.sample) for row in rows}


CHECK_RAISED = played(
    4, "call raise call call call / check check check bet fold raise fold call / bet fold"
)


def test_each_player_in_a_check_raised_flop_has_the_right_chances():
    assert [statistics(CHECK_RAISED, seat) for seat in range(4)] == [
        {"VPIP": (1, 1), "PFR": (0, 1), "fold to continuation bet": (1, 1), "check-raise": (0, 1)}
        | {"flop aggression": (0, 2), "fold to flop bet": (1, 1)},
        {"VPIP": (1, 1), "PFR": (0, 1), "fold to continuation bet": (0, 1), "check-raise": (1, 1)}
        | {"flop aggression": (1, 2), "fold to flop bet": (0, 1), "turn aggression": (1, 1)},
        {"VPIP": (1, 1), "PFR": (0, 1), "check-raise": (0, 1)}  # who folded to the raise
        | {"flop aggression": (0, 2), "fold to flop bet": (1, 1)},
        {"VPIP": (1, 1), "PFR": (1, 1), "continuation bet": (1, 1), "flop aggression": (1, 2)}
        | {"fold to flop bet": (0, 1), "turn aggression": (0, 1), "fold to turn bet": (1, 1)},
    ]


@pytest.mark.parametrize("actions", ["raise call / bet fold", "call check / check bet fold"])
def test_a_raiser_who_is_bet_into_and_a_limper_have_no_continuation_bet(actions):
    found = [name for seat in (0, 1) for name in statistics(played(2, actions), seat)]
    assert not [name for name in found if "continuation" in name]


def test_a_move_made_for_a_player_and_a_hand_picked_for_its_showdown_say_nothing():
    assert "fold to turn bet" not in statistics(CHECK_RAISED, 3, unchosen=(14,))
    assert list(statistics(CHECK_RAISED, 3, is_picked_for_showdown=True)) == ["VPIP", "PFR"]


@given(finished_hands())
def test_it_agrees_with_the_audits_count_of_folds_and_with_the_rules_on_who_may_raise(hand):
    betting, chances = hand.betting, list(chances_in(hand.betting))
    faced = Counter(each.statistic.replace("-", "_") for each in chances)
    _, expected = count_habits(betting)
    for name in ("fold_flop", "fold_turn", "fold_river"):
        assert faced[name] == expected[name]
    turns = zip(range(len(betting.log)), betting.history(), strict=False)
    may_raise = {step for step, state in turns if state.street and RAISE in state.legal_moves}
    counted = {each.step for each in chances if each.statistic.startswith("aggression")}
    assert counted >= may_raise
    assert counted == may_raise or any(action.all_in for action in betting.log)


def test_a_short_all_in_is_no_step_toward_the_cap():
    line = "call call call check / bet raise raise raise call call"
    betting = played([200, 21, 200, 200], line).betting
    assert Chance(8, "aggression-flop", RAISE) in chances_in(betting)
