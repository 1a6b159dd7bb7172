"""Ten-handed bot play beside rlcard's random players, and how `simulate` scales."""

import cProfile
import json
import os
import pstats
import subprocess
import sys

import rlcard
from rlcard.agents import RandomAgent

from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from scripts.benchmarks.timing import fastest, report

HANDS, PEER_HANDS = 60_000, 2_000


def command(*arguments):
    """Its report, and its peak memory in MB."""
    words = [sys.executable, "manage.py", "simulate", "--hero", "regular", "--json", *arguments]
    child = subprocess.Popen(words, stdout=subprocess.PIPE)
    output = child.stdout.read()
    return json.loads(output), os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def main():
    peer = rlcard.make("limit-holdem", config={"game_num_players": 10, "seed": 0})
    peer.set_agents([RandomAgent(peer.num_actions) for _ in range(10)])
    plan = SimulationPlan(TrainingTable(TABLES["default"].bots), parse_hero("regular"), HANDS)

    def random_play():
        for _ in range(PEER_HANDS):
            peer.run(is_training=True)  # the quicker of its two modes

    ours, theirs = fastest(lambda: simulate(plan), random_play, rounds=3)
    report("Ten bots on one core", f"{HANDS / ours:,.0f} hands/s")
    report("rlcard, ten players who choose at random", f"{PEER_HANDS / theirs:,.0f} hands/s")
    report("Ratio", f"{HANDS / ours * theirs / PEER_HANDS:.1f}×", "at least 20×")

    profile = cProfile.Profile()
    profile.runcall(simulate, plan)
    pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(14)
    if "--quick" in sys.argv:
        return

    (_, small), (one, large) = command("--hands", "200000"), command("--hands", "2000000")
    two, _ = command("--hands", "2000000", "--jobs", "2")
    report("Two jobs against one", f"{one['seconds'] / two['seconds']:.2f}×", "at least 1.7×")
    report(
        "Peak memory at 200,000 and 2,000,000 hands",
        f"{small:.0f} and {large:.0f} MB",
        "within 10%",
    )


if __name__ == "__main__":
    main()
