"""Shipped figures must come from today's coach and bots. See docs/development.md."""

import re

import pytest

from bots import brains
from coach import analysis
from coach.web.how_it_works import preset_figures, soundness
from core.templatetags.figures import points
from game.course.search import SHIPPED
from scripts.shipped import figures
from tests.processes import ROOT

FILES = [*sorted(figures.MEASURED.glob("*.json")), SHIPPED]


def stale():
    stamps = figures.stamps()
    return [f for f in FILES if stamps.get(figures.name_of(f)) != figures.stamp_for(f)]


def test_no_shipped_figure_was_made_by_an_older_coach_or_brain():
    assert not stale()


@pytest.mark.parametrize("name", ["FOR_NEW_BOTS", "FOR_PEOPLE"])
def test_a_new_brain_would_make_them_all_stale(monkeypatch, name):
    monkeypatch.setattr(brains, name, brains.HOUSE_1)
    assert stale() == FILES


def test_a_new_coach_would_make_its_audit_and_the_spots_stale(monkeypatch):
    monkeypatch.setattr(analysis, "VERSION", analysis.VERSION + 1)
    assert stale() == [figures.MEASURED / "audit.json", SHIPPED]


def test_the_manual_gives_what_the_solver_wins_as_the_app_does():
    manual = (ROOT / "docs/measurements.md").read_text()
    rows = re.findall(r"(?m)^\| by .*, from .*? \| (.*) \| (.*) \|$", manual)
    shares = [
        [street[bot][way] for street in soundness()]
        for bot in ("sound", "regular")
        for way in ("best_response", "equilibrium")
    ]
    assert rows == [
        tuple(f"{100 * each['value']:.1f} ±{points(each['band'])}" for each in row)
        for row in shares
    ]


def test_the_manual_gives_the_presets_figures_that_the_app_does():
    rows = re.findall(
        r"(?m)^\| `(\w+)` \| ([\d.]+%) \| ([\d.]+%) \| ([\d.]+) \|",
        (ROOT / "docs/measurements.md").read_text(),
    )
    assert rows == [
        (name, f"{seat['vpip']:.1%}", f"{seat['pfr']:.1%}", f"{seat['aggression_factor']:.1f}")
        for name, seat in preset_figures()["seats"].items()
    ]
