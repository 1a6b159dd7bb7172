from dataclasses import replace

import pytest
from hypothesis import given

from holdem.errors import BadCards, BadSetup, IllegalAction
from holdem.rules import CALL, FOLD, RAISE, Betting, FixedLimit, Setup, Street
from holdem.rules.setup import dealing_order, next_big_blind
from tests.examples import examples
from tests.hands import checked_down, dealt, finished_hands, history, played


def stacks_after(stacks, actions, **deal):
    return list(checked_down(played(stacks, actions, **deal)).outcome().stacks)


def test_each_pot_has_its_own_winner():
    actions = "raise call call call / bet call"
    assert stacks_after([10, 20, 500, 500], actions, holes="AcAd KcKd QcQd TcTd") == [
        40,
        30,
        490,
        470,
    ]


def test_the_all_in_player_keeps_the_main_pot():
    actions = "raise call call / check check / bet call"
    assert stacks_after([20, 500, 500], actions, holes="AcAd KcKd QcQd") == [60, 500, 460]


def test_the_odd_chip_goes_to_the_first_winner_left_of_the_button():
    assert stacks_after(3, "call fold check", board="As Ks Qs Js Ts") == [495, 503, 502]


def test_all_the_leftover_chips_go_to_that_one_winner():
    assert stacks_after(4, "call call fold check", board="As Ks Qs Js Ts") == [495, 503, 501, 501]


def test_a_walk_returns_the_unmatched_half_of_the_big_blind():
    outcome = played(3, "fold fold").outcome()
    assert outcome.stacks == (495, 505, 500)
    assert outcome.returned == (0, 5, 0)
    assert [award.pot.amount for award in outcome.awards] == [10]


def test_the_big_blind_keeps_its_option():
    betting = played(3, "fold call").betting
    assert (betting.to_act, betting.legal_moves, betting.raise_to) == (1, (CALL, RAISE), 20)


def test_a_big_blind_who_is_all_in_is_never_asked_to_act():
    hand = checked_down(played([500, 10, 500], "call call", holes="KcKd AcAd QcQd"))
    assert all(action.seat != 1 for action in hand.betting.log)
    assert hand.outcome().stacks == (490, 30, 490)


def test_a_short_big_blind_does_not_lower_the_price():
    assert played([500, 4, 500]).betting.to_call == 10
    assert stacks_after([500, 4, 500], "call call", holes="KcKd AcAd QcQd") == [502, 12, 490]


def test_a_small_blind_who_already_covers_the_only_opponent_is_not_asked():
    hand = played([500, 4, 500], "fold", holes="KcKd AcAd")
    assert hand.betting.is_over
    assert hand.outcome().stacks == (496, 8, 500)


def test_an_all_in_under_half_a_bet_does_not_reopen_the_betting():
    betting = played([20, 500, 24, 500], "call call call check / bet call raise call").betting
    assert (betting.to_act, betting.legal_moves, betting.to_call) == (1, (FOLD, CALL), 4)
    with pytest.raises(IllegalAction, match="does not reopen"):
        betting.apply(RAISE)


def test_an_all_in_of_half_a_bet_reopens_it():
    betting = played([20, 500, 25, 500], "call call call check / bet call raise call").betting
    assert (betting.legal_moves, betting.raise_to, betting.bet_count) == (
        (FOLD, CALL, RAISE),
        25,
        2,
    )


def test_a_player_who_has_not_acted_may_complete_a_short_all_in():
    betting = played([500, 24, 500], "call call check / bet").betting
    assert betting.raise_to == 14
    assert betting.apply(RAISE).raise_to == 20
    assert RAISE in betting.apply(RAISE).apply(RAISE).legal_moves


def test_a_check_counts_as_having_acted_against_a_short_all_in():
    assert played([500, 14, 500], "call call check / check bet call").betting.legal_moves == (
        FOLD,
        CALL,
    )


def test_a_player_who_has_not_matched_the_last_full_bet_may_still_raise():
    betting = played([500, 500, 24], "call call check / check bet raise").betting
    assert (betting.to_act, betting.raise_to) == (0, 20)
    assert RAISE in betting.legal_moves


def test_short_all_ins_that_together_add_half_a_bet_reopen_the_betting():
    betting = played([500, 23, 26, 500], "call call call check / bet raise raise call").betting
    assert RAISE in betting.legal_moves
    assert betting.raise_to == 26


def test_a_player_who_checked_may_raise():
    betting = played(3, "call call check / check bet call").betting
    assert (betting.to_act, betting.raise_to) == (0, 20)
    assert RAISE in betting.legal_moves


def test_before_the_flop_the_big_blind_is_the_first_of_four_bets():
    betting = played(5, "raise raise raise").betting
    assert (betting.legal_moves, betting.to_call) == ((FOLD, CALL), 35)


