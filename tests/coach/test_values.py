"""The coach's values, against sums done on paper and against the rules engine itself."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from bots.brains import SLIDERS_1
from bots.play import Play
from coach.analysis import Analysis
from coach.values import street
from coach.values.odds import realisation
from holdem.cards import DECK
from holdem.holdings import cards_of
from holdem.notation import parse_range
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import analysed, played, tracked

TO_THE_RIVER = "call call check" + " check" * 6


def narrowed(stacks, actions, ranges, **options):
    """A spot small enough to play out in full: each opponent is given a few holdings."""
    play = tracked(stacks, actions, **options)
    hero, texts = play.hand.betting.to_act, iter(ranges)
    weights = [
        old if seat == hero else parse_range(next(texts))
        for seat, old in enumerate(play.reads.ranges)
    ]
    play = play._replace(reads=play.reads._replace(ranges=tuple(weights)))
    return play, Analysis(play.hand.view(hero), play.reads)


def true_deals(play, analysis):
    """Every way the hidden cards could lie, with its probability."""
    hand, deals = play.hand, []
    for holdings in product(*map(np.flatnonzero, analysis.ranges.values())):
        holes = dict(zip(analysis.ranges, map(cards_of, holdings), strict=True))
        cards = sum(holes.values(), analysis.view.hole + hand.board)
        if len(set(cards)) < len(cards):
            continue
        weight = np.prod(
            [analysis.ranges[seat][h] for seat, h in zip(holes, holdings, strict=True)]
        )
        seated = tuple(holes.get(seat, hole) for seat, hole in enumerate(hand.holes))
        for runout in (
            [()] if len(hand.board) == 5 else [(card,) for card in DECK if card not in cards]
        ):
            deal = hand._replace(holes=seated, runout=hand.board + runout)
            deals.append((deal, dict(zip(holes, holdings, strict=True)), weight))
    total = sum(weight for *_, weight in deals)
    return [(deal, holdings, weight / total) for deal, holdings, weight in deals]


def gain(start, hand):
    """What the engine pays the hero once the hand is checked down, with odd chips shared."""
    hero = start.betting.to_act
    while not hand.betting.is_over:
        hand = hand.apply(CALL)
    outcome = hand.outcome()
    won = sum(pot.amount / len(winners) for pot, winners in outcome.awards if hero in winners)
    return hand.betting.stacks[hero] + outcome.returned[hero] + won - start.betting.stacks[hero]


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


def played_out(play, analysis, move):
    hero, accounts = analysis.view.seat, defaultdict(float)

    def follow(state, deal, holdings, chance, reply):
        betting = state.hand.betting
        if betting.is_over or betting.street != deal.betting.street or hero not in betting.live:
            left = betting.stacks[hero] - deal.betting.stacks[hero]
            accounts[reply] += chance * (gain(deal, state.hand) if hero in betting.live else left)
        elif betting.to_act != hero:
            for act, odds in zip(
                (FOLD, CALL, RAISE), state.policy()[:, holdings[betting.to_act]], strict=True
            ):
                if odds:
                    follow(state.apply(act), deal, holdings, chance * odds, reply)
        elif reply:
            follow(state.apply(CALL), deal, holdings, chance, reply)
        else:
            bets = int(np.ceil(betting.to_call / betting.setup.structure.bet(betting.street)))
            for answer in (FOLD, CALL, RAISE):
                act = answer if answer in betting.legal_moves else CALL
                follow(state.apply(act), deal, holdings, chance, (bets, answer))

    for deal, holdings, weight in true_deals(play, analysis):
        follow(Play(deal, play.reads).apply(move), deal, holdings, weight, None)
    faced = {reply[0] for reply in accounts if reply}
    return accounts[None] + sum(
        max(accounts[bets, answer] for answer in (FOLD, CALL, RAISE)) for bets in faced
    )


RANGES = ("KsQs,KdJc:0.5,9s9d,6s5s,Ad9c", "KcJs,AdKd:0.3,7s7c,5c4c,Qd9s")
SMALL_SPOTS = {
    "deep": (3, TO_THE_RIVER),
    "facing a bet with a player behind": (3, TO_THE_RIVER + " bet"),
    "two short stacks": ([500, 17, 43], TO_THE_RIVER),
    "a short hero": ([24, 500, 500], TO_THE_RIVER),
    "an opponent already all-in": ([500, 500, 10], "call call check" + " check" * 4),
    "a raise that only one can match": ([35, 500, 500], TO_THE_RIVER + " bet"),
}


def small_spot(name):
    stacks, actions = SMALL_SPOTS[name]
    hero = played(stacks, actions).betting.to_act
    return narrowed(
        stacks,
        actions,
        RANGES,
        holes="- " * hero + "KhJh",
        board="Jd 9h 7d 2h 3c",
        bots="lag maniac average",
    )


@pytest.mark.parametrize("name", SMALL_SPOTS)
def test_values_are_what_the_engine_pays_over_every_deal_and_every_line(name):
    play, analysis = small_spot(name)
    assert not analysis.deals.sampled
    assert analysis.textbook_values[RAISE].mean == pytest.approx(textbook_raise(play, analysis))
    for move in (CALL, RAISE):
        assert analysis.values[move] == pytest.approx((played_out(play, analysis, move), 0))


@pytest.mark.parametrize("stacks", [3, [500, 17, 43]])
def test_so_are_values_with_a_card_to_come_and_with_ties(stacks):
    ranges = ("KsJs,KdJc:0.5,6s5s", "KcJd,9s9d")
    play, analysis = narrowed(
        stacks,
        "call call check check check check",
        ranges,
        holes="KhJh",
        board="Qh 9h 7d 2c",
        bots="lag",
    )
    assert analysis.textbook_values[RAISE].mean == pytest.approx(textbook_raise(play, analysis))
    assert analysis.values[CALL].mean == pytest.approx(played_out(play, analysis, CALL))


def test_pot_odds_and_a_call_that_closes_the_betting():
    analysis = analysed(2, "raise call / check check / check bet", small_bet=4, holes="8h8d")
    assert (analysis.odds.pot, analysis.odds.to_call, analysis.odds.equity_needed) == (24, 8, 0.25)
    assert analysis.values[FOLD] == (0, 0)
    assert analysis.values[CALL] == pytest.approx((analysis.equity.value * 32 - 8, 0))
    assert analysis.rest_of_street(CALL) == (0, 0)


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
    assert analysis.values[CALL].mean == pytest.approx(0.66 * analysis.equity.value * 50 - 15)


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


@pytest.mark.parametrize("states", [10**6, 30], ids=["every deal played on", "only some played on"])
def test_the_band_on_a_difference_holds_the_truth_95_times_in_100(monkeypatch, states):
    monkeypatch.setattr(street, "_STATES", 10**6)
    spot = {
        "stacks": 3,
        "actions": "raise call call",
        "holes": "Jd9d",
        "board": "Js 8h 3d",
        "bots": "lag",
    }
    truth = analysed(deals=1_000_000, **spot).gap(RAISE, CALL).mean
    monkeypatch.setattr(street, "_STATES", states)
    samples = [analysed(deals=2_000, key=(seed,), **spot) for seed in range(300)]
    assert samples[0].played_out[CALL].deals == (2_000 if states > 30 else 1_000)
    gaps = [sample.gap(RAISE, CALL) for sample in samples]
    assert 0.915 < np.mean([abs(gap.mean - truth) <= gap.band for gap in gaps]) < 0.985
