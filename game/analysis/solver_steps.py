"""Solving for the board, a step at a time, in bounded memory for the whole server.

A river takes a moment and is solved on the spot. A turn needs up to 100 MB. So only the request
that holds the folder's lock may work on one, on one thread, and between steps its tables wait in a
file, where any worker can take them up. No request waits for the lock.
"""

import json
import os
from contextlib import suppress
from math import ceil
from pathlib import Path
from threading import Lock
from time import monotonic, time
from typing import Literal, NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from filelock import FileLock, Timeout

from core.pacing import for_a_step
from game.analysis import solving
from game.analysis.solving import Answer, Problem, SolverRun
from holdem.errors import TooMuchWork
from holdem.rules import Street
from holdem.solver.cfr import Check
from holdem.solver.solution import warm_up

MOST_PAUSED = 3
_PATIENCE_SECONDS = 3  # A paused turn that nobody has asked for since gives way to a new one.
_KEPT = {"TIMEOUT": 24 * 3600, "OPTIONS": {"MAX_ENTRIES": 60}}  # answers, of under 1 MB each

_recent: LRUCache[str, Answer] = LRUCache(8)
_RECENT_LOCK = Lock()
_is_loaded = False


class SolverProgress(NamedTuple):
    stage: Literal["compiling", "waiting", "solving", "locking"]
    checks: tuple[Check, ...] = ()
    done: float = 0  # from 0 to 1, of this stage
    seconds_left: int | None = None


class SolverSteps:
    """One request's work. With `goes_on` it may take one step. `progress` says what is left."""

    def __init__(self, goes_on: bool) -> None:
        self.goes_on, self.progress = goes_on, SolverProgress("solving")
        self.folder: Path = settings.DATA_DIR / "solver"

    def answer_to(self, problem: Problem) -> Answer | None:
        with _RECENT_LOCK:
            if answer := _recent.get(problem.key):
                return answer
        try:
            answer = self._worked_out(problem)
        except Timeout:
            self.progress = SolverProgress("waiting")
        except OSError as error:
            reason = f"The solver cannot keep its work in the data folder: {error.strerror}."
            raise TooMuchWork(reason) from None
        if answer:
            with _RECENT_LOCK:
                _recent[problem.key] = answer
        return answer

    def _worked_out(self, problem: Problem) -> Answer | None:
        from holdem.kernels.compiler import fingerprint

        if not self._has_kernels():
            self.progress = SolverProgress("compiling")
            return None
        if problem.betting.street is Street.RIVER:
            for _ in (run := SolverRun(problem)).pieces():
                pass
            return run.answer()
        key, answers = f"{fingerprint(solving.__name__)}-{problem.key}", self._answers()
        answer: Answer | None = answers.get(key)
        _ = answer or problem.subgame  # which refuses at once what cannot be solved
        if not answer and self.goes_on:
            self.goes_on, file = False, self.folder / f"{key}.paused"
            with suppress(FileNotFoundError):
                os.utime(file)
            with self._lock():
                if answer := answers.get(key) or self._step(problem, file):
                    answers.set(key, answer)
        return answer

    def _answers(self) -> FileBasedCache:
        return FileBasedCache(str(self.folder), _KEPT)

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "lock", blocking=False)

    def _has_kernels(self) -> bool:
        """The compiler would slow every game and never give its memory back, so a child runs it."""
        global _is_loaded
        from holdem.kernels.compiler import can_store, compile_in_a_child, loads

        _is_loaded = _is_loaded or loads(warm_up)
        if not _is_loaded and self.goes_on:
            with self._lock():
                if can_store():
                    compile_in_a_child(warm_up)
                warm_up()
            _is_loaded = True
        return _is_loaded

    def _step(self, problem: Problem, file: Path) -> Answer | None:
        if not file.exists() and not self._makes_room():
            self.progress = SolverProgress("waiting")
            return None
        run = SolverRun(problem) if not file.exists() else _resumed(problem, file)
        solver, started = run.solver, monotonic()
        before = solver.iterations, run.deals_locked
        for _ in for_a_step(run.pieces()):
            pass
        seconds = monotonic() - started
        if run.is_done:
            file.unlink(missing_ok=True)
            return run.answer()
        _pause(run, file)
        checks = tuple(solver.checks)
        if solver.is_done:
            done, left = run.deals_locked, run.deals_to_lock - run.deals_locked
            pace = seconds / (done - before[1] + solver.iterations - before[0])
            self.progress = SolverProgress(
                "locking", checks, done / (done + left), ceil(pace * left)
            )
        else:
            done, left = solver.iterations, solver.iterations_left
            time_left = ceil(seconds / (done - before[0]) * (left + run.deals_to_lock))
            self.progress = SolverProgress("solving", checks, done / (done + left), time_left)
        return None

    def _makes_room(self) -> bool:
        for each in self.folder.glob("*.paused"):
            if abs(time() - each.stat().st_mtime) > _PATIENCE_SECONDS:
                each.unlink()
        return len(list(self.folder.glob("*.paused"))) < MOST_PAUSED


def _pause(run: SolverRun, file: Path) -> None:
    """The counts are written last, so a file that was cut short has none."""
    solver = run.solver
    try:
        with file.open("wb") as out:
            out.write(solver.memory.data)
            out.write(json.dumps([solver.iterations, solver.checks, run.deals_locked]).encode())
    except OSError:
        file.unlink(missing_ok=True)
        raise


def _resumed(problem: Problem, file: Path) -> SolverRun:
    run = SolverRun(problem)
    with file.open("rb") as source, suppress(ValueError):
        source.seek(run.solver.memory.nbytes)
        run.solver.iterations, checks, run.deals_locked = json.load(source)
        run.solver.checks = [Check(*each) for each in checks]
        source.seek(0)
        source.readinto(run.solver.memory.data)
    return run
