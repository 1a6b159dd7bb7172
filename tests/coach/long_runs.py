"""Values from very many deals, which stand for the truth."""

from itertools import combinations
from unittest.mock import patch

from coach.analysis import Analysis
from coach.chart import Guide


def long_run(analysis, deals):
    """Every move on all of these deals, with no early stop."""
    with patch("coach.playout.values.stages", lambda most: [range(most)]):
        return Analysis(
            analysis.view, analysis.reads, ("long",), deals, Guide.VALUES
        ).playout_values


def bands_held(analysis, runs, most, long):
    """For each value and each difference that was played out, whether its band held the truth."""
    truth, held = long_run(analysis, long), []
    for run in range(runs):
        found = Analysis(analysis.view, analysis.reads, (run,), most, analysis.guide).playout_values
        pairs = [(found.value(move), truth.value(move)) for move in found.played]
        if len(found.played) == 2:
            pairs += [(found.gap(*two), truth.gap(*two)) for two in combinations(found.played, 2)]
        held += [abs(ours.mean - theirs.mean) <= ours.band for ours, theirs in pairs]
    return held
