from itertools import combinations
from math import log2
from random import Random

import numpy as np
import pytest

from bots import brains
from bots.profile import AVERAGE, PRESETS
from bots.style import Style
from bots.tendencies import count_tendencies, profile_of
from coach.audit.predictions import predict
from coach.audit.scores import audit_reads, river_equity
from core.means import Calibration, Mean
from holdem.cards import DECK, parse_cards, rank_of
from holdem.evaluator import evaluate
from holdem.holdings import only
from holdem.rules import CALL, FOLD, RAISE
from holdem.statistics import PlayCounts, count_play
from tests.coach.audit.hands import (
    ACE,
    ACES,
    BACKWARDS,
    DISLIKES,
    LIKES,
    TO_THE_RIVER,
    at_showdown,
    by_aces,
    recorded,
    sample_of,
    simulated,
    winners_only,
)
from tests.hands import played


def chances(cards):
    return LIKES if ACE in map(rank_of, cards) else DISLIKES


def holdings_without(cards):
    return list(combinations([card for card in DECK if card not in cards], 2))


def predicted(hand, **more):
    people = (Style(AVERAGE, ACES, is_human=True),) * len(hand.holes)
    return predict(recorded(hand, **more), people)


def test_the_next_action_is_predicted_from_the_range_so_far_less_the_board():
    hand = played(2, "raise call / bet raise fold", board="Ac Ad 9h Js 3s")
    possible = holdings_without(hand.runout[:3])
    raised = np.array([chances(cards)[RAISE] for cards in possible])
    expected = raised @ np.array([chances(cards) for cards in possible]) / raised.sum()
    assert predicted(hand).actions[3] == (pytest.approx(expected), RAISE)


def test_bits_lost_and_the_share_right_are_means_over_actions():
    first = np.mean([chances(cards) for cards in holdings_without(())], axis=0)
    assert first.argmax() == CALL
    report = audit_reads(
        sample_of([recorded(played(4, "call raise fold fold fold"), departed=(1, 2))]), ACES
    )
    bits, right = report["next_action"]["bits"], report["next_action"]["right"]
    assert bits["value"] == pytest.approx(-np.log2(first).mean())
    assert (right["value"], right["count"]) == (1 / 3, 3)


def test_no_prediction_depends_on_a_hole_card():
    line = "raise call / bet call / bet fold"
    one, other = (predicted(played(2, line, holes=holes)) for holes in ("AhAd 5c6c", "4c5d KhKd"))
    assert (one.actions, one.bets) == (other.actions, other.bets)


@pytest.mark.parametrize(("answers", "all_fold"), [("fold fold", True), ("raise fold fold", False)])
def test_the_chance_that_all_fold_is_the_same_whatever_they_then_did(answers, all_fold):
    hand = played(3, f"raise call call / bet {answers}")
    rows = np.array([chances(cards) for cards in holdings_without(hand.runout[:3])])
    caller, raiser = (rows[:, move] @ rows[:, FOLD] / rows[:, move].sum() for move in (CALL, RAISE))
    assert predicted(hand).bets[0] == (pytest.approx(caller * raiser), all_fold)


def test_a_bet_is_not_scored_if_an_opponent_leaves_or_is_all_in():
    hand = played(3, "raise call call / bet fold fold")
    assert predicted(hand).bets
    assert not predicted(hand, departed=(2,)).bets
    assert not predicted(played([500, 500, 20], "raise call call / bet fold")).bets


def test_a_fold_when_checking_is_free_is_not_scored():
    hand = played(2, "call check").apply(FOLD, free_fold=True)
    assert [move for _, move in predicted(hand).actions] == [CALL, CALL]


def test_shown_cards_are_scored_against_an_even_weight_on_what_the_board_leaves():
    hand = played(2, f"{TO_THE_RIVER} bet call", holes="AhKd 5c6c")

    def line(cards):  # the big blind checked three times and then bet
        return (1 - chances(cards)[RAISE]) ** 3 * chances(cards)[RAISE]

    even = np.mean([line(cards) for cards in holdings_without(hand.runout)])
    gained = predicted(hand).bits_gained(0, hand.holes[0], hand.runout)
    assert gained == pytest.approx(log2(line(hand.holes[0]) / even))


