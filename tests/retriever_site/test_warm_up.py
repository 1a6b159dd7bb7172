"""Each program runs in a process of its own, in which no test has loaded a kernel."""

import platform
import signal
import subprocess
import sys

import grimp
import psutil
import pytest

from tests.processes import ROOT, run, running, wait_until

WARM_UP = """
from retriever_site import warm_up

warm_up.warm_up()
"""


def printed_by(program, *arguments, **environment):
    result = run(sys.executable, "-c", program, *arguments, **environment)
    assert result.returncode == 0, result.stderr
    return result.stdout


MISSED = f"""{WARM_UP}
import sys
from importlib import import_module
from inspect import ismodule

from numba.extending import is_jitted

from holdem.solver import solution

assert "holdem.kernels.regrets" not in sys.modules, "The solver would slow the first start."
solution.warm_up()


def kernels_in(names):
    modules = map(import_module, names.split())
    return {{each for module in modules for each in vars(module).values() if is_jitted(each)}}


kernels, for_commands = map(kernels_in, sys.argv[1:])
# A page calls no step itself, and a few of them serve only a command's kernels.
kernels -= {{each for each in for_commands if each.targetoptions.get("_nrt") is False}}
reached, wanted = set(), [each for each in kernels if each.signatures]
while wanted:  # A kernel from the cache holds the code of all that it calls.
    if (kernel := wanted.pop()) not in reached:
        reached.add(kernel)
        names = kernel.py_func.__code__.co_names
        named = [*map(kernel.py_func.__globals__.get, names)]
        named += [vars(each).get(name) for each in filter(ismodule, named) for name in names]
        wanted += filter(is_jitted, named)
print(len(kernels), *sorted(each.__name__ for each in kernels - reached))
"""


def test_every_kernel_that_a_page_can_import_is_warmed_up_at_the_start_or_for_the_solver():
    packages = [path.parent.name for path in ROOT.glob("*/__init__.py")]
    graph = grimp.build_graph(*set(packages) - {"scripts", "tests"}, cache_dir=None)
    urls = [each for each in graph.modules if each.endswith(".urls")]
    for_pages = set().union(*map(graph.find_upstream_modules, urls))
    with_kernels = graph.find_modules_that_directly_import("holdem.kernels.compiler")
    modules = with_kernels & for_pages, with_kernels - for_pages
    count, *missed = printed_by(MISSED, *map(" ".join, modules)).split()
    assert int(count) > 50
    assert missed == []


NEW_ARGUMENTS = f"""{WARM_UP}
from numba.core import event

from bots.brains import REGISTRY
from game.simulation.simulation import simulated_outlook
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from game.table.coaching import analysis_of
from holdem.rules import CALL

# The lock is taken to compile a kernel for new types of arguments, or to load it.
with event.install_recorder("numba:compiler_lock") as recorder:
    simulated_outlook("lag", "card-room")
    for brain in REGISTRY.values():
        for name in ("default", "card-room"):
            table = TrainingTable.ready_made(name).with_brain(brain)
            for number in range(1, 7):
                dealt = TrainingHand.start(table, 1, number, table.fresh_stacks)
                while not dealt.betting.is_over:
                    analysis = analysis_of(dealt, deals=100)
                    analysis.values, analysis.textbook_values, analysis.equity
                    dealt = dealt.act(CALL)
                dealt.state.hand.outcome()
print(len(recorder.buffer))
"""


def test_no_hand_against_any_brain_waits_for_the_compiler():
    assert printed_by(NEW_ARGUMENTS) == "0\n"


def test_a_second_start_compiles_nothing():
    printed_by(WARM_UP)
    assert run(sys.executable, "-c", WARM_UP).stderr == ""


# All the jobs would take half a minute, so these programs have one small one.
ONE_JOB = """
from functools import partial

from holdem.evaluator import evaluate
from retriever_site import warm_up

warm_up._JOBS[:] = [partial(evaluate, (0, 1, 2, 3, 4))] * 2
"""
COMPILED_HERE = """
import psutil
from numba.core import event

from retriever_site.warm_up import warm_up

with event.install_recorder("numba:run_pass") as recorder:
    warm_up()
print(bool(recorder.buffer), psutil.Process().children())
"""


@pytest.mark.parametrize("is_writable", [True, False])
@pytest.mark.long
def test_a_first_start_compiles_in_children_if_they_can_hand_the_code_over(tmp_path, is_writable):
    (tmp_path / "sitecustomize.py").write_text(ONE_JOB)
    cache = tmp_path / ("cache" if is_writable else "sitecustomize.py")
    places = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(cache)}
    result = run(sys.executable, "-c", COMPILED_HERE, **places)
    assert result.stdout == f"{not is_writable} []\n"
    (notice,) = result.stderr.splitlines()
    assert ("Only the first start" in notice) == is_writable


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.long
def test_stopping_a_first_start_stops_its_compilers(tmp_path, how):
    command = (sys.executable, "-m", "retriever_site", "--port", "0", "--no-browser")
    places = {"RETRIEVER_DATA_DIR": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    options = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with running(*command, env=places, stderr=subprocess.PIPE, **options) as server:
        wait_until(lambda: any(tmp_path.rglob("*.nbc")))
        assert psutil.Process(server.pid).children()
        server.send_signal(how)
        # The pipe stays open for as long as any of its descendants lives.
        (notice,) = server.communicate(timeout=60)[1].splitlines()
    assert notice.startswith("Compiling")
    assert not any(tmp_path.rglob("*_play_deals*.nbc"))


ARENAS = """
import ctypes
from threading import Thread

import retriever_site.wsgi

thread = Thread(target=bytearray, args=[10_000])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has arenas")
@pytest.mark.parametrize(("chosen", "is_one"), [({}, True), ({"MALLOC_ARENA_MAX": "4"}, False)])
@pytest.mark.long
def test_a_server_has_one_arena_unless_it_is_given_a_number(tmp_path, chosen, is_one):
    places = {
        "RETRIEVER_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "retriever_site.settings",
    }
    said = run(sys.executable, "-c", ARENAS, **places, **chosen).stderr
    assert (said.count("Arena ") == 1) == is_one, said


CYCLES = """
import weakref

from django.core.signals import request_started

import retriever_site.wsgi
from retriever_site.start_up import prepare

prepare()


class Cycle:
    def __init__(self):
        self.itself = self


overlapping = Cycle()
old = weakref.ref(overlapping)
request_started.send(None)
del overlapping
young = weakref.ref(Cycle())
request_started.send(None)
print(young())
for _ in range(50):
    request_started.send(None)
print(old())
"""


@pytest.mark.long
def test_a_server_frees_what_earlier_requests_left_in_cycles(tmp_path):
    settings = {"DJANGO_SETTINGS_MODULE": "retriever_site.settings"}
    assert printed_by(CYCLES, RETRIEVER_DATA_DIR=str(tmp_path), **settings) == "None\nNone\n"