def test_a_capped_round_stays_capped_when_a_fold_leaves_two_but_the_next_has_no_cap():
    hand = played(3, "call call check / bet raise raise raise fold")
    assert hand.betting.legal_moves == (FOLD, CALL)
    hand = hand.apply(CALL)
    for _ in range(9):
        hand = hand.apply(RAISE)
    assert (hand.betting.street, hand.betting.price) == (Street.TURN, 180)


def test_a_player_who_is_all_in_does_not_count_towards_the_cap():
    assert (
        RAISE
        in played([10, 500, 500], "call call check / bet raise raise raise").betting.legal_moves
    )


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last():
    betting = dealt(2).betting
    assert (betting.setup.button, betting.bets, betting.to_act) == (1, (10, 5), 1)
    assert played(2, "call check").betting.to_act == 0


def test_what_a_short_call_does_not_match_goes_back_and_the_board_runs_out():
    hand = played([500, 13], "call check / bet call", holes="KcKd AcAd")
    assert hand.betting.is_over
    assert len(hand.board) == 5
    assert (hand.outcome().returned, hand.outcome().won) == ((7, 0), (0, 26))


def test_nobody_may_raise_when_everyone_else_is_all_in():
    assert played([20, 500], "call raise").betting.legal_moves == (FOLD, CALL)


@pytest.mark.parametrize("leaver", range(3))
@pytest.mark.parametrize("big_blind", range(3))
def test_nobody_posts_the_big_blind_twice_running_when_three_become_two(big_blind, leaver):
    chairs = {0, 1, 2} - {leaver}
    following = next_big_blind(chairs, big_blind)
    assert following != big_blind
    assert dealing_order(chairs, following)[dealt(2).betting.setup.big_blind] == following


def test_the_small_blind_and_the_button_are_the_two_before_the_big_blind():
    assert dealing_order([1, 4, 6, 9], next_big_blind([1, 4, 6, 9], last=9)) == (9, 1, 4, 6)


@pytest.mark.parametrize(
    ("actions", "move", "seat", "reason"),
    [
        ("call call", FOLD, None, "checking is free"),
        ("", CALL, 0, "not that player's turn"),
        ("raise raise raise", RAISE, None, "capped at 4"),
        ("fold fold", CALL, None, "over"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(actions, move, seat, reason):
    with pytest.raises(IllegalAction, match=reason):
        played(3, actions).apply(move, seat)


def test_an_impossible_deal_is_refused():
    with pytest.raises(BadCards, match="2c"):
        dealt(holes="2cAd")
    with pytest.raises(BadSetup, match="2 to 10"):
        dealt(11)
    with pytest.raises(BadSetup, match="even"):
        dealt(small_bet=5)


def test_house_rules_are_parameters():
    setup = replace(dealt(2).betting.setup, structure=FixedLimit(10, 20, capped_heads_up=True))
    assert RAISE not in Betting.start(setup).apply(RAISE).apply(RAISE).apply(RAISE).legal_moves


def test_a_player_all_in_for_part_of_the_ante_wins_only_that_part_from_each():
    setup = Setup(FixedLimit(10, 20), (500, 500, 2), (5, 10, 0), (3, 3, 3), big_blind=1)
    hand = dealt(3, holes="KcKd QcQd AcAd")._replace(betting=Betting.start(setup))
    assert checked_down(hand.apply(CALL)).outcome().stacks == (509, 487, 6)


def test_a_view_holds_only_what_its_seat_has_seen():
    hand = played(3, "fold call check")
    assert hand.view(1).holes == ((), hand.holes[1], ())
    assert hand.view(1).board == hand.runout[:3]
    assert checked_down(hand).view(1).holes == (*hand.holes[:2], ())


@given(finished_hands())
@examples(600)
def test_chips_are_conserved_and_nobody_wins_more_than_they_could_match(hand):
    setup, outcome, paid = hand.betting.setup, hand.outcome(), hand.betting.paid
    assert sum(outcome.stacks) == sum(setup.stacks)
    assert min(outcome.stacks) >= 0
    for seat, won in enumerate(outcome.won):
        assert won <= sum(min(chips, paid[seat]) for chips in paid) * (seat in hand.betting.live)
    assert list(hand.betting.history())[-1] == hand.betting


@given(finished_hands())
def test_legal_moves_are_exactly_the_moves_that_apply(hand):
    for state in list(history(hand))[:-1]:
        assert state.betting.stacks[state.betting.to_act] > 0
        for move in {FOLD, CALL, RAISE} - set(state.betting.legal_moves):
            with pytest.raises(IllegalAction):
                state.apply(move)
