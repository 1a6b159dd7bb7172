import subprocess
import sys

PROGRAM = """
from numba.core import dispatcher

from bots.brains import REGISTRY
from bots.tables import TABLES
from game.table.training_table import Dealt, TrainingTable
from game.table.coaching import analysis_of
from holdem.rules import CALL
from retriever_site.warm_up import warm_up

warm_up()
compile = dispatcher.Dispatcher.compile


def say_and_compile(kernel, signature):
    print(kernel.__module__, kernel.__name__)
    return compile(kernel, signature)


dispatcher.Dispatcher.compile = say_and_compile
for brain in REGISTRY.values():
    table = TrainingTable(TABLES["default"].bots).with_brain(brain)
    for number in range(1, 9):
        dealt = Dealt.start(table, 1, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            analysis = analysis_of(dealt, deals=100)
            analysis.values, analysis.equity
            dealt = dealt.act(CALL)
        dealt.state.hand.outcome()
"""


def test_no_hand_against_any_brain_waits_for_the_compiler():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