def test_the_range_of_a_player_who_folded_counts_the_fold():
    hand = played(2, "raise call / bet fold", holes="5c6c AhKd")

    def line(cards):
        return chances(cards)[RAISE] * chances(cards)[FOLD]

    even = np.mean([line(cards) for cards in holdings_without(hand.board)])
    gained = predicted(hand).bits_gained(1, hand.holes[1], hand.board)
    assert gained == pytest.approx(log2(line(hand.holes[1]) / even))


@pytest.mark.parametrize(
    ("holes", "won", "earned"), [("AhAd 4c5d", 0, -1), ("4h5h 4c6d", 1, 2), ("4h5h 4c5d", 0.5, 0.5)]
)
def test_a_river_call_is_scored_by_its_equity_and_what_it_earned_over_folding(holes, won, earned):
    hand = played(2, f"{TO_THE_RIVER} bet call", holes=holes)
    mine, weights, shares = evaluate(hand.holes[1] + hand.runout), [], []
    for cards in holdings_without(hand.holes[1] + hand.runout):
        weights.append((1 - chances(cards)[RAISE]) ** 3 * chances(cards)[RAISE])
        theirs = evaluate(cards + hand.runout)
        shares.append((mine > theirs) + (mine == theirs) / 2)
    equity = np.average(shares, weights=weights)
    calls = audit_reads(sample_of([recorded(hand)]), ACES)["river_calls"]
    (fifth,) = calls["fifths"]
    assert (fifth["predicted"], fifth["actual"]) == pytest.approx((equity, won))
    assert calls["brier"]["value"] == pytest.approx((equity - won) ** 2)
    assert (calls["would_fold"]["value"], calls["earned"]["value"]) == (1, earned)


def test_a_call_with_the_odds_is_not_one_that_it_would_fold():
    hand = played(2, f"{TO_THE_RIVER} bet call", holes="AhAd JcJd")
    calls = audit_reads(sample_of([recorded(hand)]), ACES)["river_calls"]
    assert (calls["would_fold"]["value"], calls["earned"]["count"]) == (0, 0)


@pytest.mark.parametrize(
    ("river", "calls"), [("bet call call", 1), ("bet call fold", 0), ("check check check", 0)]
)
def test_only_the_call_that_closes_the_betting_counts(river, calls):
    hand = played(3, "call call check" + " / check check check" * 2 + f" / {river}")
    assert audit_reads(sample_of([recorded(hand)]), ACES)["river_calls"]["brier"]["count"] == calls


def test_equity_against_two_ranges_needs_to_beat_both():
    line = "call call check" + " / check check check" * 2 + " / bet call call"
    hand = played(3, line, holes="AhAd 4c5d JcTd")
    made = predicted(hand)
    aces, fours, kings, nothing = (only(parse_cards(n)) for n in ("AhAd", "4h4s", "KcKd", "4c5d"))
    first, second = aces + 3 * fours, kings + nothing
    reads = made.reads._replace(ranges=(first, second, made.reads.ranges[2]))
    view = hand._replace(betting=made.before_last).view(2)
    assert river_equity(view, reads) == pytest.approx(3 / 4 * 1 / 2, abs=0.03)


def test_a_band_is_no_narrower_for_saying_the_same_thing_often_in_one_hand():
    dice, once, often = Random(1), Mean(), Mean()
    values = [dice.random() for _ in range(100)]
    for value in values:
        once.add_hand(value)
        often.add_hand(9 * value, 9)
    assert once.standard_error == pytest.approx(np.std(values, ddof=1) / 10)
    assert (often.value, often.standard_error) == pytest.approx((once.value, once.standard_error))


