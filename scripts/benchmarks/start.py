"""How long the server takes to start, and the memory that it holds after 400 hands.

`scripts/bench start [REVISION...]` measures each git revision beside this tree. A first start has
no compiled code and no database, and a later one has both.
"""

import compileall
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from scripts.benchmarks.timing import both_versions, report
from tests.processes import ROOT, serving
from tests.visitors import Person, Trainee

HANDS = 400


def play(address):
    player = Trainee(address)
    while player.hand <= HANDS:
        if (status := player.click().status) == 429:  # faster than any person
            time.sleep(2)
        else:
            assert status == 200


def run(root, folder):
    """The seconds until the first page, and the megabytes of the server and its children."""
    started = time.perf_counter()
    cache = {"NUMBA_CACHE_DIR": str(folder / "cache")}
    with serving(folder / "data", root=root, **cache) as (address, server):
        Person(address)
        seconds = time.perf_counter() - started
        play(address)
        family = [parent := psutil.Process(server.pid), *parent.children(recursive=True)]
        return seconds, sum(process.memory_info().rss for process in family) / 1e6


def main(*revisions):
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        roots = {"this tree": ROOT}
        roots |= {each: stack.enter_context(both_versions(each))[0] for each in revisions}
        for root in roots.values():  # as an install does, so that no tree's start includes it
            for package in root.glob("*/__init__.py"):
                compileall.compile_dir(package.parent, quiet=1)
        for which in ("first", "later"):
            ours = None
            for number, (name, root) in enumerate(roots.items()):
                seconds, megabytes = run(root, scratch / str(number))
                ratio = f"this tree takes {ours / seconds:.2f} of that" if ours else ""
                ours = ours or seconds
                report(f"A {which} start, to the first page: {name}", f"{seconds:.1f} s", ratio)
                report(f"  resident memory after {HANDS} hands", f"{megabytes:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
