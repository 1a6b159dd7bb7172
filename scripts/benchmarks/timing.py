"""What the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from tests.processes import ROOT


def fastest(*works, rounds=7):
    """The best time of each, taking turns so that a busy moment hits them alike."""
    best = [float("inf")] * len(works)
    for work in works:
        work()
    for _ in range(rounds):
        for index, work in enumerate(works):
            started = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - started)
    return best if len(works) > 1 else best[0]


def report(what, measured, target=""):
    print(f"{what:<62}{measured:>24}   {target}", flush=True)


def use_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def spread(seconds):
    middle, high = 1000 * np.percentile(seconds, [50, 95])
    return f"{middle:.0f} / {high:.0f} / {1000 * max(seconds):.0f} ms"


def timed(work, *arguments, **options):
    """Its result, and how long it took."""
    started = time.perf_counter()
    return work(*arguments, **options), time.perf_counter() - started


@contextmanager
def both_versions(revision):
    """The folders of a git revision and of this version."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        commit = subprocess.check_output(["git", "rev-parse", "--verify", revision], cwd=ROOT)
        subprocess.run(["git", "checkout", "--quiet", commit.strip()], cwd=folder, check=True)
        yield Path(folder), ROOT


def run_command(root, *arguments):
    """Its processor time, and what it printed."""
    before = os.times()
    printed = subprocess.check_output([sys.executable, "manage.py", *arguments], cwd=root)
    return sum(os.times()[2:4]) - sum(before[2:4]), printed
