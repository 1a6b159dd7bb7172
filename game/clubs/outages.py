"""When the last outage ended, so that time in which nobody could play is not counted.

An outage is a database that refuses writes, or a jump in the server's time, as when its computer
sleeps. The database cannot hold that fact, and a full disk has no room for a file. So it is kept in
memory, which the workers that a server forks all share.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from mmap import mmap
from threading import Thread
from time import sleep, time

from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver

JUMP_SECONDS = 5
_FAILURES = (OperationalError, InterfaceError)
_ended = memoryview(mmap(-1, 8)).cast("d")  # seconds since 1970, and infinite while one lasts
_ticked = memoryview(mmap(-1, 8)).cast("d")  # 0 unless a server is watching the clock


@contextmanager
def watching() -> Iterator[None]:
    try:
        yield
    except _FAILURES:
        _ended[0] = inf
        raise


@receiver(got_request_exception)
def _watch_requests(**about: object) -> None:
    """A move can fail before it reaches its table."""
    if isinstance(sys.exception(), _FAILURES):
        _ended[0] = inf


def watch_the_clock() -> None:
    """Without this, a server that was asleep could not be told from one that nobody visited."""

    def tick_for_ever() -> None:
        while True:
            sleep(1)
            _tick()

    if not _ticked[0]:
        _ticked[0] = time()
        Thread(target=tick_for_ever, daemon=True).start()


def _tick() -> None:
    now = time()
    if abs(now - _ticked[0]) > JUMP_SECONDS and _ended[0] != inf:
        _ended[0] = now
    _ticked[0] = now


def note_write(now: float) -> None:
    if _ended[0] == inf:
        _ended[0] = now


def last_ended(now: float) -> float:
    """0 if there has been none. One that lasts ends now, should this request's write succeed."""
    if _ticked[0]:
        _tick()  # After a sleep, a request may wake before the thread does.
    return min(_ended[0], now)


def forget() -> None:
    _ended[0] = 0
