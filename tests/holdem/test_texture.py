import random

import numpy as np
import pytest

from holdem.cards import DECK, parse_cards, rank_of, suit_of
from holdem.hand_names import make_up, name_hand
from holdem.holdings import holding_of
from holdem.notation import parse_range
from holdem.texture import texture_of


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("AhKh", "", "ace-king suited"),
        ("6c6d", "", "pocket sixes"),
        ("2h3d", "Ah Kh Qh 9h", "a flush with your two"),
        ("3h4d", "3s 4c Kh Kd 9s", "a low pair beside the board's (kings and fours)"),
        ("AhKh", "Kd 7h 2h", "top pair, flush draw"),
        ("QcQd", "Jd 7h 2h", "overpair"),
        ("9c9d", "Jd 7h 2h", "pocket nines"),
        ("8c7c", "Jd 7h 2h", "second pair"),
        ("Ac2c", "Jd 7h 2h", "bottom pair"),
        ("7c7d", "Jd 7h 2h", "a set of sevens"),
        ("Ac7d", "7s 7h 2h", "trip sevens"),
        ("AcKd", "Jd 7h 2h", "ace high, two overcards"),
        ("9c8c", "Td 7h 2h", "nine high, two-way straight draw"),
        ("Ac5d", "4d 3h Kh", "ace high, gutshot straight draw"),
        ("AcKd", "7s 7h 2h", "the board's pair of sevens"),
        ("2c2d", "9c 9d 4h 4s Ad", "the board's two pair, nines and fours"),
        ("2c2d", "Kh 9h 5h 3h", "pocket twos"),
        ("AhKh", "Qh 7h 2c 3d 9s", "ace high"),
    ],
)
def test_a_hand_is_named_as_a_player_would(hole, board, name):
    assert name_hand(parse_cards(hole), parse_cards(board)) == name


def best_straight(cards):
    ranks = {rank_of(card) for card in cards} | {-1 for card in cards if rank_of(card) == 12}
    return max((top for top in range(3, 13) if ranks >= set(range(top - 4, top + 1))), default=0)


def has_flush(cards, suits=range(4)):
    return any(sum(suit_of(card) == suit for card in cards) >= 5 for suit in suits)


def test_outs_are_the_cards_that_make_a_straight_or_flush_with_a_hole_card():
    dice, draws = random.Random(1), 0
    for _ in range(1500):
        cards = tuple(dice.sample(DECK, dice.choice([5, 6])))
        hole, board = cards[:2], cards[2:]
        if best_straight(cards) or has_flush(cards) or len({*map(rank_of, cards)}) < len(cards) - 1:
            continue
        outs = sum(
            has_flush((*cards, card), map(suit_of, hole))
            or best_straight((*cards, card)) > best_straight((*board, card))
            for card in set(DECK) - set(cards)
        )
        assert texture_of(board).outs[holding_of(hole)] == outs
        draws += outs > 0
    assert draws > 200


def test_standing_counts_the_holdings_that_are_better_and_worse():
    texture = texture_of(parse_cards("Kd 7h 2c"))
    values, holding = texture.values[texture.values > 0], holding_of(parse_cards("AhKh"))
    assert texture.behind[holding] == np.mean(values > texture.values[holding])
    assert texture.ahead[holding] == np.mean(values < texture.values[holding])


def test_a_range_is_made_of_strong_hands_pairs_draws_and_nothing():
    shares = make_up(parse_range("AcKc, 8s8c, Qh9h:0.5, Qs9s:0.5, Kd2d"), parse_cards("Kd 7h 2h"))
    assert shares == pytest.approx(
        {"strong": 1 / 3, "pairs": 1 / 3, "draws": 1 / 6, "nothing": 1 / 6}
    )
