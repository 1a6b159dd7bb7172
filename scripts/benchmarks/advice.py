"""How sound the coach's advice, grades and bands are. About ten minutes.

`scripts/bench advice PART…` runs only those of `PARTS`.
"""

import os
import sys
from itertools import islice

import numpy as np

from bots.style import HUMAN, parse_style
from bots.tables import TABLES
from coach.analysis import DEALS
from coach.playout.sound_play import sound_style
from coach.report.counts import added_up, count
from coach.report.decisions import grade_hand
from coach.report.summary import Summary
from game.analysis.sheet import Grid
from game.course.themes import table_of
from game.table.coaching import with_coach
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import workers
from holdem.equity.estimate import Z95
from scripts.benchmarks.timing import report
from tests.coach import spots
from tests.coach.habits import decisions, shares_of
from tests.coach.long_runs import bands_held, gain_over_sound_play

SEED = 2027


def share(found):
    return f"{np.mean(found):.1%} of {len(found):,}"


def known_answers(_):
    missed = spots.missed()
    report("Known spots right", f"{len(spots.SPOTS) - len(missed)} of {len(spots.SPOTS)}", missed)
    for what, grid in {
        "Heads-up, the button": Grid(table_of("regular"), 1, "first-in"),
        "Heads-up, the big blind against a raise": Grid(table_of("regular"), 0, "steal"),
        "Six seats, the small blind against a steal": Grid(table_of("regular " * 5), 0, "steal"),
    }.items():
        report(f"{what}: fold / call / raise", " / ".join(map("{:.0%}".format, shares_of(grid))))


def graded_sound_player(name):
    table, rows = TrainingTable.ready_made(name), []
    for number in range(1, 601):
        dealt = TrainingHand.start(table, SEED, number, table.fresh_stacks, sound_style())
        while not dealt.betting.is_over:
            dealt = dealt.act_as_bot()
        coached = with_coach(dealt, table)
        rows.append(count(coached, grade_hand(coached)))
    return Summary(added_up(rows))


def sound_grades(pool):
    for name, summary in zip(TABLES, pool.map(graded_sound_player, TABLES), strict=True):
        errors = f"{1 - summary.good.value:.1%} of {summary.totals.decisions:,}"
        named = [habit.key for habit in summary.habits]
        named += [each.name for each in summary.statistics() if each.verdict]
        report(f"{name}: the sound player's errors", errors, f"named: {named or 'nothing'}")


def held_at(name):
    met = islice(decisions(name, 1000, SEED), 50)
    return [held for analysis in met for held in bands_held(analysis, 5, DEALS, long=100_000)]


def bands(pool):
    names = ("default", "six-max", "heads-up", "card-room")
    for name, held in zip(names, pool.map(held_at, names), strict=True):
        report(f"{name}: bands that held a long run's answer", share(held), "at least 93%")


def gains_at(run):
    name, believed = run
    table = TrainingTable.ready_made(name)
    return [gain_over_sound_play(table, SEED, number, believed) for number in range(1, 3001)]


def gains(pool):
    runs = {
        "Heads-up, if a sound player is taken for a regular": (
            "sound-heads-up",
            (HUMAN, parse_style("regular")),
        ),
        "At the default table, under the chart": ("default", None),
    }
    for what, found in zip(runs, pool.map(gains_at, runs.values()), strict=True):
        mean, band = 100 * np.mean(found), 100 * Z95 * np.std(found) / np.sqrt(len(found))
        report(what, f"{mean:+.1f} ±{band:.1f}", "big bets per 100 beyond sound play")


PARTS = {part.__name__: part for part in (known_answers, sound_grades, bands, gains)}


def main(*names):
    with workers.local(max(os.cpu_count(), 2)) as pool:
        for name in names or PARTS:
            PARTS[name](pool.executor)


if __name__ == "__main__":
    main(*sys.argv[1:])
