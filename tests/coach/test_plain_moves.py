"""Grading in bulk, beside the full analysis."""

from collections import Counter

import pytest

from coach import plain_moves
from coach.coached_hand import coached_hand
from coach.playout import values
from coach.report.decisions import grade_in_bulk, grade_step
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import analysed, command, command_json, forget_spots
from tests.years import session_records, session_text


@pytest.mark.parametrize(("table", "hero"), [("six-max", "regular"), ("default", "average")])
def test_bulk_grades_have_the_same_errors_and_nearly_all_the_same_grades(table, hero):
    pairs = Counter()
    for record in session_records(3, 120, table, hero):
        coached = coached_hand(record, record.hero)
        for step in coached.steps:
            bulk, full = grade_in_bulk(coached, step), grade_step(coached, step)
            assert (bulk.leak, bulk.cost * bool(bulk.leak)) == (
                full.leak,
                full.cost * bool(full.leak),
            )
            pairs[bulk.grade == full.grade, bool(full.leak)] += 1
    assert pairs[True, True] > 10
    assert pairs[False, False] <= 0.02 * pairs.total()


def test_a_move_that_the_sound_player_always_makes_takes_no_deals(monkeypatch):
    forget_spots()
    monkeypatch.delattr(values, "play_out")
    bulk = plain_moves.for_grading_in_bulk(analysed(6, holes="2h3d 4c5d 7h2s"), FOLD)
    assert (bulk.analysis.advice, bulk.gain(FOLD)) == (FOLD, (0, 0))


def test_a_move_that_is_not_the_sound_players_likeliest_gets_the_full_analysis():
    full = analysed(6, holes="2h3d 4c5d 7h2s")
    for move in (CALL, RAISE):
        assert plain_moves.for_grading_in_bulk(full, move).analysis is full


def test_review_grades_in_bulk_past_100_hands_and_still_gives_every_figure(tmp_path):
    (path := tmp_path / "hands.txt").write_text(session_text(1, 101))
    bulk, full = (
        [
            each
            for hand in command_json("review", path, *more)["hands"]
            for each in hand["decisions"]
        ]
        for more in ((), ("--full",))
    )
    assert not any(each["is_plain"] for each in full)
    plain = [(rough, exact) for rough, exact in zip(bulk, full, strict=True) if rough["is_plain"]]
    assert len(plain) > len(full) / 2
    assert all(
        rough == exact for rough, exact in zip(bulk, full, strict=True) if not rough["is_plain"]
    )
    assert all(
        rough.keys() == exact.keys() and rough["values"].keys() == exact["values"].keys()
        for rough, exact in plain
    )
    inside = [
        rough["equity_low"] <= exact["equity"] <= rough["equity_high"] for rough, exact in plain
    ]
    assert sum(inside) > 0.9 * len(inside)
    assert command("review", path).count(", best. ") == sum(
        each["grade"] == "best" for each in bulk
    )
    path.write_text(session_text(1, 100))
    assert '"is_plain": true' not in command("review", path, "--json")
