"""The bankroll's closed forms, against careers that are played out hand by hand."""

from math import exp, inf

import numpy as np
import pytest

from coach.bankroll import Outlook
from game.simulation.compiled import play_seat
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan
from game.table.training_table import TrainingTable

CAREERS, HANDS = 10_000, 3_000


@pytest.fixture(scope="module")
def luck():
    """(careers, hands): running results less their mean, from real hands at the card room."""
    plan = SimulationPlan(TrainingTable.ready_made("card-room"), parse_hero("regular"), 20_000)
    results = play_seat(plan.table, plan.hero.style, 0, range(plan.hands))[0][:, 0] / 8
    results = (results - results.mean()).astype(np.float32)
    drawn = np.random.default_rng(1).choice(results, (CAREERS, HANDS))
    return 10 * float(results.std()), drawn.cumsum(axis=1, out=drawn)


@pytest.mark.parametrize(("rate", "sample"), [(3, None), (3, 2_000), (-2, 10_000)])
def test_the_fan_the_chance_of_being_behind_and_the_risk_of_ruin(luck, rate, sample):
    spread, swings = luck
    outlook = Outlook(rate, spread, sample)
    true_rates = np.random.default_rng(2).normal(rate, outlook.error, (CAREERS, 1))
    careers = swings + (true_rates / 100).astype(np.float32) * np.arange(1, HANDS + 1, dtype="f4")
    ends, lowest = careers[:, -1], careers.min(axis=1)
    for share in (0.025, 0.25, 0.5, 0.75, 0.975):
        assert np.mean(ends < outlook.result(HANDS, share)) == pytest.approx(share, abs=0.015)
    assert np.mean(ends < 0) == pytest.approx(outlook.chance_behind(HANDS), abs=0.015)
    # Real hands lose a little often and win a lot seldom, so the model errs on the safe side.
    assert 0 < outlook.risk_of_ruin(150, HANDS) - np.mean(lowest <= -150) < 0.025
    assert 0.035 < np.mean(lowest <= -outlook.bankroll_for(0.05, HANDS)) < 0.05


@pytest.mark.parametrize(("bankroll", "sample"), [(300, 50_000), (300, 3_000), (40_000, 3_000)])
def test_the_risk_of_ever_going_broke_is_the_textbooks_averaged_over_the_true_rate(
    bankroll, sample
):
    outlook = Outlook(2, 18, sample)
    rates = np.random.default_rng(3).normal(2, outlook.error, 400_000).clip(min=0)
    expected = np.exp(-2 * rates * bankroll / 18**2).mean()
    assert outlook.risk_of_ruin(bankroll) == pytest.approx(expected, abs=0.003)
    assert outlook.risk_of_ruin(bankroll, 10**13) == pytest.approx(expected, abs=0.003)


def test_a_known_rate_gives_the_textbook_bankroll_and_a_doubtful_one_may_give_none():
    assert Outlook(2, 18).risk_of_ruin(300) == pytest.approx(exp(-2 * 2 * 300 / 18**2))
    assert Outlook(2, 18).bankroll_for(0.05) == pytest.approx(242.65, abs=0.02)
    for outlook in (Outlook(0, 18), Outlook(-1, 18), Outlook(2, 18, 5_000)):
        assert outlook.bankroll_for(0.05, inf) is None


def test_a_sample_is_too_small_until_its_band_clears_zero():
    enough = Outlook(2, 18).hands_to_tell
    assert enough == pytest.approx(31_116, abs=1)
    assert [Outlook(2, 18, int(enough) + n).is_too_small_to_tell for n in (0, 1)] == [True, False]
