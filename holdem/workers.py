"""Where batches run: on local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import NamedTuple

from holdem.errors import quoted

_CONNECT_SECONDS = 5
_WAIT_FOR_WORKERS_SECONDS = 30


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
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _serve_parent)
    try:
        yield Workers(pool, jobs)
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        # The pool would wait for ever on a half-sent result while this end of its pipe is open.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        if isinstance(error, BrokenProcessPool):
            raise WorkersFailed("A worker process died, perhaps for lack of memory.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and stop if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask runs a dead worker's batches again elsewhere, and they come out the same."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise WorkersFailed('--scheduler needs Dask: pip install ".[cluster]"') from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise WorkersFailed(
            f"No Dask scheduler answers at {quoted(address)}. "
            "Start one with `dask scheduler`, and give its address like tcp://127.0.0.1:8786."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError:
            raise WorkersFailed(f"The scheduler at {quoted(address)} has no workers.") from None
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except KilledWorker:
            raise WorkersFailed("Every worker that tried one batch died. See their logs.") from None
