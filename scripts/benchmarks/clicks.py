"""Processor time beside any revision, in the same run. Linux only, and it needs git.

`scripts/bench clicks REVISION [FILE…]` times `review` too, on the first 500 hands of each file.
"""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import numpy as np

from holdem import histories
from scripts.benchmarks.timing import both_versions, report
from tests.processes import serving
from tests.visitors import Trainee

SESSIONS, HANDS, REVIEWED = 10, 60, 500


def processor_time(process):
    return time.clock_gettime(~process.pid << 3 | 2)  # what C's clock_getcpuclockid gives


def clicks(player, server):
    """The server's time for each click of the player's next hand."""
    hand = player.hand
    while player.hand == hand:
        before = processor_time(server)
        if player.click().status == 429:  # faster than any person, so past the rate limit
            time.sleep(2)
        else:
            yield processor_time(server) - before


def compare_clicks(what, servers, calls_every):
    seconds = [[], []]
    for session in range(1 + SESSIONS):
        players = [Trainee(address, calls_every) for address, _ in servers]
        for _ in range(HANDS):  # taking turns, so that a busy moment hits them alike
            for player, (_, server), times in zip(players, servers, seconds, strict=True):
                found = list(clicks(player, server))
                times += found if session else []  # the first session warms up
    for name, figure in (("mean", np.mean), ("95th percentile", lambda x: np.percentile(x, 95))):
        old, new = (1000 * figure(times) for times in seconds)
        report(f"A click, {what}, {name}", f"{new:.1f} / {old:.1f} ms = {new / old:.2f}")


def command_time(root, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "manage.py", *arguments, "--json"]
    subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_reviews(roots, source, folder):
    file = folder / "hands.phhs"
    hands = list(islice(histories.split_file(source), REVIEWED))
    file.write_text("".join(f"[{n}]\n{hand.text}" for n, hand in enumerate(hands, 1)), "utf-8")
    rounds = [[command_time(root, "review", file) for root in roots] for _ in range(2)]
    old, new = np.min(rounds, axis=0)
    report(f"Reviewing {source.name}", f"{new:.1f} / {old:.1f} s = {new / old:.2f}")


def main(revision, *files):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        roots = stack.enter_context(both_versions(revision))
        servers = [stack.enter_context(serving(folder / str(n), root=roots[n])) for n in (0, 1)]
        print(f"Each is this version's processor time / {revision}'s.")
        compare_clicks("following the coach", servers, calls_every=None)
        compare_clicks("calling every hand down", servers, calls_every=1)
        for file in files:
            compare_reviews(roots, Path(file), folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
