"""The evaluator and the equity engine, beside eval7 and phevaluator."""

import tracemalloc

import eval7
import numpy as np
from phevaluator._pheval import evaluate_7cards

from coach.calculator import Question
from holdem.equity import Spot, calculate
from holdem.evaluator import evaluate_many
from holdem.notation import parse_range
from tests.benchmarks.timing import fastest, report

DEALS = 2_000_000
EVERY_HAND = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"


def solver(players, board="", **options):
    """The time includes setting the spot up from its ranges, but not reading their text."""
    spot = Question(tuple(players), board).spot()
    ranges = [parse_range(text) for text in players]
    return lambda: calculate(Spot(ranges, spot.board), **options)


def heads_up(name, villain, board=""):
    hand, hands = [eval7.Card("8h"), eval7.Card("8d")], eval7.HandRange(villain)
    cards = [eval7.Card(text) for text in board.split()]
    ours, theirs = fastest(
        solver(["8h8d", villain], board, samples=DEALS),
        lambda: eval7.py_hand_vs_range_monte_carlo(hand, hands, cards, DEALS),
    )
    rate = f"{DEALS / ours / 1e6:.0f} M/s, {theirs / ours:.1f}× eval7"
    report(f"Sampling 8h8d against {name}", rate, "at least 2×")


def evaluation():
    hands = np.random.default_rng(0).random((500_000, 52)).argsort()[:, :7].astype(np.int8)
    rows = hands.tolist()

    def one_by_one():
        for row in rows:
            evaluate_7cards(*row)

    ours, theirs = fastest(lambda: evaluate_many(hands), one_by_one)
    rate = f"{len(hands) / ours / 1e6:.0f} M/s, {theirs / ours:.0f}× its C call"
    report("Evaluating seven cards, beside phevaluator", rate, "at least 20×")


def peak_memory(deals):
    tracemalloc.start()
    solver(["AhKh", "15%", "random"], samples=deals)()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    heads_up("a random hand, before the flop", EVERY_HAND)
    heads_up("a range, before the flop", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo")
    heads_up("a random hand, on the flop", EVERY_HAND, "Ac Kd 2s")
    evaluation()
    weighted = [f"{20 + n}%:0.3,{12 + n}%:0.7,{4 + n}%" for n in range(9)]
    for what, work, target in [
        ("Counting a flop against a random hand", solver(["8h8d", "random"], "Ac Kd 2s"), 5),
        ("Counting a three-way river", solver(["8h8d", "random", "random"], "AcKd2s9h4c"), 1),
        (
            "20,000 deals against nine weighted ranges",
            solver(["8h8d", *weighted], samples=20_000),
            40,
        ),
    ]:
        report(what, f"{1000 * fastest(work, rounds=30):.2f} ms", f"under {target} ms")
    exact = fastest(solver(["AhKd", "random"], exact=True), rounds=1)
    report("Counting AhKd against a random hand before the flop", f"{exact:.1f} s", "under 10 s")
    long_runs = [solver(["AhKh", "15%"], samples=40_000_000, threads=n) for n in (1, 2)]
    one, two = fastest(*long_runs, rounds=3)
    report("Two threads against one", f"{one / two:.2f}×", "at least 1.7×")
    memory = f"{peak_memory(10**6):.1f} and {peak_memory(10**8):.1f} MB"
    report("Peak allocation for a million deals, and a hundred million", memory, "flat")


if __name__ == "__main__":
    main()
