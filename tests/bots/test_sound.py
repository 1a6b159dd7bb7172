"""How `sound-1` plays."""

from dataclasses import replace

import numpy as np
import pytest

from bots.profile import PRESETS
from bots.style import parse_style
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem.cards import parse_cards
from holdem.holdings import holding_of
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Rake, Setup
from tests.hands import tracked
from tests.sound import after, policy

SIX = Setup.standard(4, (200,) * 6)


def played_share(betting):
    return 1 - policy(betting)[FOLD].mean()


def chances(betting, hole, board=""):
    return policy(betting, parse_cards(board))[:, holding_of(parse_cards(hole))]


def result(table, hero, hands, *rivals):
    plan = SimulationPlan(table, parse_hero(hero), hands, 26, tuple(map(parse_hero, rivals)))
    return simulate(plan).to_json()


@pytest.mark.parametrize("seats", range(2, 11))
def test_first_in_it_raises_or_folds_and_plays_more_hands_from_each_later_seat(seats):
    openings = [after(seats, "f" * folds) for folds in range(seats - 1)]
    assert (np.diff([*map(played_share, openings)]) > 0).all()
    for betting in openings:
        assert policy(betting)[CALL].mean() < 0.005
        assert chances(betting, "AcAd")[RAISE] > 0.99
        assert chances(betting, "7c2d")[FOLD] > 0.99


@pytest.mark.parametrize("line", ["c", "cf", "cccc", "r", "rc"])
def test_it_does_not_slow_play_before_the_flop(line):
    for hole in ("AcAd", "KcKd", "QcQd"):
        assert chances(after(9, line), hole)[RAISE] > 0.99


def test_it_takes_no_reads():
    line = "raise call / check"
    plays = [tracked(2, line, bots=f"{other} sound") for other in ("rock", "maniac")]
    assert (plays[0].policy() == plays[1].policy()).all()


def test_the_stakes_do_not_matter():
    high = replace(Setup.standard(4000, (200_000,) * 6), rake=Rake(1_000, 4000, 1000, 1000))
    low = replace(SIX, rake=Rake(1_000, 4, 1))
    assert (policy(after(6, "frc", high)) == policy(after(6, "frc", low))).all()


@pytest.mark.parametrize("line", ["r", "cc", "fffr", "fffrf"])
def test_the_heavier_the_rake_the_fewer_hands_it_plays_once_another_is_in(line):
    """First in it need not: blinds that it steals are not raked, and they defend less."""
    rakes = NO_RAKE, Rake(1_000, 4, 1), Rake(2_000, 16, 4)
    shares = [played_share(after(6, line, replace(SIX, rake=rake))) for rake in rakes]
    assert shares[0] > shares[1] > shares[2]


@pytest.mark.parametrize("change", [{"antes": (1,) * 6}, {"blinds": (2, 4, 0, 0, 4, 0)}])
def test_more_money_in_the_pot_makes_it_play_more_hands(change):
    assert played_share(after(6, "", replace(SIX, **change))) > played_share(after(6, ""))


def test_it_calls_off_its_last_chip_with_any_cards():
    betting = after(6, "fffrf", replace(SIX, stacks=(200, 5, 200, 200, 200, 200)))
    assert policy(betting)[CALL].min() > 0.9


def test_it_does_not_give_up_a_good_hand_to_a_fifth_bet():
    assert chances(after(2, "rrrr"), "QcQd")[FOLD] < 0.01
    assert chances(after(2, "rc" + "rrrrr"), "KdQd", "Kc 8d 3h")[FOLD] < 0.01


def test_at_no_limit_it_plays_as_a_regular():
    sound, regular = (
        tracked(3, "raise", bots=each, no_limit=True) for each in ("sound", "regular")
    )
    assert (sound.policy() == regular.policy()).all()
    assert parse_style("sound").playing(is_fixed_limit=False).label == "regular"


@pytest.mark.long
@pytest.mark.parametrize(
    ("table", "least"), [("default", 9), ("tough", 5), ("six-max", 9), ("heads-up", 11)]
)
def test_it_beats_the_ready_made_tables(table, least):
    hero = result(TrainingTable.ready_made(table), "sound", 300_000)["seats"][0]
    assert hero["big_bets_per_100"] >= least


@pytest.mark.long
def test_at_the_card_room_it_beats_a_regular_and_tightens_for_the_rake():
    table = TrainingTable.ready_made("card-room")
    raked = result(table, "sound", 100_000, "regular")
    assert raked["rivals"][0]["difference"] > raked["rivals"][0]["band"]
    free = result(replace(table, rake=NO_RAKE), "sound", 100_000)["seats"][0]
    assert raked["seats"][0]["vpip"] < free["vpip"] - 2 * free["vpip_band"]


@pytest.mark.long
@pytest.mark.parametrize("table", ["sound-heads-up", "sound-six-max"])
@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_beats_it(table, preset):
    hero = result(TrainingTable.ready_made(table), preset, 100_000)["seats"][0]
    assert hero["big_bets_per_100"] < -hero["band"]
