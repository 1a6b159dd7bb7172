"""The habit behind an adjustment, against the brains' own chances."""

import numpy as np
import pytest

from bots.reads import HandWithReads
from bots.style import HUMAN, parse_style
from coach.adjustments import Tendency
from coach.words.adjustment import adjustment, sound_play
from coach.words.panel import panel
from coach.words.wording import Wording
from holdem.holdings import avoiding
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE
from tests.coach.habits import decisions
from tests.hands import NAMES, played, worded

LINE, BOARD = "raise call / check check / check", "Kh Qs 9c 4d"


def folds_to_a_bet(bot):
    hand = played(2, f"{LINE} bet", holes="- Ac5d", board=BOARD)
    state = HandWithReads.rebuild(hand, (parse_style(bot), HUMAN))[-1]
    held = state.reads.ranges[0] * avoiding(hand.holes[1] + hand.board)
    return np.average(state.policy()[FOLD], weights=held)


def test_an_adjustment_gives_the_habit_beside_a_sound_players_and_the_gain():
    wording = worded(2, LINE, "Ac5d", BOARD, bots="rock average")
    analysis, habit = wording.analysis, wording.habit_against(CALL)
    assert (analysis.advice, analysis.usual, habit.tendency) == (RAISE, CALL, Tendency.FOLDS_NOW)
    assert habit.theirs == pytest.approx(folds_to_a_bet("rock"))
    assert habit.sound == pytest.approx(folds_to_a_bet("sound"), abs=0.05)
    gain = analysis.sound[CALL] * analysis.gap(RAISE, CALL).mean
    assert adjustment(wording) == (
        f"Ann folds to this bet {habit.theirs:.0%} of the time. A sound player folds "
        f"{habit.sound:.0%}. Betting gains ${gain:.2f} over sound play."
    )


def test_on_request_it_says_what_the_adjustment_is_worth_against_sound_opponents():
    wording = worded(2, LINE, "Ac5d", BOARD, bots="rock average")
    truth = worded(2, LINE, "Ac5d", BOARD, bots="sound average").analysis.values[RAISE]
    said = panel(wording, with_others=True)["against_sound"]
    worth = said.removeprefix("Against sound opponents, betting is worth ").split()[0]
    assert float(worth.replace("$", "").replace("−", "-")) == pytest.approx(truth.mean, abs=2.5)
    assert truth.mean < wording.analysis.values[RAISE].mean - 5


def test_every_adjustment_is_named_and_sound_play_is_always_shown():
    named = 0
    for analysis in decisions("heads-up", 50):
        wording = Wording(analysis, NAMES, DOLLARS)
        parts = [each.split() for each in sound_play(wording).split(", ")]
        assert sum(int(share.rstrip("%")) for _, share in parts) == 100
        assert parts[0][0] == wording.verb(max(analysis.sound, key=analysis.sound.get))
        assert "over sound play" in adjustment(wording) or not analysis.is_adjustment
        named += analysis.is_adjustment
    assert named > 5


def test_no_habit_is_put_down_to_a_sound_player():
    assert worded(2, LINE, "Ac5d", BOARD, bots="sound").habit_against(CALL) is None
