import json
import sys
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from holdem.cards import parse_cards
from holdem.errors import PokerError
from holdem.holdings import ANY_TWO, COUNT, HOLDINGS, avoiding, holding_of
from holdem.notation import parse_range
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Betting, Rake, Setup
from holdem.rules.actions import parse_moves
from holdem.solver import Subgame, opening, solve
from holdem.solver.locking import Lock, exploit, locked_strategy
from holdem.solver.solution import solution_of, solver_for
from tests.examples import examples
from tests.holdem.solver.plain import PlainGame, strategy_in
from tests.processes import run

# The bounds are from b-inary/postflop-solver, run far past the accuracy that is asked for here.
SOLVED = json.loads(Path(__file__).with_name("solved.json").read_text())
TURN, RIVER = "Ks9h5d2h", "Ks9h5d2h7c"


def subgame(first, second, board=RIVER, pot=100, bet=20, cap=4, merges=True, **options):
    board, ranges = parse_cards(board), [parse_range(first), parse_range(second)]
    return Subgame(opening(board, pot, bet, cap, **options), board, ranges, cap, merges=merges)


def case_subgame(case):
    return subgame(*case["ranges"], case["board"], case["pot"], case["bet"], case["cap"])


def after(betting, letters):
    for move in parse_moves(letters):
        betting = betting.apply(move)
    return betting


def share(game, solution, line, move, hands):
    turn = solution.play.choices[line]
    weights = parse_range(hands) * solution.play.ranges_after(game.ranges, line)[turn.player]
    return turn.policy[move] @ weights / weights.sum()


def figures(solution):
    arrays = (each for turn in solution.play.choices.values() for each in turn[2:])
    return solution.checks, solution.play.values, [each.tobytes() for each in arrays]


@pytest.mark.parametrize("case", SOLVED, ids=lambda case: case["name"])
def test_a_spot_comes_out_within_the_bounds_of_another_solver(case):
    solution = solve(case_subgame(case))
    (low, high), gap = case["first_players_value"], solution.exploitability
    assert solution.is_accurate
    assert gap < case["pot"] / 1000
    assert low - gap <= solution.play.values[0] <= high + gap


@pytest.mark.parametrize("case", SOLVED[:2], ids=lambda case: case["name"])
def test_a_river_reaches_those_bounds_to_a_thousandth_of_a_chip(case):
    solution = solve(case_subgame(case), 0.000005, 20_000)
    assert solution.is_accurate
    assert solution.play.values[0] == pytest.approx(case["first_players_value"][0], abs=0.001)


@pytest.mark.parametrize(("pot", "bet"), [(100, 20), (60, 20), (3, 1), (24, 8), (10, 10)])
def test_with_nuts_or_air_the_bluffs_and_calls_follow_from_the_pot_odds(pot, bet):
    game = subgame("KK,43o", "QQ", pot=pot, bet=bet)  # 3 sets, and 12 hands that cannot win
    solution = solve(game, 0.00001, 20_000)
    bluffs = 12 * share(game, solution, "", RAISE, "43o")
    assert share(game, solution, "", RAISE, "KK") == pytest.approx(1, abs=0.01)
    assert bluffs / (bluffs + 3) == pytest.approx(bet / (pot + 2 * bet), abs=0.002)
    assert share(game, solution, "r", FOLD, "QQ") == pytest.approx(bet / (pot + bet), abs=0.002)
    assert solution.play.values[0] == pytest.approx(pot * (3 + bluffs) / 15, abs=pot / 1000)
    catcher = solution.play.choices["r"].values[:, holding_of(parse_cards("QsQh"))]
    assert catcher[[FOLD, CALL]] == pytest.approx([0, 0], abs=pot / 500)


