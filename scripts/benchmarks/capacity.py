"""The clicks and polls a second that gunicorn holds, beside any revision. It needs git.

`scripts/bench capacity REVISION [SECONDS]` keeps each server full for that long, by default five
minutes, with eight requests always waiting. The clients share the server's cores.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import numpy as np

from scripts.benchmarks.load import seated_members
from scripts.benchmarks.timing import both_versions, report, spread, timed
from tests.processes import deployed
from tests.visitors import Trainee

AT_ONCE, PERIODS = 8, 10


def hold(requests, seconds):
    """Requests a second in the whole run and in its slowest tenth, and a line on the waits."""
    start = time.monotonic()

    def keep_going(own):
        answers = []
        for request in cycle(own):
            page, wait = timed(request)
            if (when := time.monotonic() - start) > seconds:
                return answers
            answers.append((when, wait, page.status in (200, 204)))
        raise AssertionError

    with ThreadPoolExecutor(AT_ONCE) as pool:
        shares = pool.map(keep_going, (requests[n::AT_ONCE] for n in range(AT_ONCE)))
        whens, waits, is_good = np.concatenate(list(shares)).T
    rates = np.histogram(whens, PERIODS, (0, seconds), weights=is_good)[0] * PERIODS / seconds
    return rates.mean(), rates.min(), f"{spread(waits)}, {int(sum(1 - is_good))} errors"


def clicks(address):
    return [Trainee(address, calls_every=None).click for _ in range(48)]


def polls(address):
    return [member.poll for member in seated_members(address)]


def main(revision, seconds="300"):
    print("Rates are this version's / the other's. Waits are the median / 95th percentile / worst.")
    with both_versions(revision) as roots:
        for kind in (clicks, polls):
            results = []
            for root in roots:
                with (
                    tempfile.TemporaryDirectory() as folder,
                    deployed(folder, root) as (address, _),
                ):
                    results.append(hold(kind(address), int(seconds)))
            (*old, old_waits), (*new, new_waits) = results
            for what, was, now in zip(
                ("on average", "in the slowest tenth"), old, new, strict=True
            ):
                ratio = f"{now:.0f} / {was:.0f} = {now / was:.2f}"
                report(f"{kind.__name__.title()} a second, {what}", ratio)
            report("  waits in this version", new_waits)
            report(f"  waits in {revision}", old_waits)


if __name__ == "__main__":
    main(*sys.argv[1:])
