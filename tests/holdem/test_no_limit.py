"""Blinds are 5 and 10. A number is a bet or raise to that amount."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdem.errors import IllegalAction
from holdem.histories.packed import pack_hand, unpack_hand
from holdem.rules import CALL, FOLD, RAISE
from tests import hands
from tests.examples import examples

played = partial(hands.played, no_limit=True)
FLOP = "call call check /"


@pytest.mark.parametrize(
    ("actions", "least"),
    [("", 20), ("35", 60), ("35 100", 165), (FLOP, 10), (f"{FLOP} 40", 80), (f"{FLOP} 40 80", 120)],
)
def test_the_least_raise_is_the_last_full_bet_or_raise_of_the_round(actions, least):
    assert played(3, actions).betting.raise_to == least


def test_each_round_starts_again_from_the_big_blind():
    assert played(3, "200 call call").betting.raise_to == 10


@pytest.mark.parametrize(
    ("to", "reason"), [(19, "least raise is to 20"), (501, "to 500, which is all-in")]
)
def test_a_raise_out_of_bounds_is_refused_with_the_bound(to, reason):
    with pytest.raises(IllegalAction, match=reason):
        played(3).apply(RAISE, to=to)


def test_a_fixed_limit_raise_has_one_size():
    with pytest.raises(IllegalAction, match="only raise is to 20"):
        hands.played(3).apply(RAISE, to=30)


def test_there_is_no_cap():
    assert RAISE in played(3, "20 30 40 50 60 70").betting.legal_moves


def test_a_short_all_in_does_not_reopen_the_betting():
    hand = played([500, 500, 89], f"{FLOP} 40 call 79")
    assert hand.betting.legal_moves == (FOLD, CALL)
    with pytest.raises(IllegalAction, match="less than a full raise"):
        hand.apply(RAISE)


def test_a_player_yet_to_act_may_raise_a_full_step_above_a_short_all_in():
    assert played([500, 70, 500], f"{FLOP} 40 60").betting.raise_to == 100


def test_short_all_ins_that_together_make_a_raise_reopen_it_for_those_who_faced_them_all():
    hand = played([500, 70, 500, 90, 500], "call call call call check / 40 60 call 80 call")
    assert hand.betting.raise_to == 120
    assert RAISE in hand.betting.legal_moves
    assert hand.apply(CALL).betting.legal_moves == (FOLD, CALL)  # this one had called the 60


@pytest.mark.parametrize(
    ("actions", "fraction", "to"),
    [("", 1, 35), (FLOP, 0.5, 15), (f"{FLOP} 30", 1, 120), (FLOP, 99, 490), (FLOP, 0.1, 10)],
)
def test_a_pot_fraction_counts_the_call_and_stays_legal(actions, fraction, to):
    assert played(3, actions).betting.raise_by_pot(fraction) == to


@given(hands.finished_hands(no_limit=True))
def test_chips_are_conserved_and_history_retraces_the_sizes(hand):
    outcome = hand.outcome()
    assert sum(outcome.net) == 0
    assert min(outcome.stacks) >= 0
    assert list(hand.betting.history())[-1] == hand.betting


def test_someone_who_leaves_folds_out_of_turn_and_gets_back_only_what_nobody_matched():
    hand = played(2, "300").apply(FOLD, 1, free_fold=True)
    assert (hand.outcome().net, hand.in_turn()) == ((10, -10), None)
    with pytest.raises(IllegalAction, match="turn"):
        played(2, "300").apply(FOLD, 1)


def test_a_fold_out_of_turn_is_written_at_its_turn():
    hand = played(3).apply(FOLD, 0, free_fold=True).apply(RAISE).apply(FOLD)
    assert hand.in_turn() == played(3, "raise fold fold")


@given(
    st.booleans().flatmap(lambda no_limit: hands.fresh_hands(no_limit=no_limit, most_seats=5)),
    st.randoms(use_true_random=True),
)
@examples(1500)
def test_chips_are_conserved_whoever_leaves_and_whenever(hand, dice):
    while not (betting := hand.betting).is_over:
        if dice.random() < 0.25:
            hand = hand.apply(
                FOLD, dice.choice([n for n in betting.live if betting.stacks[n]]), free_fold=True
            )
        else:
            hand = hand.apply(
                dice.choice(betting.legal_moves[-2:]), to=betting.raise_by_pot(dice.random())
            )
    outcome = hand.outcome()
    assert (sum(outcome.net), min(outcome.won) >= 0) == (0, True)
    assert unpack_hand(pack_hand(hand)) == hand
    assert list(hand.betting.history())[-1] == hand.betting
    assert (hand.in_turn() or hand).outcome().net == outcome.net
