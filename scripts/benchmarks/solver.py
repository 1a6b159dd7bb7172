"""The solver's speed and memory, on the wide river and the wide turn of the tests' solved spots.

`scripts/bench solver PEER` times another solver in the same run. PEER is a program that takes
`FIRST SECOND BOARD POT BET PERCENT`, solves that with a cap of four bets on one thread, and prints
JSON with its `seconds` and the first player's `value`. Neither time includes reading the ranges.
"""

import json
import subprocess
import sys
import tracemalloc

from holdem.cards import parse_cards
from holdem.notation import parse_range
from holdem.solver import Subgame, opening, solve
from scripts.benchmarks.timing import fastest, report
from tests.holdem.solver.test_solver import SOLVED

CASES = {case["name"]: case for case in SOLVED}
ROUNDS = 3


def solving(case, threads=1):
    """It builds the tree, ranks the hands, solves, and reads out every holding's values."""
    board, ranges = parse_cards(case["board"]), [*map(parse_range, case["ranges"])]
    return lambda: solve(
        Subgame(opening(board, case["pot"], case["bet"]), board, ranges), threads=threads
    )


def peer_seconds(peer, case):
    spot = *case["ranges"], case["board"], case["pot"], case["bet"], 0.1
    answer = json.loads(subprocess.check_output([peer, *map(str, spot)]))
    assert abs(answer["value"] - case["first_players_value"][0]) < case["pot"] / 500
    return answer["seconds"]


def main(peer=None):
    for name, repeats in (("river-wide", 40), ("turn-wide", 1)):
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append(fastest(solving(CASES[name]), rounds=repeats))
            theirs += [peer_seconds(peer, CASES[name])] if peer else []
        beside = f", {min(ours) / min(theirs):.2f} of the peer's" if peer else ""
        what = f"{name}, to 0.1% of the pot on one thread"
        report(what, f"{1000 * min(ours):,.1f} ms{beside}", "at most 0.5 of the peer's")
    turn = CASES["turn-wide"]
    one, two = fastest(solving(turn), solving(turn, threads=2), rounds=5)
    report("turn-wide, two threads against one", f"{one / two:.2f}×", "at least 1.7×")
    tracemalloc.start()
    solving(turn, threads=2)()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    report("turn-wide, peak allocation on two threads", f"{peak:.0f} MB", "under 100 MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
