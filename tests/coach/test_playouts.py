"""Whole-hand values, against the rules engine and the brains as they play at the table."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots import brains
from bots.brains import SLIDERS_1
from bots.reads import HandWithReads
from bots.style import HUMAN, new_bot, parse_style
from coach.analysis import Analysis
from coach.chart import Guide
from coach.playout.model import MODEL, stood_in_for
from coach.playout.values import stages
from coach.words.panel import panel
from coach.words.wording import Wording
from holdem.cards import DECK
from holdem.holdings import holding_of
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE, Rake
from tests.coach import spots
from tests.coach.long_runs import bands_held, long_run
from tests.coach.small_spots import SMALL_SPOTS, gain, narrowed, small_spot, true_deals
from tests.examples import examples
from tests.hands import analysed, contrary_brain, finished_hands, tracked, worded

_NEGLIGIBLE = 1e-6  # the chance of a line, since a war between two players has no last raise


def exact_value(play, analysis, move):
    """Over every deal and every line, with the model player in the hero's seat."""
    hero, styles = analysis.view.seat, list(play.reads.styles)
    styles[hero] = new_bot(MODEL)
    policy_at = cache(play.reads._replace(styles=tuple(styles)).policy)

    def follow(deal, hand, chance):
        betting = hand.betting
        if hero not in betting.live:
            return chance * (betting.stacks[hero] - deal.betting.stacks[hero])
        if betting.is_over:
            return chance * gain(deal, hand)
        own = policy_at(betting, hand.board)[:, holding_of(hand.holes[betting.to_act])]
        return sum(
            follow(deal, hand.apply(each), chance * own[each])
            for each in betting.legal_moves
            if chance * own[each] > _NEGLIGIBLE
        )

    deals = true_deals(play, analysis)
    return sum(weight * follow(deal, deal.apply(move), 1.0) for deal, _, weight in deals)


def assert_values_are_exact(play, analysis):
    found = long_run(analysis, 300_000)
    for move in (CALL, RAISE):
        mean, band = found.value(move)
        assert band < 0.01 * play.hand.betting.setup.big_bet
        assert mean == pytest.approx(exact_value(play, analysis, move), abs=1.7 * band + 0.002)


@pytest.mark.parametrize("name", SMALL_SPOTS)
def test_a_value_is_what_the_engine_pays_over_every_deal_and_every_line(name):
    assert_values_are_exact(*small_spot(name))


def test_each_opponent_is_played_out_by_the_weights_of_their_own_brain(tmp_path):
    play, usual = small_spot("deep")
    hero, second, third = play.reads.styles
    styles = hero, second.with_brain(contrary_brain(tmp_path)), third
    play = play._replace(reads=play.reads._replace(styles=styles))
    analysis = usual.of(usual.view, play.reads)
    assert abs(analysis.values[CALL].mean - usual.values[CALL].mean) > 1
    assert_values_are_exact(play, analysis)


def test_a_sound_opponent_is_played_out_as_it_plays():
    play, usual = small_spot("deep")
    hero, second, _ = play.reads.styles
    play = play._replace(reads=play.reads._replace(styles=(hero, second, parse_style("sound"))))
    analysis = usual.of(usual.view, play.reads)
    assert not stood_in_for(analysis.view, play.reads)
    assert_values_are_exact(play, analysis)


def test_the_model_player_follows_the_brain_for_people_when_that_moves(tmp_path, monkeypatch):
    before = small_spot("deep")[1].values[CALL].mean
    monkeypatch.setattr(brains, "FOR_PEOPLE", contrary := contrary_brain(tmp_path))
    monkeypatch.setattr(brains, "FOR_NEW_BOTS", contrary)  # which `exact_value` gives the hero
    play, analysis = small_spot("deep")
    styles = tuple(style.with_brain(brains.SLIDERS_2) for style in play.reads.styles)
    play = play._replace(reads=play.reads._replace(styles=styles))
    analysis = analysis.of(analysis.view, play.reads)
    assert abs(analysis.values[CALL].mean - before) > 1
    assert_values_are_exact(play, analysis)


@pytest.mark.parametrize("name", ["deep", "two short stacks"])
def test_so_is_one_with_a_rake(name):
    assert_values_are_exact(*small_spot(name, Rake(1_000, 9, 2)))


@pytest.mark.long
@pytest.mark.parametrize(
    ("stacks", "line", "ranges"),
    [
        (2, "raise call / check bet call", ["KsJs,KdQc:0.5,6s5s"]),
        ([500, 37, 63], "call call check / check check check", ["KsJs,6s5s", "9s9d"]),
    ],
)
def test_so_is_one_with_a_street_to_come(stacks, line, ranges):
    options = {"holes": "KhJh", "board": "Qh 9h 7d 2c", "bots": "lag"}
    assert_values_are_exact(*narrowed(stacks, line, ranges, **options))


@pytest.mark.parametrize(
    ("stacks", "line", "move"),
    [
        (2, "call check" + " check" * 5 + " bet", CALL),
        (2, "call check" + " check" * 5, CALL),
        ([20, 500], "call check / check bet", CALL),
        ([500, 20], "call check", RAISE),
        ([500, 500, 20], "raise fold", CALL),
    ],
)
def test_where_no_betting_can_follow_the_value_is_the_textbook_sum(stacks, line, move):
    analysis = analysed(stacks, line)
    assert analysis.playout_values.later_betting(move) == (0, 0)
    assert analysis.values[move] == pytest.approx(analysis.textbook_values[move])


def test_a_value_is_its_textbook_sum_and_the_later_betting():
    analysis = analysed(6, "call call call call check", holes="- 3c3d")
    later = analysis.playout_values.later_betting(CALL).mean
    assert later > 5  # the implied odds of a small pair
    assert analysis.textbook_values[CALL].mean + later == pytest.approx(analysis.values[CALL].mean)


