"""The evaluator and the equity engine, beside eval7 and phevaluator.

`scripts/bench equity REVISION` also times six ranges, and a count, beside that revision.
With `--peer PROGRAM` it times six ranges beside a program that takes `DEALS RANGE…`, samples on one
thread, and prints JSON with its `seconds`, its `deals` and the first player's `equity`.
"""

import argparse
import json
import subprocess
import sys
import tracemalloc

import eval7
import numpy as np
from phevaluator._pheval import evaluate_7cards

from coach.calculator import EquityQuestion
from holdem.equity import Spot, calculate
from holdem.evaluator import evaluate_many
from holdem.notation import parse_range
from scripts.benchmarks.timing import both_versions, fastest, report

DEALS = 2_000_000
EVERY_HAND = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"
OPENER = "22+,A2s+,KTs+,AJo+"
MIXED = [OPENER, "QQ+,AK", "55+,AT+,KQ", "random", "T9s,98s,87s,76s,22+", "A2+,K9+"]
SIX_RANGES = {
    "of mixed kinds": MIXED,
    "of 10% to 40%": ["10%", "15%", "20%", "25%", "30%", "40%"],
    "of 15%": ["15%"] * 6,
    f"of {OPENER}": [OPENER] * 6,
    "with weights": ["50%:0.3,20%"] * 6,
    "of 8%, which are dealt in turn": ["8%"] * 6,
    "of QQ+,AK, which are dealt in turn": ["QQ+,AK"] * 6,
    "of any two cards": ["random"] * 6,
}

# Each version runs this in its own folder, so it keeps to the public names.
ANSWER_EACH_LINE = """
import json, sys, time
from holdem.equity import Spot, calculate
from holdem.notation import parse_range

for players, options in map(json.loads, sys.stdin):
    spot, started = Spot([*map(parse_range, players)]), time.process_time()
    equity = calculate(spot, **options).players[0].equity.value
    print(json.dumps([time.process_time() - started, equity]), flush=True)
"""


def solver(players, board="", **options):
    """The time includes setting the spot up from its ranges, but not reading their text."""
    spot = EquityQuestion(tuple(players), board).spot()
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


def worker(root):
    command = [sys.executable, "-c", ANSWER_EACH_LINE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=root, **pipes)


def compare(workers, what, players, options, rounds):
    def ask(each):
        print(json.dumps([players, options]), file=each.stdin, flush=True)
        return json.loads(each.stdout.readline())

    # They take turns, so that a busy moment hits them alike. The median leaves out compiling.
    answers = np.array([[ask(each) for each in workers] for _ in range(rounds)])
    (old, new), equities = answers[:, :, 0].T, answers[:, :, 1]
    assert np.ptp(equities) < (0.01 if "samples" in options else 1e-9), "the two versions disagree"
    report(what, f"{np.median(new):.2f} s, {np.median(old / new):.2f}× as fast")


def beside(revision):
    """In processor time, on one thread."""
    with both_versions(revision) as (other, ours), worker(other) as old, worker(ours) as new:
        for name, players in SIX_RANGES.items():
            what = f"250,000 deals, six ranges {name}"
            compare((old, new), what, players, {"samples": 250_000}, 11)
        what = f"Counting {OPENER} against QQ+,AK"
        compare((old, new), what, [OPENER, "QQ+,AK"], {"exact": True}, 5)


def beside_a_peer(program, deals=20_000_000):
    work, ours, theirs = solver(MIXED, samples=deals), [], []
    for _ in range(5):
        ours.append(fastest(work, rounds=1) / deals)
        answer = json.loads(subprocess.check_output([program, str(deals), *MIXED]))
        theirs.append(answer["seconds"] / answer["deals"])
    assert abs(answer["equity"] - work().players[0].equity.value) < 0.002
    rate = f"{1e-6 / min(ours):.0f} M/s, {min(theirs) / min(ours):.2f}× the peer"
    report("Sampling six ranges of mixed kinds", rate, "at least 1×")


def main(revision, peer):
    if peer:
        beside_a_peer(peer)
    if revision:
        beside(revision)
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
    parser = argparse.ArgumentParser()
    parser.add_argument("revision", nargs="?")
    parser.add_argument("--peer")
    main(**vars(parser.parse_args()))
