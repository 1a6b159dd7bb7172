"""Values from very many deals, or from fresh ones, which stand for the truth."""

from itertools import combinations
from unittest.mock import patch

from bots.reads import HandWithReads
from coach.analysis import Analysis
from coach.chart import Guide
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from holdem.rules import FOLD


def long_run(analysis, deals):
    """Every move on all of these deals, with no early stop."""
    with patch("coach.playout.values.stages", lambda most: [range(most)]):
        return Analysis(analysis.view, analysis.reads, deals, Guide.VALUES, trial=-1).move_values


def bands_held(analysis, runs, most, long):
    """For each value and each difference that was played out, whether its band held the truth."""
    truth, held = long_run(analysis, long), []
    for run in range(runs):
        found = Analysis(analysis.view, analysis.reads, most, analysis.guide, run).move_values
        for better, worse in combinations([*found.sequels, FOLD], 2):
            ours, theirs = found.gap(better, worse), truth.gap(better, worse)
            held.append(abs(ours.mean - theirs.mean) <= ours.band)
    return held


def gain_over_sound_play(table, seed, number, believed=None):
    """What following the coach in one hand wins beyond the sound player, on average, in big bets.

    It is the sum, over the coach's decisions, of its move's value less sound play's. The values
    come from the true reads, fresh deals, and a sound player to the very end. `believed` is the
    styles, by chair, that the coach is given.
    """
    dealt, gain = TrainingHand.start(table, seed, number, table.fresh_stacks), 0
    while not dealt.betting.is_over:
        seen = dealt
        if believed:
            state = HandWithReads.rebuild(dealt.state.hand, dealt.by_seat(believed))[-1]
            seen = dealt._replace(state=state)
        move = analysis_of(seen).advice
        truth = Analysis(dealt.view, dealt.state.reads, 1_000, Guide.VALUES, trial=-number)
        if truth.sound[move] < 0.999:
            with patch("coach.playout.playouts._TURNS_PLANNED", 0):
                values = truth.move_values.raw
            gain += values[move] - sum(values[each] * p for each, p in truth.sound.items())
        dealt = dealt.act(move)
    return gain / table.big_bet
