"""The benchmark's counter-strategy, against bots whose best response is known."""

import numpy as np
import pytest

from bots.brains.brain import Brain
from bots.profile import AVERAGE
from bots.style import Style, parse_style
from holdem.holdings import COUNT
from holdem.rules import CALL, FOLD
from scripts.benchmarks.counter_strategy import (
    Board,
    CounterStrategy,
    boards,
    per_100,
    seats_winnings,
)

pytestmark = pytest.mark.long


def always(move):
    def decide(public, profile):
        policy = np.zeros((3, COUNT))
        policy[move if move in public.betting.legal_moves else CALL] = 1
        return policy

    return Style(AVERAGE, Brain("always", 1, decide))


def test_it_wins_every_blind_from_a_bot_that_always_folds():
    """Rare lines are followed on only some boards, so a mean needs many of them."""
    won = [np.mean(seats_winnings(always(FOLD), seat, 30, 500)) for seat in (0, 1)]
    assert won == pytest.approx([0.25, 0.5], abs=0.002)


def test_untrained_it_checks_down_with_a_caller_and_neither_wins():
    for cards in boards("even", 3):
        assert CounterStrategy(always(CALL), 1, 0).winnings(cards) == pytest.approx(0, abs=1e-9)


def test_its_buckets_know_nothing_of_the_cards_to_come():
    one, other = Board((0, 17, 34, 51, 9)), Board((0, 17, 34, 20, 44))
    assert np.array_equal(one.buckets[1][0], other.buckets[1][0])
    assert not np.array_equal(one.buckets[2][0], other.buckets[2][0])


def test_a_little_training_wins_far_more_from_a_regular_than_from_the_sound_player():
    regular, sound = (
        per_100([seats_winnings(parse_style(name), seat, 150, 50) for seat in (0, 1)])
        for name in ("regular", "sound")
    )
    assert regular[0] > 20
    assert sound[0] + sound[1] < 9
