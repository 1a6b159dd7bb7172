"""Finds the spots that are shipped. Run it after any change to the coach, the bots or a theme.

After changing some themes and nothing else, name them to find only their spots again. The placement
test's are always found again.
"""

import json
import os
import sys
from unittest.mock import patch

from bots.tables import TABLES
from coach.analysis import VERSION
from game.course import tracks
from game.course.lessons import LESSONS
from game.course.progress import Progress
from game.course.search import SHIPPED, SearchLimit
from game.course.tracks import PAPERS, PLACEMENT, Practice
from game.drills.situations import SITUATIONS
from game.table.training_table import TrainingTable
from holdem import workers
from scripts.shipped.figures import name_of, stamp, stamp_for, stamps

FOR_A_LESSON, FOR_A_DRILL, FOR_A_DRILLED_LESSON = 60, 50, 20
PATIENT = SearchLimit(40_000, 1_000)
# At loose tables it is next to never folded to the button, and sound players seldom make a crowd.
_TOO_RARE = {
    ("blind-against-button", "card-room"),
    ("blind-against-button", "wild"),
    ("crowded-flops", "sound-six-max"),
}
RUNS = [
    (PLACEMENT, PAPERS * PLACEMENT.length),
    *((Practice.of_lesson(lesson), FOR_A_LESSON) for lesson in LESSONS.values()),
    *(
        (Practice.drill(theme, table), FOR_A_DRILL)
        for theme in SITUATIONS
        for name in TABLES
        if not theme.missing_at(table := TrainingTable.ready_made(name))
        and (theme.name, name) not in _TOO_RARE
    ),
    *(
        (Practice.drill(lesson.theme, table), FOR_A_DRILLED_LESSON)
        for lesson in LESSONS.values()
        if not lesson.theme.missing_at(table := TrainingTable.ready_made("default"))
    ),
]


def run_of(track, count, effort=tracks.FOR_ONE_CASE):
    """Each spot's series and the spot. It is shorter if a search finds nothing."""
    progress = Progress()
    while progress.turn < count and (found := track.next(progress, effort=effort).found):
        yield track.series(progress.turn), found
        progress = progress.answered(found.hand, found.answer, is_right=True)


def without_repeats(run):
    """Before the flop, two hands can deal the very same spot."""
    first = {}
    for series, found in run:
        view = series.spot(found).dealt().view
        first.setdefault((series.key, view.hole, view.board, view.betting), (series.key, found))
    return list(first.values())


def found_for(place):
    track, count = RUNS[place]
    is_a_drill = track is not PLACEMENT and not track.lesson
    with patch.multiple(tracks, shipped=lambda series: [], FOR_ANY_CASE=PATIENT):
        run = run_of(track, count, tracks.FOR_ONE_CASE if is_a_drill else PATIENT)
        found = without_repeats(run)
    print(f"{track.key}: {len(found)} of {count}", flush=True)
    return found


def main(*themes):
    if themes and stamps()[name_of(SHIPPED)] != stamp_for(SHIPPED):
        sys.exit("The other themes' spots are out of date too. Name no theme, to find them all.")
    kept = json.loads(SHIPPED.read_text())["series"] if themes else {}
    is_wanted = [not themes or t is PLACEMENT or t.own.theme.name in themes for t, _ in RUNS]
    series = {
        track.own.key: kept[track.own.key]
        for (track, _), wanted in zip(RUNS, is_wanted, strict=True)
        if not wanted
    }
    with workers.local(max(os.cpu_count(), 2)) as pool:
        places = [place for place, wanted in enumerate(is_wanted) if wanted]
        for run in pool.executor.map(found_for, places):
            for key, spot in run:
                series.setdefault(key, []).append(spot)
    lines = (f'"{key}":{json.dumps(series[key], separators=(",", ":"))}' for key in sorted(series))
    SHIPPED.write_text(f'{{"coach":{VERSION},"series":{{\n' + ",\n".join(lines) + "\n}}\n")
    stamp(SHIPPED)


if __name__ == "__main__":
    main(*sys.argv[1:])
