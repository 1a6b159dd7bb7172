import pytest

from bots.brains.house_1 import scores
from holdem.cards import parse_cards
from holdem.holdings import holding_of
from holdem.rules import FOLD, RAISE
from tests.hands import tracked

BEFORE_THE_FLOP = {
    **{
        "AcAd": 95,
        "KcKd": 95,
        "QcQd": 90,
        "JcJd": 85,
        "TcTd": 78,
        "9c9d": 65,
        "7c7d": 65,
        "6c6d": 50,
    },
    **{
        "AcKd": 82,
        "AcQd": 75,
        "AcJd": 70,
        "AcTd": 62,
        "Ac2d": 45,
        "KcQd": 68,
        "KcJd": 60,
        "QcJd": 55,
    },
    **{"JcTd": 50, "Tc9d": 42, "7c5d": 32, "Kc4d": 18, "3c2d": 18, "AcKc": 89, "7c2c": 25},
}


def score(hole, board=""):
    return scores(parse_cards(board))[holding_of(parse_cards(hole))]


def chance(move, hole, actions, seats=3, **deal):
    return tracked(seats, actions, bots="house", **deal).policy()[
        move, holding_of(parse_cards(hole))
    ]


def test_starting_hands_score_as_documented():
    assert {hole: score(hole) for hole in BEFORE_THE_FLOP} == BEFORE_THE_FLOP


def test_made_hands_score_as_documented():
    hands = ("AcQd", "9c2d", "9c8c", "9c9d", "QcJd", "Ah2h")
    assert [score(hole, "Kh 9h 8h 3s") for hole in hands[:4]] == [12, 45, 70, 80]
    assert [score(hole, "Th 9h 8h") for hole in (*hands[4:], "QhJh")] == [88, 92, 100]
    assert score("KcKd", "Kh 9h 9s") == 96
    assert (
        min(score("Kc2d", "Kh 9h 8s"), score("AcAd", "Kh 9h 8s")) > 45 > score("Ac2d", "Kh 9h 9s")
    )
    assert score("Ac2d", "Kh Kd 9h 9s") < 70
    assert score("Ac2d", "9d 9h 9s") < 80


def test_it_bets_good_hands_half_the_time_and_nothing_only_when_it_pretends():
    bets = [
        chance(RAISE, hole, "call call check", board="Kh 9h 8s")
        for hole in ("9c9d", "9c2d", "4c2d")
    ]
    assert bets == pytest.approx([0.5, 0.88 * 0.12 + 0.12 * 0.5, 0.12 * 0.5])


def test_trash_calls_one_big_blind_two_times_in_five_and_folds_to_more():
    assert chance(FOLD, "7c2d", "") == pytest.approx(0.88 * 0.6)
    assert chance(FOLD, "7c2d", "raise", seats=4) == pytest.approx(0.88)


def test_a_fair_hand_calls_up_to_four_big_blinds_and_a_strong_one_anything():
    turn = "call call call check / check check check check / bet raise"
    assert chance(FOLD, "Kc2d", turn, seats=4, board="Kh 9h 8s 3c") == 0
    assert chance(FOLD, "Kc2d", turn + " raise", seats=4, board="Kh 9h 8s 3c") == pytest.approx(
        0.88
    )
    assert chance(FOLD, "9c9d", turn + " raise", seats=4, board="Kh 9h 8s 3c") == 0


def test_a_score_on_a_boundary_is_jittered_to_either_side():
    assert chance(RAISE, "9c9d", "call call check / bet", board="Kh 9h 8s") == pytest.approx(
        0.88 * 0.25 + 0.12 * 0.4
    )


def test_it_ignores_position_and_opponents():
    early, late = (tracked(10, "fold " * folds, bots="house").policy() for folds in (0, 7))
    assert (early == late).all()
    assert (early == tracked(10, bots="house maniac").policy()).all()
