"""The arithmetic of `sliders-2`, and what it sees in its cards."""

import math
import shutil
import sys
from hashlib import sha256

import numpy as np
import pytest

from bots.brains import SLIDERS_2
from bots.brains.brain import Network, PublicState
from bots.network import SCALE, TENDENCY_AT, UNIT, WIDTH, Weights, tendencies_of
from bots.network.cards import BOARD, HOLDING_ROWS, holding_rows, made_hand, read_board
from bots.network.public import BETTING_FEATURES, INPUTS, ROWS, board_rows
from bots.network.scores import BETTING_SUMS, CARD_SUMS, CERTAIN, EXP, choose, look, prepare
from bots.profile import AVERAGE
from holdem.cards import parse_cards
from holdem.holdings import ANY_TWO, avoiding, holding_of
from holdem.kernels.betting import pack
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import tracked
from tests.processes import ROOT, run
from tests.rates import BOARDS

CHECKSUM = "39cab8107dad82cbfde11ca7aa2ca154672a065bfae1a5d9211801fce485bf76"


def board_of(cards):
    board = np.zeros(1, BOARD)[0]
    read_board(board, np.array(cards, np.int64), max(len(cards) - 2, 0))
    return board


def prepared(play):
    turn, board = np.zeros(1, BETTING_SUMS)[0], board_of(play.hand.board)
    images = np.array([tendencies_of(profile) for profile in play.reads.images])
    state = pack(play.hand.betting)[0]
    prepare(turn, state, images[state["to_act"]], images, SLIDERS_2.weights.rows)
    return turn, board


def facing_a_bet(board, street):
    return tracked(3, "call call " + "check " * (3 * street - 2) + "bet", board=board)


def test_the_weights_are_small_whole_numbers_that_never_change():
    rows, outputs, _ = SLIDERS_2.weights
    assert (rows.dtype, outputs.dtype, rows.shape) == (np.int16, np.int16, (ROWS, WIDTH))
    assert (file := ROOT / "bots/brains" / SLIDERS_2.decide.file).stat().st_size < 1_000_000
    assert sha256(file.read_bytes()).hexdigest() == CHECKSUM


def test_the_table_that_stands_for_exp_is_close_to_it():
    exact = [2**30 * math.exp(-step / 32) for step in range(len(EXP))]
    assert pytest.approx(exact, rel=1e-6, abs=20) == EXP


def test_each_setting_of_a_slider_is_a_different_tendency():
    assert (np.diff(TENDENCY_AT) > 0).all()


@pytest.mark.parametrize("street", [1, 2, 3])
def test_the_integers_give_what_the_same_network_gives_in_floats(street):
    play = facing_a_bet(BOARDS[street], street)
    (turn, board), policy = prepared(play), play.policy()
    rows, outputs = (part / SCALE for part in SLIDERS_2.weights[:2])
    decision = turn["decision"]
    scaled = rows[decision["first_input_row"] :][: len(decision["inputs"])]
    chosen = [*decision["rows"][:BETTING_FEATURES], *board_rows(board)]
    public = rows[chosen].sum(axis=0) + decision["inputs"] / UNIT @ scaled
    for holding in np.flatnonzero(avoiding(play.hand.board) & (policy[FOLD] > 0)):
        hidden = np.maximum(public + rows[list(holding_rows(board, holding))].sum(axis=0), 0)
        fold, bet = np.exp(outputs[decision["head"]] @ hidden)
        expected = np.array([fold, 1, bet]) / (fold + 1 + bet)
        assert policy[:, holding] == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("street", [1, 2, 3])
def test_one_holding_asked_alone_plays_as_it_does_among_all(street):
    (rows, outputs, _), seen = SLIDERS_2.weights, np.zeros(1, CARD_SUMS)[0]
    for cards in [*BOARDS[:5], "Ah 7h 2h 9h Kh", "Th 9h 2c 3c Qh", "5d 5c 6d 7d 8c"]:
        play = facing_a_bet(cards, street)
        (turn, board), chances = prepared(play), (play.policy() * CERTAIN).astype(int)
        for holding in np.flatnonzero(avoiding(play.hand.board)):
            folds, calls, raises = chances[:, holding].tolist()
            look(seen, board, holding, rows)
            edges = {raises - 1: RAISE, raises: CALL, raises + calls - 1: CALL}
            for draw, move in (edges | ({raises + calls: FOLD} if folds else {})).items():
                assert choose(turn, seen, board, holding, draw, outputs) == move
            assert max(holding_rows(board, holding)) < HOLDING_ROWS


def test_the_hidden_layer_cannot_overflow_its_16_bits():
    largest = int(np.abs(SLIDERS_2.weights.rows).max())
    tendency = int(np.abs(TENDENCY_AT).max())
    largest_input = max(tendency**2 // (2 * UNIT), tendency)
    inputs = 3 * largest_input + (INPUTS - 3) * tendency  # three of them are squares
    assert largest * (BETTING_FEATURES + 9 + inputs / UNIT) < 2**15


def test_its_own_range_has_no_say():
    play = facing_a_bet(BOARDS[0], 2)
    public = PublicState(play.hand.betting, play.hand.board, play.reads.images, 0 * ANY_TWO)
    assert (SLIDERS_2.decide(public, AVERAGE) == play.policy()).all()


@pytest.mark.parametrize(
    ("board", "holdings"),
    [
        ("Kh 9d 4c", "AsQd Js2d KsQd KsTd Ks2d 9sAd 4sAd AsAd QsQd 5s5d 2s2d Ks9s Ks4s 9s4s 4s4d"),
        ("Kh 9h 9c 4h", "Ah2h Qh2h 3h2h 9sAd KsKd 9s9d"),
        ("Th 9h 8h 7c 2h", "QsJd 6s5d Ah3c Kh3c 3h3c QhJh"),
    ],
)
def test_hands_that_play_differently_are_of_different_kinds(board, holdings):
    seen = board_of(parse_cards(board))
    kinds = [made_hand(seen, holding_of(parse_cards(each)))[0] for each in holdings.split()]
    assert len(set(kinds)) == len(kinds)


def test_a_change_to_anything_that_is_compiled_in_moves_the_cache(tmp_path):
    for package in ("holdem", "bots", "game"):
        shutil.copytree(ROOT / package, tmp_path / package)
    script = (
        f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import game.simulation.kernels as k;"
        "print(k._play_hands.stats.cache_path.rsplit('/', 2)[-2])"
    )
    caches = [run(sys.executable, "-c", script).stdout]
    for name in ("holdem/kernels/betting.py", "bots/network/cards.py"):
        with (tmp_path / name).open("a") as file:
            file.write("# changed\n")
        caches.append(run(sys.executable, "-c", script).stdout)
    assert all(caches)
    assert len(set(caches)) == 3


def test_the_weights_are_not_compiled_in(tmp_path):
    play = facing_a_bet(BOARDS[0], 1)
    public = PublicState(play.hand.betting, play.hand.board, play.reads.images, ANY_TWO)
    rows, outputs, population = SLIDERS_2.weights
    Weights(rows, np.zeros_like(outputs), population).save(file := tmp_path / "nothing.npz")
    policy = Network(str(file))(public, AVERAGE)
    assert policy[RAISE, avoiding(play.hand.board)] == pytest.approx(1 / 3, abs=0.001)
