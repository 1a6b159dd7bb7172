"""What a server does before its first request, and after its last."""

import atexit
import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from time import time

from django.core.management import CommandError, call_command
from django.core.signals import request_started
from django.db import DatabaseError, OperationalError, connection, connections

from retriever_site import damage, sqlite
from retriever_site.queueing import switch_seconds

_M_ARENA_MAX = -8  # from malloc.h
_OBJECTS_A_REQUEST = 20_000  # more than a click keeps, so that none of them grows old
_REQUESTS_A_FULL_COLLECTION = 50

_requests = count(1)


@contextmanager
def one_line_if_the_database_fails() -> Iterator[None]:
    try:
        yield
    except CommandError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        if damage.is_shown_by(error):
            name = connection.settings_dict["NAME"]
            sys.exit(f"The database {name} is damaged ({reason}). {damage.ADVICE}")
        if not isinstance(error, OperationalError) and "database" not in str(error):
            raise
        from retriever_site.health import is_disk_full

        if reason.startswith(sqlite.MISSING):
            sys.exit(f"Cannot use the database: {reason}.")
        if is_disk_full():
            sys.exit("Cannot use the database: its disk is full. Free some space, and try again.")
        sys.exit(
            f"Cannot use the database: {reason}. Check DATABASE_URL or the data folder, "
            "and that the database is running."
        )


def check() -> bool:
    """Returns whether the database has every migration. It exits if a server must not start."""
    from retriever_site import upgrading

    with one_line_if_the_database_fails(), upgrading.alone():
        is_migrated = upgrading.check_database()
        upgrading.ensure_secret_key()
        upgrading.hide_from_others()
    return is_migrated


def open_database() -> None:
    """For any server, as it loads the application."""
    from game.clubs import outages

    # A click gives up the interpreter at every query. By default it would wait 5 ms each time
    # for a thread that is grading an import.
    sys.setswitchinterval(switch_seconds())
    _use_one_arena()
    if check():
        _resume()
    connections.close_all()  # a connection must not be shared with forked workers
    outages.watch_the_clock()
    atexit.register(close_database)


def _use_one_arena() -> None:
    """glibc would give each thread a heap of its own, and each would keep its greatest size."""
    is_ours_to_set = sys.platform == "linux" and "MALLOC_ARENA_MAX" not in os.environ
    if is_ours_to_set and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):  # not in musl
        mallopt(_M_ARENA_MAX, 1)


def prepare() -> None:
    """For our own two servers, once they have loaded the application."""
    from retriever_site.warm_up import warm_up

    with one_line_if_the_database_fails():
        call_command("migrate", verbosity=0, skip_checks=True)
    warm_up()
    _resume()
    if damage.is_known():
        said = "The database is damaged, so nothing more will be stored in it."
        print(said, damage.ADVICE, file=sys.stderr, flush=True)
    connections.close_all()
    gc.freeze()  # or each full collection would walk all of numba, in the middle of a click
    gc.set_threshold(_OBJECTS_A_REQUEST)
    request_started.connect(_collect_garbage)


def _collect_garbage(**_: object) -> None:
    """Django's requests and contexts are cycles, and each click's holds megabytes of arrays.

    They are cheap to collect while young. Those of requests that overlap grow old, and wait.
    """
    gc.collect(1 if next(_requests) % _REQUESTS_A_FULL_COLLECTION else 2)


def _resume() -> None:
    from game.clubs.tables import renew_all

    with suppress(DatabaseError):  # With the disk full, pages can still be read.
        if not damage.look():
            renew_all(time())


def close_database() -> None:
    """Leave everything in the SQLite file itself, so that a copy of it alone is whole."""
    connections.close_all()
    gc.collect()  # which closes the connections of threads that have ended
    if connection.vendor == "sqlite":
        sqlite.checkpoint(sqlite.database_file(), timeout=3)
