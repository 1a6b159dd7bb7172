import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.reads import HandWithReads, Reads
from bots.style import parse_style
from holdem.cards import parse_cards
from holdem.holdings import holding_of
from holdem.rules import CALL, FOLD, RAISE
from tests import hands
from tests.examples import examples
from tests.no_limit import match

BOTS = st.sampled_from(
    ["rock", "regular", "station", "maniac", "house", "0/0/0/0", "100/100/100/100"]
)


@given(
    hands.fresh_hands(stack=st.integers(1, 1500), no_limit=True),
    BOTS,
    st.randoms(use_true_random=True),
)
@examples(150)
def test_bots_play_legally_and_bet_half_to_nine_tenths_of_the_pot(hand, bot, dice):
    play = HandWithReads(hand, Reads.start((parse_style(bot),) * len(hand.holes)))
    while not (before := play.hand.betting).is_over:
        policy = play.policy()
        assert policy.min() > -1e-12
        assert np.allclose(policy[list(before.legal_moves)].sum(axis=0), 1)
        play = play.bot_acts(dice.random() ** 2, dice.random())
        action = play.hand.betting.log[-1]
        if action.move is RAISE and not action.all_in:
            assert before.raise_by_pot(0.5) <= action.total <= before.raise_by_pot(0.9)


def test_with_ten_big_blinds_a_slider_bot_moves_all_in_or_folds():
    hand = hands.dealt([500, 500, 100], no_limit=True, holes="- - AsAh")
    play = HandWithReads(hand, Reads.start((parse_style("station"),) * 3))
    assert play.policy()[CALL].max() < 1e-12
    assert play.bot_acts(0.5).hand.betting.log[-1].total == 100


def test_a_dearer_price_is_paid_with_fewer_hands():
    styles = Reads.start((parse_style("regular"),) * 3)
    stays = [
        1
        - HandWithReads(hands.played([1000] * 3, f"{to} fold", no_limit=True), styles)
        .policy()[0]
        .mean()
        for to in (25, 80, 1000)
    ]
    assert stays == sorted(stays, reverse=True)
    assert 0.03 < stays[-1] < 0.1


@pytest.mark.long
@pytest.mark.parametrize("rival", ["house", "all-in"])
def test_regular_wins_heads_up(rival):
    rate, band = match(["regular", rival], hands=12_000)
    assert rate - band > 0


@pytest.mark.parametrize("bot", ["house", "rock", "lag"])
def test_nobody_folds_a_pair_for_a_few_chips_more(bot):
    hand = hands.played([500, 410], "200 call / 200 210", no_limit=True, board="As 9d 5c")
    policy = HandWithReads(hand, Reads.start((parse_style(bot),) * 2)).policy()
    assert policy[FOLD, holding_of(parse_cards("5h2d"))] == 0