@pytest.mark.parametrize(
    ("chance", "hands", "times", "ok"),
    [
        (0.5, 20, 0, None),
        (0.05, 40, 0, True),  # never seeing it is no surprise
        (0.5, 100, 60, True),  # ten points, but two standard errors
        (0.5, 20_000, 10_500, True),  # seven standard errors, but under three points
        (0.5, 10_000, 5_400, False),
    ],
)
def test_a_row_is_ok_within_three_points_or_what_chance_explains(chance, hands, times, ok):
    table = Calibration(10)
    for hand in range(hands):
        table.add_hand([(chance, hand < times)])
    assert [row["ok"] for row in table.rows()] == [ok]


def test_a_player_is_read_from_all_their_other_hands_in_every_file():
    records = simulated(brains.SLIDERS_1, 30, [PRESETS[n] for n in ("maniac", "rock", "station")])
    counts = np.array([count_tendencies(record) for record in records])
    hands = list(sample_of(records[:12], records[12:]))
    for number, hand in enumerate(hands):
        others = np.delete(counts, number, axis=0).sum(axis=0)
        assert hand.profiles == tuple(map(profile_of, others))
    assert len({hand.profiles for hand in hands}) > 10


@pytest.mark.long
def test_the_brain_that_played_the_hands_passes_and_a_wrong_one_fails(by_the_aces):
    sample = sample_of(map(at_showdown, by_the_aces))
    right, wrong = audit_reads(sample, ACES), audit_reads(sample, BACKWARDS)
    assert (right["ok"], right["faults"], wrong["ok"]) == (True, [], False)
    assert wrong["shown_cards"]["value"] < 0 < right["shown_cards"]["value"]
    assert wrong["next_action"]["bits"]["value"] > right["next_action"]["bits"]["value"]
    assert any("no read" in fault for fault in wrong["faults"])
    assert any("all fold" in fault for fault in wrong["faults"])


def test_river_calls_fail_a_brain_that_takes_bluffers_for_honest():
    honest = by_aces(LIKES, (0.4, 0.599, 0.001))
    bettors = ("AhAd", "4h5h") * 100
    hands = [played(2, f"{TO_THE_RIVER} bet call", holes=f"{cards} KcQd") for cards in bettors]
    faults = audit_reads(sample_of(map(recorded, hands)), honest)["faults"]
    assert "its equity on river calls is off" in faults
    assert "the calls that it would fold made money" in faults


def test_a_file_of_everyones_cards_scores_all_who_saw_the_flop(by_the_aces):
    records, counts = by_the_aces[:100], PlayCounts()
    for each in (each for record in records for each in count_play(record.hand.betting)):
        counts.add(each)
    showdowns, flops = counts["showdown"]
    assert flops > showdowns
    for hands, cards, scored in (
        (records, "everyone", flops),
        (map(at_showdown, records), "showdown", showdowns),
    ):
        report = audit_reads(sample_of(hands), ACES)
        assert (report["files"][0]["cards"], report["shown_cards"]["count"]) == (cards, scored)


def test_a_file_where_losers_muck_is_left_out_of_the_measures_that_need_cards(by_the_aces):
    shown, mucked = [*map(at_showdown, by_the_aces[:60])], [*map(winners_only, by_the_aces[60:120])]
    fair, unfair, both = (
        audit_reads(sample_of(*f), ACES) for f in ([shown], [mucked], [shown, mucked])
    )
    assert (unfair["shown_cards"], unfair["river_calls"]) == (None, None)
    assert unfair["folds"]
    assert (both["shown_cards"], both["river_calls"]) == (fair["shown_cards"], fair["river_calls"])
    assert both["next_action"]["bits"]["count"] > fair["next_action"]["bits"]["count"]


def test_a_person_may_fold_when_the_board_is_the_nuts():
    hand = played(2, f"{TO_THE_RIVER} bet fold", board="As Ks Qs Js Ts")
    styles = (Style(AVERAGE, brains.SLIDERS_2, is_human=True),) * 2
    (folds, _, _), move = predict(recorded(hand), styles).actions[-1]
    assert move is FOLD
    assert 0 < folds < 0.001
