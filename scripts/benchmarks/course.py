"""Whether the practice spots' answers stand, and the wait for a spot beside a coached click."""

import tempfile
import time
from html import unescape

import numpy as np

from coach.grades import GOOD, judge
from game.course.lessons import LESSONS
from game.course.search import SpotSeries, decisions
from game.course.themes import MoveCase
from game.drills.situations import THEMES
from scripts.benchmarks.timing import report, timed
from scripts.shipped.spots import run_of
from tests.game.course.fresh import stands, track_for
from tests.processes import serving
from tests.visitors import Person, Trainee

SPOTS, SEARCHED = 50, 6  # for each theme
RULES_SEED, RULES_HANDS = 2027, 12_000


def answers():
    held = []
    for name, theme in THEMES.items():
        spots = [(series.spot(found), found) for series, found in run_of(track_for(name), SPOTS)]
        fitting = sum(
            bool(theme.question(spot.quiz, wording := spot.wording()))
            or any(case.fits(wording) and case.is_fair(wording.analysis) for case in theme.cases)
            for spot, _ in spots
        )
        held += (own := [stands(theme, spot, found.answer) for spot, found in spots])
        different = len({spot.dealt().view for spot, _ in spots})
        report(f"{name}: fit / different / stand", f"{fitting} / {different} / {sum(own)}")
    report("Answers that stand", f"{sum(held)} of {len(held)}", "at least 98%")


def rules():
    """In every decision that a rule of thumb speaks of, clear or not, on hands of their own."""
    for lesson in LESSONS.values():
        series = SpotSeries(lesson.theme, lesson.table, RULES_SEED)
        fine = {case: [] for case in lesson.theme.cases if isinstance(case, MoveCase)}
        for hand in range(1, RULES_HANDS + 1):
            if not (short := [case for case in fine if len(fine[case]) < SPOTS]):
                break
            for _, wording in decisions(series, hand):
                analysis = wording.analysis
                for case in short:
                    if case.move in analysis.legal and case.when(analysis):
                        fine[case].append(judge(analysis, case.move).grade in GOOD)
        for case, found in fine.items():
            report(
                f"{lesson.name}: {case.point}"[:60], f"{sum(found)} of {len(found)}", "graded fine"
            )
        yield from (each for found in fine.values() for each in found)


def unhurried(request, *arguments, **form):
    """A person is never fast enough to meet the rate limit."""
    while (done := timed(request, *arguments, **form))[0].status == 429:
        time.sleep(5)
    assert done[0].status in (200, 204)
    return done


def waits(pupil, start, count):
    """For each spot after the first: the look ahead, the answer, and Next."""
    page, times = unhurried(pupil.get, start)[0], []
    for _ in range(count):
        if not (ahead := page.find(r'hx-post="([^"]*)')):  # the search found no spot
            break
        ahead = unhurried(pupil.post, ahead)[1]
        page, answer = unhurried(pupil.post, page.path, answer=page.find(r'"answer" value="(\w+)'))
        page, following = unhurried(pupil.get, unescape(page.find(r'href="([^"]*/next/)"')))
        times.append((ahead, answer, following))
    return times


def speeds(address):
    player, pupil, rows = Trainee(address, calls_every=None), Person(address), {}
    pupil.post("/play/")
    clicks = []
    for name in THEMES:  # They take turns, so that a busy moment hits them alike.
        clicks += [unhurried(player.click)[1] for _ in range(40)]
        drill = f"/drills/situations/{name}/?table=default"
        rows[name] = waits(pupil, f"/learn/{name}/next/" if name in LESSONS else drill, SPOTS - 1)
        if name in LESSONS:
            unshipped = drill.replace("default", "wild")
            rows[f"{name}, searched for at `wild`"] = waits(pupil, unshipped, SEARCHED)
    click = np.percentile(clicks, 95)
    print(f"The 95th percentile, as a multiple of a coached click's {1000 * click:.0f} ms.")
    for name, times in rows.items():
        ratios = np.percentile(times, 95, axis=0) / click if times else ()
        shown = " / ".join(f"{ratio:.2f}" for ratio in ratios) or "no spot"
        report(f"{name}: ahead / answer / next", shown, "next at most 3")


def main():
    answers()
    followed = list(rules())
    report("Rules of thumb that are graded best or fine", f"{sum(followed)} of {len(followed)}")
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (address, _):
        speeds(address)


if __name__ == "__main__":
    main()
