"""The textbook values, against sums done on paper and against the rules engine itself."""

from itertools import product

import numpy as np
import pytest

from bots.brains import SLIDERS_1
from coach.values.odds import realisation
from coach.words import formulas
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Rake
from tests.coach.small_spots import SMALL_SPOTS, gain, narrowed, small_spot, true_deals
from tests.hands import CARD_ROOM, analysed, played, worded


def folds_to_a_raise(play, answer):
    folds, asked = {}, play.apply(RAISE)
    for seat in asked.hand.betting.waiting:
        folds[seat] = play.reads.policy(asked.hand.betting, play.hand.board)[FOLD]
        asked = asked.apply(answer)
    return folds


def textbook_raise(play, analysis):
    folds, in_turn, value = folds_to_a_raise(play, CALL), folds_to_a_raise(play, FOLD), 0
    for deal, holdings, weight in true_deals(play, analysis):
        chances, gains = [], []
        for answers in product((FOLD, CALL), repeat=len(folds)):
            hand, chance = deal.apply(RAISE), 1
            for (seat, by_holding), answer in zip(folds.items(), answers, strict=True):
                chance *= (
                    by_holding[holdings[seat]] if answer is FOLD else 1 - by_holding[holdings[seat]]
                )
                hand = hand.apply(answer, seat)
            chances.append(chance)
            gains.append(gain(deal, hand))
        if len(folds) == len(holdings):  # nobody is all-in, so everyone can fold
            all_fold = np.prod([in_turn[seat][holdings[seat]] for seat in in_turn])
            chances = [all_fold, *np.array(chances[1:]) * (1 - all_fold) / sum(chances[1:])]
        value += weight * np.dot(chances, gains)
    return value


@pytest.mark.parametrize("rake", [NO_RAKE, Rake(1_000, 9, 2), Rake(6_000, 70, 1)])
@pytest.mark.parametrize("name", SMALL_SPOTS)
def test_values_are_what_the_engine_pays_over_every_deal_and_every_line(name, rake):
    play, analysis = small_spot(name, rake)
    assert not analysis.deals.sampled
    assert analysis.textbook_values[RAISE].mean == pytest.approx(textbook_raise(play, analysis))


@pytest.mark.parametrize("rake", [NO_RAKE, Rake(1_000, 9, 2)])
@pytest.mark.parametrize("stacks", [3, [500, 17, 43]])
def test_so_are_values_with_a_card_to_come_and_with_ties(stacks, rake):
    ranges = ("KsJs,KdJc:0.5,6s5s", "KcJd,9s9d")
    play, analysis = narrowed(
        stacks,
        "call call check check check check",
        ranges,
        holes="KhJh",
        board="Qh 9h 7d 2c",
        bots="lag",
        rake=rake,
    )
    assert analysis.textbook_values[RAISE].mean == pytest.approx(textbook_raise(play, analysis))


def test_pot_odds_and_a_call_that_closes_the_betting():
    analysis = analysed(2, "raise call / check check / check bet", small_bet=4, holes="8h8d")
    assert (analysis.odds.pot, analysis.odds.to_call, analysis.odds.equity_needed) == (24, 8, 0.25)
    assert analysis.values[FOLD] == (0, 0)
    assert analysis.textbook_values[CALL] == pytest.approx((analysis.equity.value * 32 - 8, 0))


def test_the_rake_on_the_called_pot_raises_the_price_and_the_panel_shows_the_sum():
    line = "raise call / check check / check bet"
    wording = worded(2, line, "8h8d", small_bet=4, rake=CARD_ROOM)
    analysis = wording.analysis
    assert formulas.pot_odds(wording) == ("$8 ÷ ($24 + $8 − $4)", "28.6%", "2.5 to 1")
    assert analysis.textbook_values[CALL].mean == pytest.approx(analysis.equity.value * 28 - 8)
    assert "× ($24 + $8 − $4) − $8" in formulas.formula(wording, CALL)[0]
    said = "the rake: 10% up to $4, plus $1. It is $2 so far, and $4 once you call."
    assert formulas.about_the_rake(wording).endswith(said)


def test_only_chips_that_the_player_can_win_count_as_pot():
    odds = analysed([500, 500, 13], "call call check / bet call").odds
    assert (odds.pot, odds.to_call) == (36, 3)


def test_chips_that_nobody_could_match_are_not_part_of_the_price():
    odds = analysed([7, 4, 500]).odds
    assert (odds.pot, odds.to_call) == (9, 7)


def test_equity_against_random_hands_stands_beside_equity_against_the_range():
    analysis = analysed(
        2,
        "call check" + " check" * 4 + " check bet",
        holes="8h8d",
        board="Ac Kd 2s 9h 4c",
        brain=SLIDERS_1,
    )
    assert analysis.equity_vs_random.value == pytest.approx(580.5 / 990)
    assert analysis.equity.value < 0.5


def test_before_the_flop_only_part_of_the_equity_counts():
    kept = [realisation(played(3, actions).betting, CALL) for actions in ("call", "call call", "")]
    assert kept == pytest.approx([0.66, 0.79, 0.92])
    assert realisation(played(3, "fold call").betting, CALL) == pytest.approx(0.92)
    analysis = analysed(3, "raise")
    textbook = analysis.textbook_values[CALL].mean
    assert textbook == pytest.approx(0.66 * analysis.equity.value * 50 - 15)


def test_all_of_it_counts_when_no_more_betting_is_possible():
    assert realisation(played([500, 500, 10]).betting, CALL) == 1
    short_rival = played([500, 20, 500], "fold").betting
    assert (realisation(short_rival, CALL), realisation(short_rival, RAISE)) == (0.66, 1)


def test_a_bets_formula_adds_up_to_its_value():
    for analysis in (analysed(6, "fold fold fold"), analysed(3, "call call check / check")):
        book = analysis.textbook(RAISE)
        folds = book.fold_equity.all_fold.value
        called = book.realised * book.winnings - book.risked
        assert folds > 0.02
        assert folds * analysis.odds.pot + (1 - folds) * called == pytest.approx(
            analysis.textbook_values[RAISE].mean
        )


def test_a_draw_has_its_outs_its_chances_and_its_slack():
    draw = analysed(2, "call check / check bet", holes="Ah5h", board="Kh 9h 2c").draw
    assert (draw.outs, draw.next_card, draw.slack) == (9, 9 / 47, 9 / 47 * 20)
    assert draw.by_the_river == pytest.approx(1 - 38 / 47 * 37 / 46)
    assert (
        analysed([20, 500], "call check / check bet", holes="Ah5h", board="Kh 9h 2c").draw.slack
        == 0
    )
    assert analysed(2, "call check / check bet", holes="Ah5h", board="Kh 9d Qc").draw is None
