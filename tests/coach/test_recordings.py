"""If a grade changes, raise `coach.analysis.VERSION` and record it beside the older ones."""

from pathlib import Path

from bots import brains
from bots.style import parse_style
from coach.analysis import VERSION
from tests.coach.recording import record
from tests.hands import contrary_brain

FOLDER = Path(__file__).parent / "recordings"
RECORDED = (FOLDER / f"{VERSION}.txt").read_text(encoding="utf-8")


def test_the_coach_grades_as_recorded_whichever_brain_new_bots_get(monkeypatch):
    monkeypatch.setattr(brains, "FOR_NEW_BOTS", brains.HOUSE_1)
    assert parse_style("rock").brain is brains.HOUSE_1
    assert record() == RECORDED


def test_reading_people_with_another_brain_would_not_pass_unnoticed(monkeypatch, tmp_path):
    monkeypatch.setattr(brains, "FOR_PEOPLE", contrary_brain(tmp_path))
    assert record() != RECORDED


def test_every_version_has_its_recording():
    assert sorted(int(path.stem) for path in FOLDER.iterdir()) == list(range(1, VERSION + 1))
