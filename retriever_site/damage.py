"""Whether the database is damaged. Once one worker of a server knows, they all do."""

from mmap import mmap
from threading import Lock
from time import monotonic

from django.db import connection

from retriever_site import sqlite

ADVICE = "Restore a backup, or salvage it: see “A damaged database” in docs/running.md."
_CORRUPTED = ("XX001", "XX002")  # PostgreSQL's codes for a table and for an index
_QUICK_SECONDS, _WAITS = 0.02, 100

_is_found = mmap(-1, 1)
_looking, _next_look = Lock(), 0.0


def is_known() -> bool:
    return bool(_is_found[0])


def is_shown_by(error: BaseException | None) -> bool:
    """If it is, that is remembered."""
    cause = error and (error.__cause__ or error)
    if is_damage := sqlite.is_damage(cause) or getattr(cause, "sqlstate", None) in _CORRUPTED:
        _is_found[0] = True
    return is_damage


def look() -> bool:
    """Read a SQLite file through, but so seldom that it takes about 1% of the time."""
    global _next_look
    is_due = connection.vendor == "sqlite" and not is_known() and monotonic() >= _next_look
    if is_due and _looking.acquire(blocking=False):
        try:
            started = monotonic()
            if sqlite.first_damage(sqlite.database_file()):
                _is_found[0] = True
            _next_look = monotonic() + _WAITS * (monotonic() - started - _QUICK_SECONDS)
        finally:
            _looking.release()
    return is_known()
