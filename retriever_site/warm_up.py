"""Compile every kernel before the first request, so that no click waits for the compiler."""

import sys
from threading import Timer

from bots.brains import REGISTRY
from bots.tables import TABLES
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.equity.calculate import warm_up as warm_up_equity
from holdem.rules import CALL, Street

_PATIENCE_SECONDS = 3


def warm_up() -> None:
    message = "Compiling for this computer. Only the first start takes this long."
    notice = Timer(_PATIENCE_SECONDS, print, [message], {"file": sys.stderr, "flush": True})
    notice.daemon = True
    notice.start()
    warm_up_equity()
    for brain in REGISTRY.values():
        _play_to_a_showdown(TrainingTable(TABLES["heads-up"].bots).with_brain(brain))
    notice.cancel()


def _play_to_a_showdown(table: TrainingTable) -> None:
    for number in range(1, 100):
        dealt = TrainingHand.start(table, 0, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            analysis = analysis_of(dealt, deals=500)
            _ = analysis.values, analysis.equity
            if dealt.betting.street is Street.FLOP:
                _ = analysis.standing.helping_and_hurting
            dealt = dealt.act(CALL)
        if dealt.state.hand.is_showdown:
            dealt.state.hand.outcome()
            return
