"""Luck-adjusted rates, beside long simulations. `scripts/bench luck` measures their coverage."""

from math import hypot
from statistics import pstdev

import numpy as np
import pytest

from bots.tables import TABLES
from coach.luck import Gain, LuckSums, gain_of, hand_sums
from coach.values.folded_cards import card_effects, log_chances_left
from game.simulation import sound_rates
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem.equity import Spot
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Sampler
from holdem.holdings import ANY_TWO, cards_of, only
from holdem.rules import CALL, FOLD
from holdem.streams import Stream
from tests.hands import analysed, command, command_json, played


def long_run(table, hero, hands):
    won = simulate(SimulationPlan(table, parse_hero(hero), hands, seed=77)).totals.winnings[0]
    return won.per_100(table.big_bet), won.band(table.big_bet)


@pytest.mark.parametrize(
    ("name", "hero", "hands"),
    [
        ("six-max", "station", 400),
        pytest.param("heads-up", "maniac", 4_000, marks=pytest.mark.long),
        pytest.param("card-room", "regular", 4_000, marks=pytest.mark.long),
    ],
)
def test_the_adjusted_rate_is_that_of_a_long_simulation_with_a_quarter_of_the_band(
    name, hero, hands
):
    report = command_json(
        "simulate", "--table", name, "--hero", hero, "--hands", hands, "--luck-adjusted"
    )
    adjusted, (rate, band) = (
        report["luck_adjusted"],
        long_run(TrainingTable.ready_made(name), hero, 150 * hands),
    )
    assert abs(adjusted["big_bets_per_100"] - rate) < 1.5 * hypot(adjusted["band"], band)
    assert adjusted["band"] < report["seats"][0]["band"] / 4


@pytest.mark.parametrize("hero", ["coach", "textbook", "always-call", "sound", "50/50/50/50"])
def test_any_hero_has_one_and_the_other_figures_stay_as_they_were(hero):
    arguments = (
        "simulate",
        "--table",
        "six-max",
        "--hero",
        hero,
        "--versus",
        "rock",
        "--hands",
        30,
        "--deals",
        200,
    )
    report, plain = command_json(*arguments, "--luck-adjusted"), command_json(*arguments)
    assert "luck_adjusted" not in plain
    assert report["seats"] == plain["seats"]
    for each in (report["luck_adjusted"], report["rivals"][0]["luck_adjusted"]):
        parts = (each[key]["big_bets_per_100"] for key in ("sound_play", "against_sound_play"))
        assert each["big_bets_per_100"] == pytest.approx(sum(parts))
        assert each["band"] > 0


def test_bots_that_others_stand_in_for_give_no_win_rate():
    arguments = (
        "simulate",
        "--brain",
        "sliders-1",
        "--seats",
        "rock",
        "--hero",
        "lag",
        "--hands",
        30,
        "--luck-adjusted",
    )
    assert command_json(*arguments)["luck_adjusted"]["big_bets_per_100"] is None
    assert "Against sound play, lag" in command(*arguments)


@pytest.mark.parametrize("name", TABLES)
def test_each_shipped_rate_is_the_sound_players(name):
    table = TrainingTable.ready_made(name)
    shipped = sound_rates.rate_of(*sound_rates.shipped(table.digest)).times(100)
    rate, band = long_run(table, "sound", 30_000)
    assert shipped.band < 0.4
    assert abs(shipped.mean - rate) < 1.6 * band


def test_sound_play_gains_nothing_on_itself_and_a_river_plan_is_not_counted_twice():
    river = analysed(2, "call check / check check / check check", holes="Ah7h", bots="maniac")
    assert sum(p * gain_of(river, move).mean for move, p in river.sound.items()) == pytest.approx(
        0, abs=1e-3
    )
    assert river.move_values.if_sound[CALL] != river.move_values.raw[CALL]


@pytest.mark.parametrize(("hole", "sign"), [("5h4d", -1), ("AhKd", 1)])
def test_the_folded_cards_move_equity_as_dealing_them_out_does(hole, sign):
    analysis = analysed(10, "fold " * 7, holes="- " * 9 + hole)
    view, reads = analysis.view, analysis.reads
    folded = [reads.policy(each, ())[FOLD] for each in list(view.betting.history())[:-1]]

    def dealt(*others):
        spot = Spot([only(view.hole), ANY_TWO, ANY_TWO, *others])
        return Sampler(spot).draw(600_000, Stream("folds")).in_order(spot.as_listed[:3])

    plain, whole = dealt(), dealt(*folded)
    before, after = (np.average(each.shares(), weights=each.weights) for each in (plain, whole))
    effects = card_effects(plain, slice(None), plain.weights, plain.shares())
    shift = effects @ log_chances_left(view, reads)
    assert shift == pytest.approx(after - before, rel=0.15)
    assert sign * shift > 0.02
    raw = analysis.move_values.gain(CALL)[0] / view.betting.setup.big_bet
    assert gain_of(analysis, CALL).mean != raw


def test_the_band_counts_the_error_that_a_recurring_spot_repeats():
    """The same 40 spots come 50 times each, and only their sampling errors differ between runs."""
    rng, betting = np.random.default_rng(5), played(2, "call").betting
    totals, bands = [], []
    for _ in range(300):
        holes = rng.choice(1326, 40, replace=False)
        rows = [
            hand_sums(betting, cards_of(each), [(0, Gain(rng.normal(0, 0.05), 0.05))], 0)
            for each in holes
        ]
        total = LuckSums.of((50 * np.sum(rows, axis=0)).tolist()).against_sound_play
        totals.append(total.mean)
        bands.append(total.band)
    assert np.sqrt(np.mean(np.square(bands))) / Z95 == pytest.approx(pstdev(totals), rel=0.25)
