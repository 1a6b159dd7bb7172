"""Raising wars, whose cost must grow no faster than their length. Linux only.

`scripts/bench wars REVISION` also grades links to the longest ones beside that revision.
"""

import json
import subprocess
import sys
import time
import zlib
from pathlib import Path

import psutil
from django.core.signing import b64_encode

from coach.coached_hand import coached_hand
from holdem.histories import Record, packed
from holdem.money import DOLLARS
from retriever_site.warm_up import warm_up
from scripts.benchmarks.timing import both_versions, report, run_command
from tests.hands import checked_down, played
from tests.wars import linked_war


def open_stored(raises):
    """Prints the seconds and the megabytes that it takes."""
    warm_up()
    Path("/proc/self/clear_refs").write_text("5")  # which forgets the peak so far
    before, started = psutil.Process().memory_info().rss, time.process_time()
    hand = checked_down(played([10**7] * 2, "raise " * raises + "call"))
    record = Record("1", ("Ann", "Bo"), hand, DOLLARS, hand.outcome().net, hero=0)
    _ = coached_hand(packed.unpack(packed.pack(record)), 0).states[-1]
    seconds = time.process_time() - started
    peak = 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    print(f"{seconds:.2f} s, {(peak - before) / 2**20:.0f} MB")


def main(revision=None):
    for raises in (4_000, 16_000):  # each in a process of its own, whose memory is fresh
        code = f"from scripts.benchmarks.wars import open_stored; open_stored({raises})"
        measured = subprocess.check_output([sys.executable, "-c", code], text=True)
        report(f"Opening a stored hand of {raises:,} raises", measured.strip())
    if revision:
        token = b64_encode(
            zlib.compress(json.dumps(linked_war(buy_in=1_000).to_json()).encode(), 9)
        )
        with both_versions(revision) as roots:
            old, new = (
                min(
                    run_command(root, "replay", token.decode(), "--unverified", "--json")[0]
                    for _ in range(2)
                )
                for root in roots
            )
        report("Grading a link to the longest war", f"{new:.1f} / {old:.1f} s = {new / old:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
