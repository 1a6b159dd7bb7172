from dataclasses import replace

import pytest
from django.core.management import CommandError

from coach.band_coverage import ALL_SPOTS, DEFAULT_SPOTS, product_estimate, spread_quantile, sweep
from holdem.equity import Estimate
from tests.hands import command, command_json


def with_band_times(factor):
    def estimator(*arguments):
        sound = product_estimate(*arguments)
        return replace(
            sound, low=sound.value - factor * sound.band, high=sound.value + factor * sound.band
        )

    return estimator


def biased(sampler, deals, seed):
    return Estimate.sampled(product_estimate(sampler, deals, seed).value + 0.004, deals)


def unweighted_band(sampler, deals, seed):
    return Estimate.sampled(product_estimate(sampler, deals, seed).value, deals)


def faults(report):
    rows = [row for spot in report["spots"] for row in spot["coverage"] + spot["width"]]
    return {fault for row in rows for fault in row["faults"]}


def test_the_default_sweep_passes_with_the_same_rows_every_time():
    report = command_json("band_coverage")
    (spot,) = report["spots"]
    assert report["ok"]
    assert spot["truth"] == pytest.approx(580.5 / 990)
    assert [(row["samples"], row["runs"]) for row in spot["coverage"]] == [
        (1500, 100),
        (5000, 100),
        (20000, 100),
    ]
    assert [row["contained"] for row in spot["coverage"]] == [94, 95, 98]
    assert [row["samples"] for row in spot["width"]] == [500, 1500, 5000, 20000]


@pytest.mark.long
def test_every_spot_passes_and_is_what_its_name_says(tmp_path):
    report = command_json("band_coverage", "--spots", "all", "--plot", tmp_path / "sweep.svg")
    by_name = {spot["name"]: spot for spot in report["spots"]}
    assert report["ok"]
    assert 0 < by_name["under 1%"]["truth"] < 0.01
    assert 0.99 < by_name["over 99%"]["truth"] < 1
    assert by_name["mostly ties"]["ties"] > 0.5
    assert by_name["weighted deals"]["weighted_deals"]
    assert "<svg" in (tmp_path / "sweep.svg").read_text()


@pytest.mark.parametrize(
    ("estimator", "expected"),
    [
        (with_band_times(0.5), {"coverage too low", "band too narrow"}),
        (with_band_times(4), {"band too wide"}),
        (biased, {"biased"}),
    ],
)
def test_the_sweep_fails_on_a_broken_sampler(estimator, expected):
    report = sweep(DEFAULT_SPOTS, estimator=estimator)
    assert not report["ok"]
    assert faults(report) >= expected


@pytest.mark.long
def test_the_plain_formula_is_too_narrow_for_weighted_deals():
    crowded = {"weighted deals": ALL_SPOTS["weighted deals"]}
    assert "band too narrow" in faults(sweep(crowded, runs=200, estimator=unweighted_band))


def test_a_failure_is_an_error_exit(monkeypatch):
    monkeypatch.setattr("holdem.equity.estimate.Z95", 1.0)
    with pytest.raises(CommandError, match="coverage too low"):
        command("band_coverage")


def test_the_quantiles_of_a_spread_match_the_chi_square_table():
    assert 59 * spread_quantile(1.96, runs=60) ** 2 == pytest.approx(82.117, abs=0.05)
    assert 59 * spread_quantile(-1.96, runs=60) ** 2 == pytest.approx(39.662, abs=0.05)
