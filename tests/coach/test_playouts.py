"""Whole-hand values, against the rules engine and the brains as they play at the table."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.brains import SLIDERS_1
from bots.reads import HandWithReads
from bots.style import HUMAN, parse_style
from coach.analysis import Analysis
from coach.grades import judge
from coach.playout import values
from coach.playout.sound_play import stood_in_for
from coach.playout.values import stages
from coach.what_if import comeback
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
from tests.hands import NAMES, analysed, contrary_brain, finished_hands, forget_spots, tracked

_NEGLIGIBLE = 1e-6  # the chance of a line, since a war between two players has no last raise


_RARE_LINES = 0.06  # chips, of a big bet of 20: the coach leaves those to the sound player


def exact_value(play, analysis, move):
    """Over every deal and every line. The sound player goes on for the hero, unless this is the
    river, where the hero makes the move with the highest value and pull.
    """
    hero, styles = analysis.view.seat, list(play.reads.styles)
    styles[hero] = parse_style("sound")
    policy_at = cache(play.reads._replace(styles=tuple(styles)).policy)
    big_bet, plans = play.hand.betting.setup.big_bet, len(analysis.view.board) == 5

    def follow(betting, deals):
        """The chips won, summed over these deals and their weights."""
        if hero not in betting.live:
            spent = play.hand.betting.stacks[hero] - betting.stacks[hero]
            return -spent * sum(weight for _, weight in deals)
        if betting.is_over:
            return sum(
                weight * gain(deal, deal._replace(betting=betting)) for deal, weight in deals
            )
        seat, worth, pull = betting.to_act, {}, {}
        for each in betting.legal_moves:
            parts = []
            for deal, weight in deals:
                board = deal.runout[: betting.street.board_size]
                chance = policy_at(betting, board)[each, holding_of(deal.holes[seat])]
                if seat == hero and plans:
                    is_barred = each is RAISE and chance < 0.05
                    pull[each] = -np.inf if is_barred else 0.15 * big_bet * np.log(chance + 0.01)
                    chance = not is_barred
                parts += [(deal, weight * chance)] * bool(weight * chance > _NEGLIGIBLE)
            worth[each] = follow(betting.apply(each), parts) if parts else 0
        if not pull:
            return sum(worth.values())
        total = sum(weight for _, weight in deals)
        return worth[max(pull, key=lambda each: worth[each] / total + pull[each])]

    deals = [(deal, weight) for deal, _, weight in true_deals(play, analysis)]
    return follow(play.hand.betting.apply(move), deals)


def assert_values_are_exact(play, analysis):
    found = long_run(analysis, 300_000)
    for move in (CALL, RAISE):
        band, exact = found.value(move).band, exact_value(play, analysis, move)
        assert band < 0.01 * play.hand.betting.setup.big_bet
        assert found.raw[move] == pytest.approx(exact, abs=1.7 * band + _RARE_LINES)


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


def test_on_the_river_a_value_is_that_of_the_plan_and_not_of_the_sound_player():
    """It would pay off a bet with this hand, which the read says is never a bluff."""
    options = {"holes": "Jh8h", "board": "Jd 9h 7d 2h 3c", "bots": "lag"}
    _, analysis = narrowed(2, "call check" + " check" * 4, ["9s9d,7s7c"], **options)
    assert analysis.sequels[CALL].comes_back > 0.5
    assert comeback(analysis, CALL).reply.sound[FOLD] < 0.01
    assert analysis.move_values.raw[CALL] == 0


def test_no_move_is_shown_as_losing_more_than_it_costs_but_audits_get_the_true_loss():
    options = {"holes": "Jh8c", "board": "Jd 9h 2d", "bots": "lag"}
    _, analysis = narrowed(2, "raise call / check bet", ["JsJc,9s9d"], **options)
    assert [analysis.values[move].mean for move in (CALL, RAISE)] == [-10, -20]
    assert analysis.move_values.raw[CALL] < -20
    assert (
        "you can always give up"
        in panel(Wording(analysis, NAMES, DOLLARS))["values"][1]["later"][1]
    )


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
    assert move not in analysis.sequels
    assert analysis.values[move] == pytest.approx(analysis.textbook_values[move])


def test_a_small_pair_is_worth_more_than_its_textbook_sum():
    analysis = analysed(6, "call call call call check", holes="- 3c3d")
    assert analysis.values[CALL].mean - analysis.textbook_values[CALL].mean > 5


def test_deals_come_in_stages_that_never_pass_the_most():
    ends = {most: [each.stop for each in stages(most)] for most in (200, 2000, 20_000)}
    assert ends == {200: [200], 2000: [1000], 20_000: [1000, 2000, 5000, 10_000]}


def test_clear_advice_stops_at_the_first_stage_and_close_advice_goes_on():
    clear = analysed(2, "call check / check bet", holes="3c2d", board="Ah Kh Qs")
    assert {sequel.playouts for sequel in clear.sequels.values()} == {1000}
    analyses = map(spots.analysis_at, spots.SPOTS)
    assert any(each.playouts > 2000 for a in analyses for each in a.sequels.values())


@pytest.mark.parametrize(("seats", "played_out"), [(10, []), (6, [300])])
def test_a_plain_fold_takes_few_play_outs_or_none(seats, played_out, monkeypatch):
    sizes, play_out = [], values.play_out
    monkeypatch.setattr(values, "play_out", lambda *a: sizes.append(len(a[-1])) or play_out(*a))
    analysis = analysed(seats, holes="- - 7c2d", deals=19_999)  # which no other test has kept
    shown = panel(Wording(analysis, NAMES, DOLLARS), is_brief=True)
    assert (shown["action"], shown["has_values"], sizes) == ("Fold", False, played_out)
    assert all(value["formula"][1] for value in shown["values"])
    assert judge(analysis, CALL).is_costly  # for which it plays on


@pytest.mark.long
def test_after_stopping_early_the_bands_still_hold_a_long_runs_answer():
    held = []
    for spot in spots.SPOTS[::3]:
        held += bands_held(spots.analysis_at(spot), runs=30, most=10_000, long=200_000)
    assert len(held) > 800
    assert 0.93 <= np.mean(held) < 0.99


def test_the_learned_brain_stands_in_for_an_older_one_in_the_later_betting_alone():
    line = {"stacks": 2, "actions": "raise call / check bet", "holes": "Kc5d", "bots": "rock"}
    old, new = analysed(**line, brain=SLIDERS_1), analysed(**line)
    assert old.equity.value != pytest.approx(new.equity.value, abs=0.005)
    same_ranges = Analysis(new.view, new.reads._replace(ranges=old.reads.ranges))
    for move, (mean, band) in old.values.items():
        assert mean == pytest.approx(same_ranges.values[move].mean, abs=2 * band)
    assert "stand in" in panel(Wording(old, ("Ann", "Bo"), DOLLARS))["rests_on"]
    assert not panel(Wording(new, ("Ann", "Bo"), DOLLARS))["rests_on"]


_WORDS = ("action", "reason", "how_close", "sound", "adjustment", "plan")


def _said(hand, step):
    forget_spots()
    play = HandWithReads.rebuild(hand, (HUMAN,) * len(hand.holes))[step]
    analysis = Analysis(play.hand.view(play.hand.betting.to_act), play.reads, deals=200)
    shown = panel(Wording(analysis, tuple("ABCDEFGHIJ"), DOLLARS))
    return analysis.values, [shown[key] for key in _WORDS]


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
