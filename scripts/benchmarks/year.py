"""A year of hands in one zip, through a real server, and then its list, searches and report.

`scripts/bench year 10000` does a tenth of it, to show that time and memory are linear.
"""

import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from scripts.benchmarks.timing import report, timed
from tests.processes import serving
from tests.visitors import Trainee
from tests.years import year

HANDS_A_DAY = 400
PAGES = (
    "/hands/",
    "/hands/?sort=cost",
    "/hands/?cards=AK,TT%2B&flop=2&pot_from=8&since=2025-03-01",
    "/hands/?did=check-raised&opponent=player+2-7",
    "/hands/?street=turn&grade=error&page=9",
    "/hands/?leak=chasing&sort=cost",
    "/hands/?tag=study",
    "/leaks/",
    "/",
    "/sessions/",
)


def peak_mb(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return f"{int(re.search(r'VmHWM:.*?([0-9]+)', status)[1]) / 1000:.0f} MB"


def load(player, archive, hands):
    started, first, steps = time.perf_counter(), None, []
    page, seconds = timed(player.upload, "/import/", "files", archive)
    report(f"The upload of {len(archive) / 1e6:.0f} MB is answered in", f"{seconds:.1f} s")
    while "<progress" in page.text:
        page, seconds = timed(player.post, page.path)
        steps.append(seconds)
        if not first and "Open the report" in page.text:
            report(
                "The first report opens after", f"{(first := time.perf_counter() - started):.1f} s"
            )
    seconds = time.perf_counter() - started
    assert page.find(r"added</dt><dd><b>([\d,]+)") == f"{hands:,}"
    report(f"{hands:,} hands are read and graded in", f"{seconds / 60:.1f} minutes")
    report("A hand takes", f"{1000 * seconds / hands:.1f} ms")
    report("A step: the median, and the longest", f"{np.median(steps):.1f} s, {max(steps):.1f} s")


def main(hands):
    archive = year(hands // HANDS_A_DAY, HANDS_A_DAY)
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (address, server):
        player, other = Trainee(address), Trainee(address)
        report("The server's peak memory before", peak_mb(server))
        load(player, archive, hands)
        report("The server's peak memory", peak_mb(server))
        first = player.get("/hands/").find(r'href="(/sessions/[^"?]*/hands/\d+/)')
        player.post(f"{first}note/", tags="study")
        for path in (*PAGES, first.partition("hands/")[0] + "days/"):
            clicks, opens = [], []
            for _ in range(9):
                clicks += [timed(other.click)[1] for _ in range(8)]
                page, seconds = timed(player.get, path)
                assert page.status == 200
                opens.append(seconds)
            ratio = np.median(opens) / np.mean(clicks)
            target = "at most 3 clicks" * path.startswith(("/hands/", "/leaks/"))
            report(path, f"{1000 * np.median(opens):.0f} ms, {ratio:.1f} clicks", target)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
