"""What the app does with a SQLite file beyond queries. `base` is the backend that Django loads."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from time import time

from django.db import connection

LOG_BYTES = 4 * 2**20  # of the write-ahead log, past which it is moved into the database
MISSING = "its file is missing"
_IN_WAL_MODE = b"\2\2"  # at byte 18 of the file
_FIRST_ORPHAN = "SELECT parent FROM pragma_foreign_key_check LIMIT 1"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def make_ready(file: Path) -> None:
    """Create the file if need be, for its owner alone, and set aside a log that is not its own.

    A crash leaves a log, which SQLite would apply to a backup that was put in the file's place.
    Call this before the process opens the file, since closing it here would drop SQLite's locks.
    """
    log = Path(f"{file}-wal")
    has_log = log.exists() and log.stat().st_size > 0
    if has_log and not file.exists():
        raise sqlite3.OperationalError(
            f"{MISSING}, and {log} holds its latest play. Put the file back, or delete that log "
            "to start afresh"
        )
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    with file.open("rb") as opened:
        header = opened.read(20)
    is_new_or_a_copy = not header or (header.startswith(b"SQLite") and header[18:] != _IN_WAL_MODE)
    if has_log and is_new_or_a_copy:
        aside = log.rename(f"{log}.{time():.0f}")
        Path(f"{file}-shm").unlink(missing_ok=True)
        print(f"{log} was left by another database, so it is now {aside.name}.", file=sys.stderr)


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


def first_damage(file: Path) -> str:
    """What SQLite finds wrong with the file, or nothing. It reads every page and index."""
    with connect(file) as database:
        try:
            ((verdict,),) = database.execute("PRAGMA integrity_check(1)")
            # A file that was salvaged is well formed, even if rows that others need were lost.
            if verdict == "ok" and (orphan := database.execute(_FIRST_ORPHAN).fetchone()):
                verdict = f"rows of {orphan[0]} are missing"
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            verdict = str(error)
    return "" if verdict == "ok" else str(verdict).splitlines()[-1]


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits give the detail
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
