import re
from dataclasses import replace

import pytest
from hypothesis import given

from holdem.histories import Record
from holdem.money import DOLLARS
from holdem.rules import CALL, RAISE
from holdem.statistics import Chance, PlayCounts, chances_in, count_play, count_record
from tests.hands import NAMES, checked_down, finished_hands, played


def statistics(hand, seat, **about):
    record = replace(Record("1", NAMES[: len(hand.holes)], hand, DOLLARS, None), **about)
    counts = PlayCounts.unpack(count_record(record)[seat].pack())
    rows = (row for row in counts.tracked if row.sample)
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
def test_it_agrees_with_the_rules_on_who_faces_a_bet_and_who_may_raise(hand):
    betting, chances = hand.betting, list(chances_in(hand.betting))
    turns = list(zip(range(len(betting.log)), betting.history(), strict=False))
    faced = [each.step for each in chances if re.fullmatch("fold-[a-z]+", each.statistic)]
    assert faced == [step for step, state in turns if state.street and state.to_call]
    costly = [each.step for each in chances if each.statistic == "vpip" and CALL in each.moves]
    assert costly == [step for step, state in turns if not state.street and state.to_call]
    may_raise = {step for step, state in turns if state.street and RAISE in state.legal_moves}
    counted = {each.step for each in chances if each.statistic.startswith("aggression")}
    assert counted >= may_raise
    assert counted == may_raise or any(action.all_in for action in betting.log)


def test_a_short_all_in_is_no_step_toward_the_cap():
    line = "call call call check / bet raise raise raise call call"
    betting = played([200, 21, 200, 200], line).betting
    assert Chance(8, "aggression-flop", (RAISE,)) in chances_in(betting)


def test_hands_add_up_and_a_walk_is_left_out():
    small, big, button = totals = [PlayCounts() for _ in range(3)]
    for actions in ("fold fold", "raise call fold / bet raise call", "fold call check / bet fold"):
        counts = count_play(checked_down(played(3, actions)).betting)
        for total, more in zip(totals, counts, strict=True):
            total.add(more)
    assert (small["vpip"], small["pfr"], small["showdown"]) == ((2, 3), (0, 3), (1, 2))
    assert (big["vpip"], big["showdown"], button["pfr"]) == ((0, 2), (0, 1), (1, 3))
    assert (small.aggression_factor, button.aggression_factor) == (2, None)
