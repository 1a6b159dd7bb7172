"""Raising wars beside the first release, in the same run. Linux only, and it needs git."""

import json
import os
import subprocess
import sys
import zlib

from django.core.signing import b64_encode

from tests.benchmarks.release import both_versions
from tests.benchmarks.timing import report
from tests.wars import linked_war

# Each version runs this in its own folder, so it keeps to what both of them have.
MEASURE = """
import io, json, sys, time
from pathlib import Path
import django, psutil
django.setup()
from django.core.management import call_command
from holdem.histories import Record, packed
from holdem.money import DOLLARS
from retriever_site.warm_up import warm_up
from tests.hands import checked_down, played
if Path("coach/story.py").exists():
    from coach.story import story_of as coached_hand
else:
    from coach.coached_hand import coached_hand

def stored(raises):
    hand = checked_down(played([10**7] * 2, "raise " * int(raises) + "call"))
    record = Record("1", ("Ann", "Bo"), hand, DOLLARS, hand.outcome().net, hero=0)
    return coached_hand(packed.unpack(packed.pack(record)), 0).plays[-1]

def linked(tokens):
    for token in tokens.split():
        call_command("replay", token, "--unverified", "--json", stdout=io.StringIO())

def ordinary(hands):
    for _ in range(int(hands)):
        checked_down(played(6, "fold raise call fold fold call / check bet call call"))

warm_up()
Path("/proc/self/clear_refs").write_text("5")  # which forgets the peak so far
before, started = psutil.Process().memory_info().rss, time.process_time()
globals()[sys.argv[1]](sys.argv[2])
seconds = time.process_time() - started
peak = 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
print(json.dumps([seconds, (peak - before) / 2**20]))
"""


def measure(root, *case):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    command = [sys.executable, "-c", MEASURE, *case]
    return json.loads(subprocess.check_output(command, cwd=root, env=environment))


def main():
    runs = (json.dumps(linked_war(buy_in=1_000 - n).to_json()).encode() for n in range(5))
    tokens = " ".join(b64_encode(zlib.compress(run, 9)).decode() for run in runs)
    cases = {f"Opening a stored hand of {n:,} raises": ("stored", str(n)) for n in (4_000, 16_000)}
    cases["Grading five links to the longest wars"] = "linked", tokens
    cases["Playing 10,000 ordinary hands by the rules"] = "ordinary", "10000"
    with both_versions() as roots:
        print("Each is this version's / the release's.")
        for title, case in cases.items():
            old, new = (measure(root, *case) for root in roots)
            for unit, now, then in zip(("seconds", "MB added"), new, old, strict=True):
                report(f"{title}, {unit}", f"{now:,.2f} / {then:,.2f}")


if __name__ == "__main__":
    main()
