"""A click's processor time beside any revision, in the same run. Linux only, and it needs git."""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from scripts.benchmarks.timing import both_versions, report
from tests.processes import serving
from tests.visitors import Trainee

SESSIONS, HANDS = 10, 60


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


def main(revision):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        roots = stack.enter_context(both_versions(revision))
        servers = [stack.enter_context(serving(folder / str(n), root=roots[n])) for n in (0, 1)]
        print(f"Each is this version's processor time / {revision}'s.")
        compare_clicks("following the coach", servers, calls_every=None)
        compare_clicks("calling every hand down", servers, calls_every=1)


if __name__ == "__main__":
    main(*sys.argv[1:])
