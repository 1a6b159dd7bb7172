"""How sound the coach's advice and bands are, and how fast it plays out. About half an hour."""

from itertools import islice

import numpy as np

from bots.tables import TABLES
from coach.analysis import DEALS
from coach.playout.values import betting_can_follow, play_out
from holdem.rules import FOLD
from holdem.streams import Stream
from scripts.benchmarks.timing import fastest, report, spread
from tests.coach import spots
from tests.coach.habits import decisions, habits
from tests.coach.long_runs import bands_held

_CROWD = 7  # opponents still in, before the flop


def share(found):
    return f"{np.mean(found):.1%} of {len(found):,}"


def play_out_time(analysis):
    """For every move on 1,000 deals."""
    betting, deals = analysis.view.betting, analysis.deals
    moves = [m for m in analysis.legal if m is not FOLD and betting_can_follow(betting, m)]
    arguments = analysis.view, analysis.reads, deals, moves, range(1000)
    return moves and fastest(lambda: play_out(*arguments, Stream()), rounds=3)


def main():
    timed = [(len(a.view.opponents), play_out_time(a)) for a in decisions("default", 300)]
    report("Playing out 1,000 deals", spread([took for _, took in timed if took]))
    report("The same in a crowd", spread([took for n, took in timed if took and n >= _CROWD]))
    missed = spots.missed()
    report("Known spots right", f"{len(spots.SPOTS) - len(missed)} of {len(spots.SPOTS)}", missed)
    for name in (name for name, lineup in TABLES.items() if not lineup.rake):
        held = []
        for analysis in islice(decisions(name, 1000), 100):
            held += bands_held(analysis, runs=10, most=DEALS, long=300_000)
        report(f"{name}: bands that held a long run's answer", share(held), "at least 93%")
        for habit, found in habits(name, 5000).items():
            report(f"{name}: {habit}", share(found))


if __name__ == "__main__":
    main()
