"""Long work in batches, on local processes or a Dask cluster, with the same result on any."""

import logging
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

from holdem.errors import quoted

OnProgress: TypeAlias = Callable[[float], None]  # told the fraction done
_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_MOST_ON_WINDOWS = 60  # processes in a pool, past which loky warns
_CONNECT_SECONDS = 5
_WAIT_FOR_WORKERS_SECONDS = 30


def batches_of(items: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, items)) for start in range(0, items, size))


def in_order(
    workers: Executor | None, work: Callable[[_Job], _Result], jobs: Iterable[_Job], ahead: int
) -> Iterator[_Result]:
    """Like `Executor.map`, but with only a few jobs in hand, so that memory stays flat."""
    if workers is None:
        yield from map(work, jobs)
        return
    running: deque[Future[_Result]] = deque()
    for job in jobs:
        running.append(workers.submit(work, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


class WorkersFailed(Exception):
    """The workers could not be reached, or died."""


class Workers(NamedTuple):
    executor: Executor | None  # None for this process
    size: int


@contextmanager
def local(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(None, 1)
        return
    from loky import BrokenProcessPool, ProcessPoolExecutor

    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent, initargs=(os.getpid(),))
    try:
        yield Workers(pool, jobs)
    except BrokenProcessPool:
        raise WorkersFailed("A worker process died, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(kill_workers=True)  # Nobody is left to want a result.


def _serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and stop if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask runs a dead worker's batches again elsewhere, and they come out the same."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        raise WorkersFailed('--scheduler needs Dask: pip install ".[cluster]"') from None
    for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise WorkersFailed(
            f"No Dask scheduler answers at {quoted(address)}. "
            "Start one with `dask scheduler`, and give its address like tcp://127.0.0.1:8786."
        ) from None
    lost = f"The connection to the Dask scheduler at {quoted(address)} was lost."
    deserted = f"The scheduler at {quoted(address)} has no workers."
    is_deserted = threading.Event()

    def stop_if_deserted() -> None:
        """Dask would wait for ever for another worker to join."""
        with suppress(Exception):  # A lost scheduler is reported by whoever wanted a result.
            while client.status == "running":
                if not _has_workers(client):
                    is_deserted.set()
                    client.close()
                time.sleep(1)

    with client:
        try:
            if not _has_workers(client):
                raise WorkersFailed(deserted)
            threading.Thread(target=stop_if_deserted, daemon=True).start()
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except KilledWorker:
            raise WorkersFailed("Every worker that tried one batch died. See their logs.") from None
        except Exception as error:
            if is_deserted.is_set():
                raise WorkersFailed(deserted) from None
            # What Dask raises depends on what it was doing at that moment.
            if client.status != "running" or isinstance(error, CancelledError | CommClosedError):
                raise WorkersFailed(lost) from None
            raise


def _has_workers(client: Any) -> bool:
    deadline = time.monotonic() + _WAIT_FOR_WORKERS_SECONDS
    while not client.nthreads():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True
