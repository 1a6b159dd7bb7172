"""The rule for the advice, and the poker that it gives."""

import numpy as np
import pytest

from coach.playout.sound_play import sound_chances
from coach.playout.values import MoveValues, _Value
from game.analysis.sheet import Grid
from game.course.themes import table_of
from game.table.training_table import TrainingTable
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE
from tests.coach import spots
from tests.coach.habits import decisions, shares_of
from tests.coach.met import met
from tests.hands import analysed, worded


def test_the_advice_is_right_in_spots_with_known_answers():
    assert len(spots.missed()) <= 2


def test_heads_up_it_defends_the_big_blind_as_a_strong_player_does():
    shares = shares_of(Grid(TrainingTable.ready_made("heads-up"), 0, "steal"))
    assert 0.2 <= shares[RAISE] <= 0.45
    assert shares[FOLD] <= 0.12


@pytest.mark.long
def test_from_the_small_blind_it_re_raises_a_steal_with_under_half_its_hands():
    assert 0.15 < shares_of(Grid(table_of("regular " * 5), 0, "steal"))[RAISE] <= 0.45


def test_the_advice_has_the_highest_score_unless_its_lead_on_sound_play_is_unclear():
    kinds = set()
    for analysis in decisions("heads-up", 60):
        allowed = [move for move in analysis.legal if not analysis.is_barred(move)]
        values, chances, advice = analysis.values, analysis.sound, analysis.advice
        scores = {m: values[m].mean + 0.15 * 8 * np.log(chances[m] + 0.01) for m in allowed}
        usual = max(allowed, key=chances.get)
        clear = [m for m in allowed if scores[m] - scores[usual] > analysis.gap(m, usual).band]
        assert advice is max(clear, key=scores.get, default=usual)
        kinds.add((advice is usual, advice is analysis.highest))
    assert kinds >= {(True, True), (True, False), (False, True)}


@pytest.mark.parametrize(("error", "advice"), [(0.4, CALL), (0.6, FOLD)])
def test_a_lead_inside_its_band_does_not_leave_sound_play(error, advice):
    found = {CALL: _Value(2.0, np.array([error]))}
    values = MoveValues(found, {FOLD: 0.7, CALL: 0.3}, {}, {FOLD: 0, CALL: -1})
    assert values.advice is advice


def test_where_the_rake_alone_makes_sound_play_fold_the_values_decide():
    wording = met("card-room", 217, "", 777)  # a small suited connector, behind four limpers
    analysis, view = wording.analysis, wording.analysis.view
    unraked = sound_chances(view._replace(betting=view.betting.with_rake(NO_RAKE)))
    assert analysis.sound[CALL] < 0.2 < unraked[CALL]
    pull = 0.15 * 8 * np.log((analysis.sound[FOLD] + 0.01) / (analysis.sound[CALL] + 0.01))
    assert analysis.values[CALL].mean - pull < analysis.values[CALL].band
    assert (analysis.advice, analysis.is_adjustment) == (CALL, True)


def test_it_never_starts_a_raising_war_with_nothing():
    line = "raise call / check bet raise raise"
    analysis = worded(2, line, "Kc3d", "8h 2s Td", bots="rock").analysis
    assert analysis.sound[RAISE] < 0.05
    assert analysis.is_barred(RAISE)
    assert analysis.advice is not RAISE


def test_a_rare_raise_may_be_advised_for_value_but_not_as_a_bluff():
    line, board = "raise call / check bet call / check bet", "Qh 9s 6d 2c"
    made, air = (worded(2, line, hole, board, bots="maniac").analysis for hole in ("9c5d", "Kc3d"))
    assert max(made.sound[RAISE], air.sound[RAISE]) < 0.05
    assert (made.is_barred(RAISE), air.is_barred(RAISE)) == (not made.bet.is_for_value, True)


def test_it_does_not_bluff_the_river_into_four_stations():
    line = "raise" + " call" * 4 + " / check check bet call call call call" * 2 + " / check check"
    analysis = worded(5, line, "6h5h", "Kh Jh 2c 9s 3d", bots="station").analysis
    assert analysis.sound[RAISE] > 0.5  # which is the sound player's own fault
    assert (analysis.advice, analysis.is_adjustment) == (CALL, False)


@pytest.mark.parametrize(
    ("line", "hole", "board"),
    [
        ("fold raise fold fold fold call", "4c4d", "Qs Th 2d"),
        ("fold raise fold fold fold call", "7c7d", "As Qh 6d"),
        ("fold fold fold raise fold call", "Jh4h", "Kd 7s 2d"),
    ],
)
def test_it_does_not_bluff_into_the_raiser(line, hole, board):
    assert analysed(6, line, holes=f"- {hole}", board=board, bots="regular").advice is CALL