def test_deals_come_in_stages_that_never_pass_the_most():
    ends = {most: [each.stop for each in stages(most)] for most in (200, 1000, 20_000, 30_000)}
    assert ends == {
        200: [200],
        1000: [1000],
        20_000: [1000, 3000, 10_000],
        30_000: [1000, 3000, 10_000, 30_000],
    }


def test_clear_advice_stops_at_the_first_stage_and_close_advice_goes_on():
    clear = analysed(2, "call check / check bet", holes="3c2d", board="Ah Kh Qs").playout_values
    assert {len(played.chips) for played in clear.playouts.values()} == {1000}
    analyses = map(spots.analysis_at, spots.SPOTS)
    assert any(len(p.chips) > 3000 for a in analyses for p in a.playout_values.playouts.values())


def test_advice_that_comes_from_the_chart_needs_no_last_stage():
    def most_played(guide):
        close = (
            analysed(10, holes=f"- - {hole}", guide=guide) for hole in ("AcJd", "8c8d", "KcTc")
        )
        return max(len(p.chips) for each in close for p in each.playout_values.playouts.values())

    assert (most_played(Guide.CHART), most_played(Guide.VALUES)) == (2000, 10_000)


def test_more_deals_are_played_where_the_values_lean_away_from_the_chart():
    actions = "raise call call call fold fold fold"
    analysis = worded(10, actions, "4c4d").analysis
    assert (analysis.advice, analysis.playout_values.advice) == (FOLD, CALL)
    assert len(analysis.playout_values.playouts[CALL].chips) == 3000


@pytest.mark.long
def test_after_stopping_early_the_bands_still_hold_a_long_runs_answer():
    held = []
    for spot in spots.SPOTS[::3]:
        held += bands_held(spots.analysis_at(spot), runs=30, most=10_000, long=200_000)
    assert len(held) > 800
    assert 0.93 <= np.mean(held) < 0.99


def test_the_advice_is_right_in_spots_with_known_answers():
    assert len(spots.missed()) <= 2


def test_an_unusual_move_is_advised_only_when_it_earns_clearly_more():
    passed_over = 0
    for analysis in map(spots.analysis_at, spots.SPOTS):
        chances, values = analysis.playout_values.chances, analysis.values
        scores = {m: values[m].mean + 0.1 * 8 * np.log(chances[m] + 0.01) for m in values}
        assert analysis.advice is max(scores, key=scores.get)
        passed_over += analysis.advice is not analysis.highest
    assert passed_over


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


def test_the_learned_brain_stands_in_for_an_older_one_in_the_later_betting_alone():
    line = {"stacks": 2, "actions": "raise call / check bet", "holes": "Kc5d", "bots": "rock"}
    old, new = analysed(**line, brain=SLIDERS_1), analysed(**line)
    assert old.equity.value != pytest.approx(new.equity.value, abs=0.005)
    same_ranges = Analysis(new.view, new.reads._replace(ranges=old.reads.ranges))
    assert old.values == same_ranges.values
    assert "stand in" in panel(Wording(old, ("Ann", "Bo"), DOLLARS))["rests_on"]
    assert not panel(Wording(new, ("Ann", "Bo"), DOLLARS))["rests_on"]


def _said(hand, step):
    play = HandWithReads.rebuild(hand, (HUMAN,) * len(hand.holes))[step]
    analysis = Analysis(play.hand.view(play.hand.betting.to_act), play.reads, deals=200)
    shown = panel(Wording(analysis, tuple("ABCDEFGHIJ"), DOLLARS))
    return analysis.values, [shown[key] for key in ("action", "reason", "how_close", "plan")]


@given(finished_hands(stack=st.integers(1, 150) | st.just(500), most_seats=6), st.data())
@examples(40)
def test_hidden_cards_change_no_value_and_no_word(hand, data):
    if not hand.betting.log:
        return
    step = data.draw(st.integers(0, len(hand.betting.log) - 1))
    seat, board = (
        hand.betting.log[step].seat,
        hand.runout[: hand.betting.log[step].street.board_size],
    )
    spare = [card for card in DECK if card not in hand.holes[seat] + board]
    data.draw(st.randoms(use_true_random=True)).shuffle(spare)
    holes = [own if n == seat else (spare.pop(), spare.pop()) for n, own in enumerate(hand.holes)]
    other = hand._replace(holes=tuple(holes), runout=board + tuple(spare[: 5 - len(board)]))
    assert _said(other, step) == _said(hand, step)


@given(finished_hands(most_seats=6))
@examples(40)
def test_with_short_stacks_no_value_is_beyond_what_could_be_won_or_lost(hand):
    for play in HandWithReads.rebuild(hand, (HUMAN,) * len(hand.holes))[:-1]:
        betting = play.hand.betting
        analysis = Analysis(play.hand.view(betting.to_act), play.reads, deals=200)
        own = betting.stacks[betting.to_act]
        most = betting.pot + sum(betting.stacks) - own
        for mean, band in analysis.values.values():
            assert -own - band <= round(mean, 9) <= most + band


@pytest.mark.parametrize(("hole", "advice"), [("AhKh", RAISE), ("9h8h", CALL), ("3c2d", FOLD)])
def test_after_a_thousand_raises_only_the_nuts_raises_again(hole, advice):
    line = "call check" + " check" * 4 + " raise" * 1000
    play = tracked([10**6] * 2, line, holes=hole, board="Qh Jh Th 5s 4d")
    assert Analysis(play.hand.view(0), play.reads).advice is advice
