"""Compile or load every kernel that a page can reach, so that no click waits for the compiler.

The solver's are left until someone first asks for it: see `game.analysis.solver_steps`.
"""

import gc
import signal
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import as_completed
from contextlib import suppress
from functools import partial

from bots.brains import FOR_NEW_BOTS, REGISTRY
from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, play_compiled
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import workers
from holdem.equity.calculate import warm_up as warm_up_equity
from holdem.rules import CALL, Street

_NOTICE = "Compiling for this computer. Only the first start takes this long."
_NOWHERE = "Compiling for this computer, as every start will until its cache can be written to."
_BYTES_A_COMPILER = 400 * 2**20


def _play_to_a_showdown(brain: str, plays_out: bool) -> None:
    bots, rake = TABLES["heads-up"].bots, TABLES["card-room"].rake
    table = TrainingTable(bots, rake=rake).with_brain(REGISTRY[brain])
    for number in range(1, 100):
        dealt = TrainingHand.start(table, 0, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            analysis = analysis_of(dealt, deals=500)
            _ = analysis.values if plays_out else analysis.textbook_values, analysis.equity
            if dealt.betting.street is Street.FLOP:
                _ = analysis.standing.helping_and_hurting
            dealt = dealt.act(CALL)
        if dealt.state.hand.is_showdown:
            dealt.state.hand.outcome()
            return


def _simulate() -> None:
    plan = SimulationPlan(TrainingTable.ready_made("default"), parse_hero("regular"), 1)
    play_compiled(plan, range(1))


# A process loads whatever another has compiled by then. So the longest job is first, and those
# that share its kernels are last.
_JOBS: list[Callable[[], None]] = [
    partial(_play_to_a_showdown, FOR_NEW_BOTS.name, plays_out=True),
    warm_up_equity,
    *(partial(_play_to_a_showdown, name, plays_out=False) for name in REGISTRY),
    _simulate,
]


def _do_every_job() -> None:
    for job in _JOBS:
        job()


def warm_up() -> None:
    """The compiler never gives its memory back, so it runs here only if no child could do it."""
    from holdem.kernels.compiler import can_store, compile_in_a_child, loads

    if loads(_do_every_job):
        return
    print(_NOTICE if can_store() else _NOWHERE, file=sys.stderr, flush=True)
    if can_store():
        compile_in_a_child(compile_all)  # A pool's helper processes last as long as its owner.
    _do_every_job()


def _compile(job: Callable[[], None]) -> None:
    gc.set_threshold(200_000)  # The compiler makes millions of objects, and most of them last.
    job()


class _CompiledSoFar:
    """A count that keeps moving while the long jobs hold the bar still."""

    def __init__(self) -> None:
        from holdem.kernels.compiler import stored_count

        self._count, self._before = stored_count, stored_count()

    def __rich__(self) -> str:
        return f"{self._count() - self._before} functions compiled"


def compile_all() -> None:
    """Fill the cache, using every core. It is the whole work of a process."""
    from loky import cpu_count
    from psutil import virtual_memory
    from rich.console import Console
    from rich.progress import BarColumn, Progress, RenderableColumn, TimeElapsedColumn

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server stops it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    columns = BarColumn(), RenderableColumn(_CompiledSoFar()), TimeElapsedColumn()
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=2,
        disable=not sys.stderr.isatty(),
    )
    size = min(cpu_count(), len(_JOBS), virtual_memory().available // _BYTES_A_COMPILER or 1)
    # If a worker dies, the server compiles what is left.
    with suppress(workers.WorkersFailed), workers.local(size) as (pool, _), bar:
        done: Iterable[object] = map(_compile, _JOBS)
        if pool:
            done = as_completed([pool.submit(_compile, job) for job in _JOBS])
        for _job in bar.track(done, len(_JOBS)):
            pass
