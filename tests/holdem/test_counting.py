from math import comb

import numpy as np
import pytest

from holdem.equity import Spot, calculate
from holdem.equity import counter as counting
from holdem.equity.calculate import count, showing_in
from holdem.equity.counter import ShowdownCounter
from holdem.equity.sampler import every_deal
from holdem.errors import TooMuchWork
from holdem.holdings import COUNT, HOLDINGS
from tests.holdem.test_equity import spot


def figures(players):
    return np.array([[each.equity.value, each.win.value, each.tie.value] for each in players])


def test_two_ranges_before_the_flop_are_counted_to_another_calculators_figure():
    ranges = spot("22+,A2s+,KTs+,AJo+", "QQ+,AK")
    result = calculate(ranges, exact=True)
    assert result.players[0].equity.value == pytest.approx(0.342659, abs=5e-7)
    assert result.showdowns == ShowdownCounter(ranges).showdowns(10**10) == 4902 * comb(48, 5)


@pytest.mark.parametrize("seed", range(30))
def test_both_methods_agree_with_listing_every_deal(seed):
    dice = np.random.default_rng(seed)
    players, deck = 2 + seed % 3, dice.permutation(52).tolist()
    board, dead = tuple(deck[: min(5, players + seed % 2 + 1)]), tuple(deck[5 : 5 + seed % 4])
    # High cards alone, so that the players often clash and tie.
    ranges = np.zeros((players, COUNT))
    for weights in ranges:
        held = dice.choice(np.flatnonzero(HOLDINGS[:, 1] >= 28), 14)
        weights[held] = dice.random(14) ** 4
    question = Spot(ranges, board, dead)
    deals = every_deal(question)
    listed = figures(showing_in(deals, player) for player in range(players))
    for sorts in (False, True):
        result = count(ShowdownCounter(question, sorts))
        assert result.showdowns == len(deals.weights)
        assert figures(result.players) == pytest.approx(listed, abs=1e-9)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (("60%:0.3,20%", "random:0.1,AK,76s"), "Ah 7h 2h", ""),
        (("30%:0.7,AsKs:0.2", "50%"), "Ah 7h 2d", "Kc 9s"),
        (("8%", "20%:0.25,JJ+", "random"), "Ah Kh Qh Jh", "2c"),
    ],
)
def test_sorting_wide_ranges_agrees_with_taking_them_pair_by_pair(players, board, dead):
    question = spot(*players, board=board, dead=dead)
    plain, quick = ShowdownCounter(question, sorts=False), ShowdownCounter(question)
    assert quick.sorts
    assert count(quick).showdowns == plain.showdowns(10**10)
    assert figures(count(quick).players) == pytest.approx(figures(count(plain).players))


def test_taking_sums_from_each_other_leaves_a_certain_win_certain():
    ranges = np.random.default_rng(0).random((2, COUNT))
    ranges[0] *= (HOLDINGS == 51).any(axis=1)  # the ace of a royal flush
    result = count(ShowdownCounter(Spot(ranges, (47, 43, 39, 35, 0)), sorts=True))
    assert figures(result.players).tolist() == [[1, 1, 0], [0, 0, 0]]


def test_a_long_river_is_counted_in_parts_with_progress(monkeypatch):
    question, done = spot("AhKh", "10%", "20%:0.5,5%", "30%", board="2c 7d 9h Js Qs"), []
    whole = calculate(question, exact=True)
    monkeypatch.setattr(counting, "_STEPS_A_PIECE", 20_000)
    parts = calculate(question, exact=True, threads=2, progress=done.append)
    assert len(done) > 5
    assert done[-1] == pytest.approx(1)
    assert parts.showdowns == whole.showdowns
    assert figures(parts.players) == pytest.approx(figures(whole.players))


def test_the_limit_on_counting_follows_the_work_and_not_the_showdowns():
    wide = calculate(spot("random", "random", "random", board="2c 7d 9h Js"), exact=True)
    assert wide.showdowns == comb(48, 2) * comb(46, 2) * comb(44, 2) * 42
    assert wide.players[0].equity.value == pytest.approx(1 / 3)
    for players in (["random"] * 3, ["15%"] * 6, ["random"] * 10):
        with pytest.raises(TooMuchWork, match="5 minutes"):
            calculate(spot(*players), exact=True)
