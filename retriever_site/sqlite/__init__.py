"""What the app does with a SQLite file beyond queries. `base` is the backend that Django loads."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

LOG_BYTES = 4 * 2**20  # of the write-ahead log, past which it is moved into the database


def connect(file: Path, timeout: float = 20) -> closing[sqlite3.Connection]:
    """It never creates the file."""
    address = f"{file.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(address, timeout, isolation_level=None, uri=True))


def checkpoint(file: Path, timeout: float) -> None:
    """Move the write-ahead log into the database, if the write lock can be had in that time.

    In SQLite before 3.51.3, a commit just as a checkpoint starts can lose pages (its "WAL-reset
    bug"). So SQLite's own checkpoints are turned off, and this one keeps every writer out.
    """
    with suppress(sqlite3.Error), connect(file, timeout) as lock, connect(file) as mover:
        lock.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")


def first_damage(file: Path, check: str = "quick_check") -> str:
    """What SQLite finds wrong with the file, or nothing. It reads every page."""
    with connect(file) as database:
        try:
            ((verdict,),) = database.execute(f"PRAGMA {check}(1)")
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            verdict = str(error)
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits give the detail
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
