"""Each behaviour that docs/bots.md promises of `sliders-1`."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest

from bots.brains import SLIDERS_1
from bots.profile import PRESETS
from holdem.cards import parse_cards
from holdem.holdings import avoiding, holding_of
from holdem.notation import parse_range
from holdem.rules import CALL, FOLD, RAISE
from holdem.texture import Made, texture_of
from tests import hands
from tests.rates import BOARDS, FOUR_WAY_BETS, HEADS_UP_BETS, rate

tracked = partial(hands.tracked, brain=SLIDERS_1)


def plays(*arguments, **options):
    return 1 - rate(tracked(*arguments, **options), FOLD)


@cache
def facing_a_bet(bots, seats, actions):
    return [tracked(seats, actions, bots=bots, board=board) for board in BOARDS]


def pot_odds_share(play):
    betting = play.hand.betting
    return betting.to_call / (betting.pot + betting.to_call)


def mean_rate(bots, seats, actions, move):
    return np.mean([rate(play, move) for play in facing_a_bet(bots, seats, actions)])


@pytest.mark.parametrize("preset", PRESETS)
def test_it_tightens_against_raises(preset):
    unopened, raised = (
        plays(10, "fold " * 5, bots=preset),
        plays(10, "raise " + "fold " * 4, bots=preset),
    )
    assert unopened > raised > plays(10, "raise raise fold fold fold", bots=preset)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_blind_defends_more_than_another_seat_and_more_against_a_later_raiser(preset):
    button, small, big = (plays(10, "raise " + "fold " * folds, bots=preset) for folds in (6, 7, 8))
    assert button < small < big
    against = [
        plays(10, "fold " * n + "raise " + "fold " * (8 - n), bots=preset) for n in (0, 4, 6, 7)
    ]
    assert against == sorted(set(against))


@pytest.mark.parametrize("preset", PRESETS)
def test_shorter_tables_play_wider(preset):
    on_the_button = [plays(seats, "fold " * (seats - 3), bots=preset) for seats in (10, 6, 4, 3, 2)]
    assert on_the_button == sorted(set(on_the_button))


def test_position_spreads_the_seats_apart_and_at_zero_they_are_alike():
    spreads = []
    for position in range(0, 101, 10):
        bot = str(replace(PRESETS["regular"], position=position))
        by_seat = [plays(10, "fold " * folds, bots=bot) for folds in range(8)]
        assert by_seat == sorted(by_seat)
        spreads.append(by_seat[-1] - by_seat[0])
    assert spreads[0] == 0
    assert spreads == sorted(set(spreads))


def test_stubbornness_lowers_folds_over_its_whole_travel():
    bots = [f"average {replace(PRESETS['average'], stubbornness=n)}" for n in range(0, 101, 10)]
    folds = [mean_rate(pair, 2, HEADS_UP_BETS[0], FOLD) for pair in bots]
    assert folds == sorted(set(folds), reverse=True)


@pytest.mark.parametrize("actions", HEADS_UP_BETS)
def test_heads_up_it_folds_about_the_pot_odds_share_scaled_by_stubbornness(actions):
    share = pot_odds_share(facing_a_bet("average", 2, actions)[0])
    assert abs(mean_rate("average", 2, actions, FOLD) - share) < 0.05
    assert mean_rate("station", 2, actions, FOLD) < share / 2
    assert mean_rate("rock", 2, actions, FOLD) > 1.25 * share


def test_it_folds_the_weakest_of_its_hands_and_draws_are_not_weak():
    folds = tracked(2, "call check / bet", bots="rock", board="Kh 9h 4c").policy()[FOLD]
    assert [folds[holding_of(parse_cards(hand))] for hand in ("7c2d", "7h2h", "9c2d")] == [1, 0, 0]


@pytest.mark.parametrize("actions", FOUR_WAY_BETS)
def test_in_a_crowd_it_folds_a_larger_share_and_most_hands_with_nothing(actions):
    for preset, least, most in (("average", 0.7, 1), ("station", 0.65, 0.85)):
        spots = facing_a_bet(preset, 4, actions)
        textures = [texture_of(play.hand.board) for play in spots]
        nothing = [(each.made == Made.NOTHING) & (each.outs == 0) for each in textures]
        assert least < np.mean(list(map(rate, spots, [FOLD] * len(spots), nothing))) < most
    share = pot_odds_share(spots[0])
    # Less what it will not fold for one bet.
    assert mean_rate("average", 4, actions, FOLD) > 0.9 * min(3 * share, 0.75)


@pytest.mark.parametrize("actions", FOUR_WAY_BETS)
def test_for_one_bet_even_the_least_stubborn_keeps_top_pair_and_eight_outs(actions):
    for play in facing_a_bet("10/50/50/0", 4, actions):
        texture = texture_of(play.hand.board)
        assert not play.policy()[FOLD][(texture.made >= Made.TOP_PAIR) | (texture.outs >= 8)].any()


@pytest.mark.parametrize("checks", [0, 4, 8])
def test_a_station_keeps_every_pair_and_every_live_draw(checks):
    for play in facing_a_bet(
        "station", 4, "call call call check " + "check " * checks + "bet raise"
    ):
        texture = texture_of(play.hand.board)
        assert not play.policy()[FOLD][(texture.made > Made.NOTHING) | (texture.outs > 0)].any()


@pytest.mark.parametrize("checks", [0, 4, 8])
def test_it_never_folds_the_nuts(checks):
    for play in facing_a_bet(
        "0/0/0/0", 4, "call call call check " + "check " * checks + "bet raise raise"
    ):
        values = texture_of(play.hand.board).values
        assert not play.policy()[FOLD][values == values.max()].any()
    assert not tracked(10, "raise raise raise", bots="0/0/0/0").policy()[FOLD] @ parse_range("KK+")


def test_nobody_calls_the_river_with_a_hand_that_beats_nothing():
    play = tracked(2, HEADS_UP_BETS[-1], bots="100/0/0/100", board="Ac Kd 9h 7s 2c")
    assert not play.policy()[CALL] @ parse_range("43")


def test_nobody_folds_or_starts_a_war_when_the_board_is_the_nuts():
    play = tracked(
        2, HEADS_UP_BETS[-1] + " raise raise raise", bots="maniac", board="As Ks Qs Js Ts"
    )
    assert play.policy()[CALL][avoiding(play.hand.board)].all()


def test_a_regular_calls_a_maniac_down_lighter():
    maniac, average, rock = (
        mean_rate(f"{bettor} regular", 2, HEADS_UP_BETS[-1], FOLD)
        for bettor in ("maniac", "average", "rock")
    )
    assert maniac < 0.9 * average
    assert average < rock


def test_a_regular_value_bets_a_station_thinner_and_bluffs_it_less():
    def bets(opponent, kinds):
        spots = facing_a_bet(f"{opponent} regular", 2, "call check" + " check" * 5)
        chosen = [
            np.isin(texture_of(play.hand.board).made, kinds) * avoiding(play.hand.board)
            for play in spots
        ]
        return np.mean(
            [
                rate(play, RAISE, among)
                for play, among in zip(spots, chosen, strict=True)
                if among @ play.reads.ranges[1]
            ]
        )

    pairs = [Made.WEAK_PAIR, Made.SECOND_PAIR]
    assert bets("station", pairs) > 1.15 * bets("average", pairs)
    assert bets("station", [Made.NOTHING]) < 0.7 * bets("average", [Made.NOTHING])


def test_it_sometimes_check_raises():
    assert 0.05 < mean_rate("regular", 2, "raise call / check bet", RAISE) < 0.35


def test_heads_up_it_stops_raising_without_a_near_lock():
    for play in facing_a_bet("100/0/100/100", 2, "call check / bet raise raise raise"):
        assert texture_of(play.hand.board).behind[play.policy()[RAISE] > 0].max(initial=0) < 0.02
    raises = tracked(2, "raise raise raise", bots="100/0/100/100").policy()[RAISE]
    assert (raises == parse_range("AA")).all()