@st.composite
def small_spots(draw, rakes=(NO_RAKE,)):
    """Ranges from few cards, so that they block each other, tie, and share holdings."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    deck = rng.permutation(np.arange(*draw(st.sampled_from([(0, 52), (24, 52)])))).tolist()
    board = tuple(deck[: draw(st.sampled_from([4, 5]))])
    among = np.flatnonzero(np.isin(HOLDINGS, deck[5:13]).all(axis=1))
    ranges = np.zeros((2, COUNT))
    for weights in ranges:
        chosen = rng.choice(among, draw(st.sampled_from([2, 6, 19])), replace=False)
        weights[chosen] = rng.uniform(0.1, 1, len(chosen))
    cap = draw(st.integers(1, 2 if len(board) == 4 else 6))
    pot, stack = draw(st.integers(3, 200)), draw(st.none() | st.integers(1, 45))
    betting = opening(board, pot, 8, cap, draw(st.sampled_from(rakes)), stack)
    line = draw(st.sampled_from(["", "", "c", "r", "cr"]))
    try:
        return Subgame(after(betting, line), board, ranges, cap, merges=False)
    except PokerError:
        assume(False)


@examples(50)
@given(small_spots(rakes=(NO_RAKE, Rake(1000, 4, 1), Rake(500, 30, 0))), st.integers(1, 40))
def test_the_values_and_the_exploitability_are_those_of_a_plain_best_response(game, iterations):
    solver = solver_for(game, 1e-9, iterations)
    solver.run()
    solution = solution_of(game, solver)
    plain = PlainGame(game.betting, game.board, game.ranges)
    strategy = strategy_in(game, solver.walker, solver.averages)
    assert solution.exploitability == pytest.approx(plain.exploitability(strategy), abs=2e-4)
    assert solution.play.values == pytest.approx(
        [plain.value(n, strategy) for n in (0, 1)], abs=2e-4
    )

    turn = solution.play.choices[""]
    held, chances = plain.holdings[turn.player], plain.joint.sum(axis=1 - turn.player)
    assert (
        pytest.approx(np.array([strategy("", game.board, each) for each in held]), abs=1e-6)
        == turn.policy[:, held].T
    )
    by_holding = np.nansum(turn.policy * turn.values, axis=0)[held]
    assert by_holding == pytest.approx(plain.by_holding(turn.player, strategy) / chances, abs=2e-3)


def test_a_moves_value_deep_in_the_betting_is_against_the_range_that_gets_there():
    game = case_subgame(SOLVED[0])
    play = solve(game).play
    ranges = play.ranges_after(game.ranges, "cr")
    plain = PlainGame(after(game.betting, "cr"), game.board, [game.ranges[0], ranges[1]])
    for move in (FOLD, CALL, RAISE):

        def strategy(line, board, holding, move=move):
            return play.choices["cr" + line].policy[:, holding] if line else np.eye(3)[move]

        expected = plain.by_holding(0, strategy) / plain.joint.sum(axis=1)
        assert play.choices["cr"].values[move, plain.holdings[0]] == pytest.approx(
            expected, abs=1e-3
        )


def test_a_short_stack_dead_money_and_no_cap_are_played_as_the_rules_have_them():
    betting = after(Betting.start(Setup.standard(4, (400, 400, 23, 400))), "cccc" + "rcrfcf")
    board, ranges = parse_cards(TURN), [parse_range("AK,A5s,QJs"), parse_range("KQs,99,T8s")]
    assert (betting.live, betting.stacks[2]) == ((0, 2), 11)
    game = Subgame(betting, board, ranges, 2, merges=False)
    solver = solver_for(game)
    solver.run()
    plain = PlainGame(betting, board, ranges, cap=2)
    strategy = strategy_in(game, solver.walker, solver.averages)
    assert solver.checks[-1][1] == pytest.approx(plain.exploitability(strategy), abs=2e-4)
    assert any(not min(each.stacks) for each in game.betting_after.values())


@examples(100)
@given(small_spots())
def test_with_no_rake_the_values_add_up_to_the_pot(game):
    solution = solve(game)
    assert solution.is_accurate
    assert sum(solution.play.values) == pytest.approx(game.betting.pot, rel=1e-5)


def test_the_rake_comes_out_of_every_pot():
    values = solve(subgame("AK,QJs", "KQ,TT", rake=Rake(1000, 4, 1))).play.values
    assert sum(values) == pytest.approx(100 - 5)


@examples(40)
@given(small_spots(), st.sampled_from([*permutations(range(4))]), st.booleans())
def test_renaming_suits_changes_nothing(game, suits, is_symmetric):
    ranges = [parse_range("TT+,AKs,87s"), parse_range("AQ,55")] if is_symmetric else game.ranges
    cards = np.array([card // 4 * 4 + suits[card % 4] for card in range(52)])
    becomes = [holding_of(pair) for pair in cards[HOLDINGS].tolist()]
    renamed = np.zeros((2, COUNT))
    renamed[:, becomes] = ranges
    one = solve(Subgame(game.betting, game.board, ranges, game.cap))
    other = solve(Subgame(game.betting, tuple(cards[[*game.board]].tolist()), renamed, game.cap))
    assert (one.checks, one.play.values) == (other.checks, other.play.values)
    for line, turn in one.play.choices.items():
        assert (other.play.choices[line].policy[:, becomes] == turn.policy).all()


@pytest.mark.parametrize(
    ("board", "rivers"), [("Ks9h5s2h", 35), ("Ks9s5s2s", 22), ("KsKh5d5c", 24)]
)
def test_merging_suits_that_are_alike_gives_the_same_answer_from_fewer_rivers(board, rivers):
    merged, whole = (subgame("8%,76s", "12%", board, 60, merges=each) for each in (True, False))
    assert (len(merged.boards), len(whole.boards)) == (rivers, 48)
    one, other = solve(merged, 0.0003), solve(whole, 0.0003)
    assert one.is_accurate
    assert one.iterations < 1.5 * other.iterations
    assert one.play.values == pytest.approx(other.play.values, abs=one.exploitability)
    # For a few iterations, before rounding sets them apart, even the exploitability is the same.
    early = [solve(each, most_iterations=3).exploitability for each in (merged, whole)]
    assert early[0] == pytest.approx(early[1], rel=1e-3)


def test_hands_that_differ_only_in_suits_that_do_not_matter_play_alike():
    policy = solve(subgame("30%", "40%", "Ks9h5s2h7s")).play.choices[""].policy
    clubs, diamonds = (parse_range(f"*{suit}*{suit}") > 0 for suit in "cd")
    assert 0 < policy[RAISE, clubs].mean() < 1
    assert (policy[:, clubs] == policy[:, diamonds]).all()


@pytest.mark.parametrize("threads", [2, 3, 7, 100])
def test_any_number_of_threads_gives_the_same_answer(threads):
    game = case_subgame(SOLVED[2])
    assert figures(solve(game, 0.005, threads=threads)) == figures(solve(game, 0.005))


@pytest.mark.long
def test_a_processor_with_no_wide_vectors_gives_the_same_answer(tmp_path):
    program = f"from {__name__} import *; print(solve(case_subgame(SOLVED[2])).checks)"
    plain = run(
        sys.executable, "-c", program, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path)
    )
    assert plain.stdout.strip() == str(solve(case_subgame(SOLVED[2])).checks), plain.stderr


def test_it_stops_at_the_limit_on_iterations_and_says_so():
    told = []
    solution = solve(case_subgame(SOLVED[0]), most_iterations=13, progress=told.append)
    assert (solution.iterations, solution.is_accurate, told[-1]) == (13, False, 1)


def test_the_widest_turn_has_tables_of_under_100_mb():
    assert solver_for(subgame("random", "random", TURN)).memory.nbytes < 100e6


def test_a_hand_plays_sensibly_even_after_a_move_that_it_never_makes():
    game = subgame("KK,43o", "QQ,55")
    turns, kings = solve(game).play.choices, holding_of(parse_cards("KhKd"))
    assert all(turn.policy[FOLD, kings] < 0.01 for turn in turns.values())


def passive(betting, board, held):
    """It calls with a pair in the hand or on the river card, and else folds or bluffs by halves."""
    ranks, legal = HOLDINGS // 4, betting.legal_moves
    is_paired = (ranks[:, 0] == ranks[:, 1]) | (ranks == board[-1] // 4).any(axis=1)
    policy = np.array([~is_paired * 0.5 * (move in legal) for move in (FOLD, FOLD, RAISE)])
    policy[CALL] = 1 - policy[FOLD] - policy[RAISE]
    return policy


@pytest.mark.parametrize("board", [TURN, RIVER])
@pytest.mark.parametrize("player", [0, 1])
def test_locking_gives_the_best_response_what_it_gains_and_what_it_risks(board, player):
    game = subgame("99,AKs,QJs,A5s", "TT,KJs,76s", board, cap=2, merges=False, rake=Rake(500, 6, 0))
    solver = solver_for(game)
    solver.run()
    plain, free = PlainGame(game.betting, game.board, game.ranges), 1 - player
    tables = [[table.copy() for table in each] for each in solver.averages]
    balanced = strategy_in(game, solver.walker, tables)

    def against(own):
        def strategy(line, board, holding):
            betting = game.betting_after[line]
            if betting.to_act == free:
                return own(line, board, holding)
            return remembered(line, board)[:, holding]

        return strategy

    remembered = cache(lambda line, board: passive(game.betting_after[line], board, None))
    locked = locked_strategy(game, solver.walker, Lock(player, passive, ANY_TWO))
    found = exploit(game, solver, player, locked)
    both = strategy_in(game, solver.walker, solver.averages)  # the response, and the answer to it
    assert found.at_equilibrium == pytest.approx(plain.value(free, balanced), abs=1e-3)
    assert found.unadjusted == pytest.approx(plain.value(free, against(balanced)), abs=1e-3)
    assert found.best == pytest.approx(plain.value(free, against(balanced), True), abs=1e-3)
    assert found.best == pytest.approx(plain.value(free, against(both)), abs=1e-3)
    assert found.if_they_adjust == pytest.approx(plain.value(free, both), abs=1e-3)
    assert plain.value(player, both) == pytest.approx(plain.value(player, both, True), abs=1e-3)
    assert found.if_they_adjust < found.at_equilibrium < found.unadjusted < found.best
    assert found.play.values[free] == pytest.approx(found.best)


def test_a_locked_player_is_told_the_range_that_their_own_moves_leave():
    game, told = subgame("AK,QJs", "TT,76s", TURN, cap=2, merges=False), {}

    def policy(betting, board, held):
        told["".join(each.move.letter for each in betting.log), board] = held
        return passive(betting, board, held)

    locked_strategy(game, solver_for(game).walker, Lock(0, policy, ANY_TWO))
    turn, river = parse_cards(TURN), parse_cards(RIVER)
    bet = passive(game.betting, turn, None)[RAISE]
    checked = passive(game.betting_after["rc"], river, None)[CALL]
    assert (told["rccr", river] == bet * checked).all()


def test_after_a_move_that_the_locked_player_never_makes_the_response_is_the_equilibriums():
    game = case_subgame(SOLVED[0])
    game = Subgame(game.betting, game.board, game.ranges, merges=False)
    solver = solver_for(game)
    solver.run()
    balanced = solution_of(game, solver).play.choices["rr"].policy
    calls = Lock(1, lambda *_: np.outer([0, 1, 0], ANY_TWO), ANY_TWO)
    play = exploit(game, solver, 1, locked_strategy(game, solver.walker, calls)).play
    assert play.choices["rr"].policy == pytest.approx(balanced, abs=0.01)
    assert play.choices[""].policy[RAISE, parse_range("43s") * avoiding(game.board) > 0].max() == 0


@pytest.mark.parametrize(
    ("spot", "said"),
    [
        ({"board": "Ks9h5d"}, "turn or the river"),
        ({"board": "Ks9h"}, "4 or 5 cards"),
        ({"pot": 0}, "pot must be above zero"),
        ({"bet": -1}, "bet must be above zero"),
        ({"pot": 2, "rake": Rake(0, 0, 2)}, "whole pot"),
        ({"first": "AsAh", "second": "AsKd,AhQh"}, "cannot both be dealt"),
        ({"first": "KsKh"}, "first player has no holding left"),
        ({"first": "AsAh,3c3d:0.00001", "second": "AsKd,4c4d:0.00001"}, "hardly ever"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_its_cause(spot, said):
    with pytest.raises(PokerError, match=said):
        subgame(**{"first": "AK", "second": "QQ"} | spot)
