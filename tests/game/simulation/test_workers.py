import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client

from holdem.workers import WorkersFailed, local
from tests.hands import command_json
from tests.processes import RETRIEVER, free_port, run, running, wait_until

SIMULATE = (
    "simulate",
    "--hands",
    "700",
    "--seats",
    "lag,rock",
    "--hero",
    "lag",
    "--versus",
    "textbook",
    "--deals",
    "100",
    "--audit",
)
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def without_time(report):
    return {key: value for key, value in report.items() if key != "seconds"}


@pytest.fixture(scope="module")
def on_one_job(tmp_path_factory):
    path = tmp_path_factory.mktemp("one") / "hands.phhs"
    return without_time(command_json(*SIMULATE, "--export", path)), path.read_bytes()


@pytest.mark.long
def test_two_jobs_give_the_same_output_as_one(on_one_job, tmp_path):
    report = command_json(*SIMULATE, "--jobs", "2", "--export", tmp_path / "hands.phhs")
    assert (without_time(report), (tmp_path / "hands.phhs").read_bytes()) == on_one_job


def start_cluster(stack, folder, *workers):
    """Its address, and its processes by name."""
    port = free_port()
    address, dask = f"tcp://127.0.0.1:{port}", (sys.executable, "-m", "dask")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    ready = folder / "scheduler.json"
    scheduler = (*dask, "scheduler", "--port", str(port), "--scheduler-file", str(ready))
    processes = {"scheduler": stack.enter_context(running(*scheduler, *local, **QUIET))}
    wait_until(ready.exists)  # A client that connects any sooner may never be answered.
    worker = (*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local, "--name")
    for name in workers:
        processes[name] = stack.enter_context(running(*worker, name, **QUIET))
    return address, processes


@pytest.mark.long
def test_so_does_a_cluster_that_loses_a_worker_in_mid_run(on_one_job, tmp_path):
    with ExitStack() as stack:
        address, processes = start_cluster(stack, tmp_path, "doomed", "other")
        client = stack.enter_context(Client(address, timeout=60, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        where = next(
            key
            for key, each in client.scheduler_info()["workers"].items()
            if each["name"] == "doomed"
        )

        arguments = (
            *SIMULATE,
            "--json",
            "--scheduler",
            address,
            "--export",
            str(tmp_path / "hands.phhs"),
        )
        simulation = stack.enter_context(running(*RETRIEVER, *arguments, stdout=subprocess.PIPE))
        wait_until(lambda: client.processing()[where])
        processes["doomed"].kill()
        assert simulation.poll() is None
        report = json.loads(simulation.communicate(timeout=300)[0])
    assert (without_time(report), (tmp_path / "hands.phhs").read_bytes()) == on_one_job


IMPATIENT_RETRIEVER = """
from holdem import workers
from retriever_site.program import main

workers._WAIT_FOR_WORKERS_SECONDS = 1
main()
"""


@pytest.mark.long
@pytest.mark.parametrize(("lost", "words"), [("scheduler", "was lost"), ("worker", "no workers")])
def test_losing_the_scheduler_or_the_last_worker_gets_one_line(lost, words, tmp_path):
    with ExitStack() as stack:
        address, processes = start_cluster(stack, tmp_path, "worker")
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
            arguments = ("simulate", "--hands", "1000000", "--hero", "lag", "--scheduler", address)
            command = (sys.executable, "-c", IMPATIENT_RETRIEVER, *arguments)
            simulation = stack.enter_context(running(*command, stderr=subprocess.PIPE))
            wait_until(lambda: any(client.processing().values()))
        processes[lost].kill()
        said = simulation.communicate(timeout=90)[1]
    assert (simulation.returncode, len(said.splitlines())) == (1, 1), said
    assert words in said


@pytest.mark.long
def test_an_unreachable_scheduler_gets_one_line():
    result = run(*RETRIEVER, "simulate", "--scheduler", f"127.0.0.1:{free_port()}")
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert "No Dask scheduler answers" in result.stderr


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
def test_stopping_leaves_no_worker_behind(how, tmp_path):
    export = tmp_path / "hands.phhs"
    arguments = (
        "simulate",
        "--hands",
        "1000000",
        "--hero",
        "lag",
        "--jobs",
        "2",
        "--export",
        str(export),
    )
    as_in_a_terminal = {
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with running(*RETRIEVER, *arguments, stderr=subprocess.PIPE, **as_in_a_terminal) as simulation:
        wait_until(lambda: export.exists() and export.stat().st_size)
        children = psutil.Process(simulation.pid).children()
        assert len(children) >= 2
        if how == "Ctrl-C":
            os.killpg(simulation.pid, signal.SIGINT)
            assert simulation.communicate(timeout=30)[1] == "CommandError: Stopped.\n"
            assert simulation.returncode == 130
        else:
            simulation.kill()
        wait_until(lambda: all(map(has_ended, children)), seconds=30)


STOP_WHILE_RESULTS_ARRIVE = """
import time
from holdem import workers

try:
    with workers.local(2) as (pool, _):
        sending = [pool.submit(bytes, 30_000_000) for _ in range(20)]
        sending[1].result()
        time.sleep(0.02)
        raise KeyboardInterrupt
except KeyboardInterrupt:
    print("Stopped.")
"""


def test_stopping_does_not_wait_for_a_result_that_was_half_sent():
    command = (sys.executable, "-c", STOP_WHILE_RESULTS_ARRIVE)
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as script:
        assert script.communicate(timeout=30) == ("Stopped.\n", "")


def test_a_worker_that_dies_gets_one_line():
    with pytest.raises(WorkersFailed, match="died"), local(2) as (pool, _):
        pool.submit(os._exit, 1).result()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_windows_is_asked_for_no_more_processes_than_it_allows(monkeypatch):
    monkeypatch.setattr("holdem.workers.sys", SimpleNamespace(platform="win32"))
    with local(64) as workers:
        assert workers.size == workers.executor._max_workers == 60
