"""The arithmetic of `sound-1`, and what it sees."""

from dataclasses import replace
from hashlib import sha256
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from bots.brains import SOUND_1
from bots.network import SCALE
from bots.network.scores import CERTAIN, STEPS
from bots.sound import SCORES, WIDTH
from bots.sound import strength as measures
from bots.sound.betting import BETTING_FEATURES, ROWS
from bots.sound.cards import CARD_FEATURES
from bots.sound.scores import BETTING_SUMS, CARD_SUMS, choose, look, prepare, scores
from bots.sound.strength import LEVELS, PAIR_OF, pattern_of, strength_table
from holdem.cards import DECK, parse_cards
from holdem.holdings import HOLDINGS, avoiding, bits_of, holding_of
from holdem.kernels.betting import pack
from holdem.rules import CALL, FOLD, RAISE, Betting, FixedLimit, Rake, Setup
from tests.bots.test_network import board_of
from tests.examples import examples
from tests.processes import ROOT
from tests.sound import policy

CHECKSUM = "a6256c9eb5a45bb6b68711b81d9ea59578627147afc994f0798fa7f52f2df897"
WEIGHTS = SOUND_1.decide.weights


@st.composite
def spots(draw):
    """A decision and its board, at any fixed-limit table that the rules allow."""
    dice, seats = draw(st.randoms(use_true_random=True)), draw(st.integers(2, 10))
    small = dice.choice([2, 10, 10**7])

    def each_seat(usual, most):
        return tuple(dice.choice([usual, usual, dice.randint(1, most)]) for _ in range(seats))

    structure = FixedLimit(
        small, small * dice.randint(1, 4), dice.randint(2, 6), dice.random() < 0.5
    )
    rake = dice.choice([Rake(), Rake(dice.randint(0, 10_000), 9 * small, dice.randint(0, small))])
    setup = Setup.with_blinds(structure, each_seat(60 * small, 9 * small), small // 2, rake)
    blinds = tuple(map(max, setup.blinds, each_seat(0, small)))
    betting = Betting.start(replace(setup, blinds=blinds, antes=each_seat(0, small)))
    states = [Betting.start(Setup.standard(10, (500, 500)))] if betting.is_over else []
    while not betting.is_over:
        states.append(betting)
        betting = betting.apply(dice.choice([*betting.legal_moves, CALL]))
    betting = dice.choice(states)
    return betting, tuple(dice.sample(DECK, (0, 3, 4, 5)[betting.street]))


def sums(betting, board, holding):
    turn, seen = np.zeros(1, BETTING_SUMS)[0], np.zeros(1, CARD_SUMS)[0]
    prepare(turn, pack(betting)[0], WEIGHTS.rows)
    look(seen, board_of(board), holding, WEIGHTS.rows, strength_table())
    return turn, seen


def some_holdings(board):
    return np.flatnonzero(avoiding(board))[::53].tolist()


def test_the_weights_are_whole_numbers_that_never_change():
    assert {part.dtype for part in WEIGHTS} == {np.dtype(np.int16)}
    assert WEIGHTS.rows.shape == (ROWS, WIDTH)
    assert sha256((ROOT / "bots/brains" / SOUND_1.decide.file).read_bytes()).hexdigest() == CHECKSUM


def test_no_rows_can_add_up_to_more_than_16_bits_hold():
    largest = np.sort(np.abs(WEIGHTS.rows), axis=0)[-(BETTING_FEATURES + CARD_FEATURES) :]
    assert largest.sum(axis=0, dtype=int).max() < 2**15


def test_every_pattern_of_ranks_has_a_number_of_its_own():
    boards = [
        [4 * rank + ranks[:place].count(rank) for place, rank in enumerate(ranks)]
        for size in (3, 4, 5)
        for ranks in combinations_with_replacement(range(13), size)
        if len(set(ranks)) > 1 or size < 5
    ]
    numbers = {pattern_of(bits_of(board)) for board in boards}
    assert len(numbers) == len(boards)
    assert max(numbers) < len(strength_table())


def share_lost(hole, board):
    """By another library's evaluator, in which lower is better."""
    own, others = evaluate_cards(*hole, *board), HOLDINGS[avoiding(hole + board)].tolist()
    return np.mean([1 + np.sign(own - evaluate_cards(*each, *board)) for each in others]) / 2


@pytest.mark.parametrize(
    ("hole", "board"),
    [
        *[(hole, "Kc 8d 3h") for hole in ("KdQd", "9s9c", "7c2d", "3c3d")],
        *[(hole, "Jc Jd Th 4s") for hole in ("AcKd", "Td9d", "5c5d", "JhJs")],
        *[(hole, "9c 8d 7h 6s 6c") for hole in ("Tc2d", "AcAd", "9d9h", "3c2d")],
    ],
)
def test_strength_is_what_another_evaluator_counts_where_no_flush_is_possible(hole, board):
    hole, board = parse_cards(hole), parse_cards(board)
    levels = strength_table()[pattern_of(bits_of(board)), PAIR_OF[holding_of(hole)]]
    assert levels[measures.NOW] == int(LEVELS * share_lost(hole, board) ** 0.5)
    if len(board) == 4:
        rivers = [share_lost(hole, (*board, card)) for card in DECK if card not in hole + board]
        assert levels[measures.BY_THE_RIVER] == int(LEVELS * np.mean(rivers) ** 0.5)
        assert levels[measures.BIG_HAND] == min(
            int(LEVELS * np.mean(np.array(rivers) <= 0.1) ** 0.5), LEVELS - 1
        )


def test_a_card_of_the_nut_straight_blocks_more_than_a_blank():
    levels = strength_table()[pattern_of(bits_of(parse_cards("Qc Jd Th 4s 2c")))]
    kings, fives = (levels[PAIR_OF[holding_of(parse_cards(each))]] for each in ("KcKd", "5c5d"))
    assert kings[measures.BLOCKERS] > 2 * fives[measures.BLOCKERS]


@given(spots())
@examples(150)
def test_its_scores_are_those_of_the_same_network_in_floats(spot):
    rows, layer, outputs = (part / SCALE for part in WEIGHTS)
    for holding in some_holdings(spot[1])[::5]:
        turn, seen = sums(*spot, holding)
        chosen = [*turn["rows"], *seen["rows"][: seen["row_count"]]]
        assert len(set(chosen)) == len(chosen)  # No feature has run over into another's rows.
        units = layer[turn["head"]] @ rows[chosen].sum(axis=0).clip(0, 16)
        exact = units[:SCORES] + outputs[turn["head"], :, SCORES:] @ units[SCORES:].clip(0, 16)
        found = np.array(scores(turn, seen, WEIGHTS.layer, WEIGHTS.outputs)) / STEPS
        assert found == pytest.approx(exact, abs=0.05)


@given(spots())
@examples(150)
def test_one_holding_is_played_as_the_whole_policy_says(spot):
    betting, board = spot
    whole = policy(betting, board)
    assert (whole.sum(axis=0) == 1).all()
    assert not whole[[move for move in (FOLD, RAISE) if move not in betting.legal_moves]].any()
    for holding in some_holdings(board):
        folds, _, raises = (CERTAIN * whole[:, holding]).astype(int).tolist()
        edges = {0, raises - 1, raises, CERTAIN - folds - 1, CERTAIN - folds, CERTAIN - 1}
        spot = *sums(betting, board, holding), board_of(board), holding
        for draw in edges - {-1, CERTAIN}:
            expected = RAISE if draw < raises else FOLD if draw >= CERTAIN - folds else CALL
            assert choose(*spot, draw, WEIGHTS.layer, WEIGHTS.outputs) == expected


@given(spots(), st.sampled_from([*permutations(range(4))]), st.permutations(range(3)))
@examples(150)
def test_neither_the_suits_names_nor_the_flops_order_matter(spot, suits, order):
    def renamed(cards):
        return tuple(card & ~3 | suits[card & 3] for card in cards)

    betting, board = spot
    other = renamed((*(board[place] for place in order if board), *board[3:]))
    holdings = [holding_of(renamed(pair)) for pair in HOLDINGS.tolist()]
    assert (policy(betting, other)[:, holdings] == policy(betting, board)).all()


@pytest.mark.parametrize("board", ["Kc 8d 3h", "9h 8h 7h 2c", "Ac Ad 9s 9h 4c", "Ts 7s 4s 2s Jd"])
@pytest.mark.parametrize(("bets", "most"), [(4, 8), (5, 4), (7, 1), (12, 0)])
def test_past_four_bets_it_raises_only_with_a_near_lock(board, bets, most):
    board, betting = parse_cards(board), Betting.start(Setup.standard(10, (5000, 5000)))
    for move in [CALL] * 2 * (len(board) - 2) + [RAISE] * bets:
        betting = betting.apply(move)
    pairs = [*combinations(sorted({*DECK} - {*board}), 2)]
    values = {pair: evaluate_cards(*pair, *board) for pair in pairs}
    chances = policy(betting, board)
    raisers = [pair for pair in pairs if chances[RAISE, holding_of(pair)]]
    assert raisers
    for pair in raisers:
        better = [each for each in pairs if values[each] < values[pair] and not {*each} & {*pair}]
        assert len(better) <= most
        assert better or not chances[FOLD, holding_of(pair)]
