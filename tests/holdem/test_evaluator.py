from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards

from holdem.cards import cards_text, parse_cards
from holdem.errors import BadCards
from holdem.evaluator import best_five, category_of, describe, evaluate, evaluate_many, why_it_wins


@pytest.mark.long
def test_all_seven_card_hands_give_the_known_counts():
    fives = np.array(list(combinations(range(2, 52), 5)), np.int8)  # in order of their lowest card
    hands, tally = np.empty((len(fives), 7), np.int8), np.zeros(7463, np.int64)
    hands[:, 2:] = fives
    for first, second in combinations(range(47), 2):
        higher = hands[np.searchsorted(fives[:, 0], second + 1) :]
        higher[:, 0], higher[:, 1] = first, second
        tally += np.bincount(evaluate_many(higher), minlength=7463)
    by_category = np.bincount([category_of(value) for value in range(7463)], tally)
    assert tally.sum() == 133_784_560
    assert np.count_nonzero(tally) == 4_824
    assert by_category.tolist() == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]


@pytest.mark.parametrize("size", [5, 6, 7])
def test_random_hands_have_the_same_rank_as_in_phevaluator(size):
    hands = np.random.default_rng(size).random((60_000, 52)).argsort()[:, :size]
    theirs = [7463 - evaluate_cards(*hand) for hand in hands.tolist()]  # it counts from the best
    assert evaluate_many(hands).tolist() == theirs


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("Ah 5s 2c 3d 4h Ks Kd", "a straight, five high", "5s4h3d2cAh"),
        ("9c 9d 4h 4s Ad 2c 2d", "two pair, nines and fours", "9d9c4s4hAd"),
        ("6c 6d 6h Ks Kd Kh 2c", "a full house, kings full of sixes", "KsKhKd6d6c"),
        ("As Ks Qs Js Ts 9s 8s", "a royal flush", "AsKsQsJsTs"),
        ("Qc Kd Ah 2h 3s 8d 4c", "ace high", "AhKdQc8d4c"),
    ],
)
def test_a_hand_is_named_by_the_five_cards_that_play(cards, name, five):
    assert describe(parse_cards(cards)) == name
    assert cards_text(best_five(parse_cards(cards))) == five


def test_a_win_on_a_kicker_says_which():
    board = parse_cards("Kc 9d 5h 3s 2c")
    why = why_it_wins(parse_cards("KdQh") + board, parse_cards("KhJh") + board)
    assert why == "both have a pair of kings, and the kicker decides: queen beats jack"


def test_cards_that_are_not_a_hand_are_refused():
    with pytest.raises(BadCards):
        evaluate((0, 0, 1, 2, 3))
    with pytest.raises(BadCards):
        evaluate_many(np.array([[0, 1, 2, 3, 52]]))
