"""`review` on one core beside a revision, and its bulk grades beside a full analysis. It needs git.

`scripts/bench review REVISION FILE…` takes the first 2,000 hands of the files, as one run. The time
to start, which is that of one hand, is taken off.
"""

import json
import sys
import tempfile
from collections import Counter
from itertools import chain, islice
from pathlib import Path

import numpy as np

from holdem import histories
from holdem.histories import Record
from scripts.benchmarks.timing import both_versions, report, run_command, use_one_core

HANDS = 2_000


def decisions(printed):
    return [each for hand in json.loads(printed)["hands"] for each in hand["decisions"]]


def write(path, texts):
    headed = (f"[{n}]\n" * (each.format == "phh") + each.text for n, each in enumerate(texts, 1))
    path.write_text("\n\n".join(headed), "utf-8")
    return path


def main(revision, *files):
    found = chain.from_iterable(histories.split_file(Path(each)) for each in files)
    texts = list(islice((t for t in found if isinstance(histories.parse(t), Record)), HANDS))
    with tempfile.TemporaryDirectory() as folder, both_versions(revision) as roots:
        one, many = write(Path(folder, "one"), texts[:1]), write(Path(folder, "many"), texts)
        for root in roots:
            run_command(root, "review", many)  # which compiles
        use_one_core()
        for name, flags in (("text", ()), ("JSON", ("--json",))):
            rounds = [
                [[run_command(r, "review", f, *flags)[0] for f in (one, many)] for r in roots]
                for _ in range(3)
            ]
            old, new = 1000 * np.diff(np.min(rounds, axis=0)).ravel() / len(texts)
            times = f"{old:.1f} / {new:.1f} ms = {old / new:.1f}"
            report(
                f"A hand of {len(texts):,} as {name}, in {revision} and now", times, "at least 4"
            )
        bulk, full = (
            decisions(run_command(roots[1], "review", many, "--json", *f)[1])
            for f in ((), ("--full",))
        )
    pairs = Counter((one["grade"], other["grade"]) for one, other in zip(bulk, full, strict=True))
    differ = {pair: count for pair, count in pairs.items() if pair[0] != pair[1]}
    same = 1 - sum(differ.values()) / len(full)
    report(f"Of {len(full):,} grades, those of a full analysis", f"{same:.1%}", "at least 98%")
    report("Plain decisions", f"{np.mean([each['is_plain'] for each in bulk]):.0%}")
    print("The others, in bulk and in full:", differ)


if __name__ == "__main__":
    main(*sys.argv[1:])
