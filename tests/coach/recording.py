"""Fixed hands, graded, to hold the coach to what it said at each `VERSION`.

`python -m tests.coach.recording` prints the recording of the present coach.
"""

import sys
from dataclasses import replace
from pathlib import Path

from bots.profile import PRESETS
from bots.style import stored_bot
from coach.coached_hand import coached_hand
from coach.report.decisions import grade_hand
from game.table.coaching import with_coach
from game.table.training_table import TrainingTable
from holdem import histories
from holdem.streams import Stream
from tests.people import reads_in
from tests.recording import scripted

_SAMPLE = Path(__file__).parents[1] / "holdem" / "samples" / "cash.txt"
_SLIDERS = ["55/30/42/50", "76/10/26/90", "37/80/68/38", "23/45/39/15", "83/10/90/66"] * 2
# The brain, the number of bots, and the buy-in. A small one brings all-ins and side pots.
_TABLES = [("sliders-1", 9, 25), ("sliders-1", 5, 3), ("sliders-1", 1, 25), ("house-1", 2, 25)]
_TABLES += [("sliders-2", 9, 25), ("sliders-2", 5, 3), ("sliders-2", 1, 25)]
_HANDS = 6


def _hands():
    for seed, (brain, bots, buy_in) in enumerate(_TABLES):
        table = TrainingTable(tuple(stored_bot(brain, each) for each in _SLIDERS[:bots]), 4, buy_in)
        for dealt in scripted(table, seed, Stream("coach script", seed), _HANDS):
            yield with_coach(dealt, table)
    # People: unread, measured from the hand itself, and then read as each preset.
    for record in histories.read(_SAMPLE.read_bytes(), "sample"):
        if isinstance(record, histories.Record):
            chosen = (dict.fromkeys(record.names, preset) for preset in PRESETS.values())
            measured = reads_in([replace(record, unchosen=())])  # from every move, as recorded
            for reads in (None, measured, *chosen):
                yield coached_hand(record, record.hero, reads)


def record():
    return "".join(
        f"{place} {each.label}: {each.advice} {each.grade} {each.cost:.3f} {each.leak or '-'}\n"
        for place, hand in enumerate(_hands(), start=1)
        for each in grade_hand(hand)
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(record().encode())
