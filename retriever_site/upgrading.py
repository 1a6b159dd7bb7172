"""What must be true of a database before this release changes it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from game.models import Visitor
from retriever_site import sqlite, storage

_LOCK_NUMBER = int.from_bytes(b"retrieve")


@contextmanager
def alone() -> Iterator[None]:
    """Another process that is starting on the same database waits until the block ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            connection.close()  # which lets go of it
        return
    file = sqlite.database_file()
    if not file.parent.is_dir():
        sys.exit(f"DATABASE_URL names a file in {file.parent}, and there is no such folder.")
    lock = FileLock(f"{file}.lock", mode=0o600)
    with storage.using(file.parent):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def check_database() -> bool:
    """Returns whether it has every migration. It exits if this release must not touch it."""
    if connection.vendor == "postgresql":
        _refuse_other_encodings()
    executor = MigrationExecutor(connection)
    loader = executor.loader
    # Releases 1 and 2 used Django's sessions.
    applied = {each for each in loader.applied_migrations if each[0] != "sessions"}
    if unknown := sorted(applied - set(loader.disk_migrations)):
        sys.exit(
            "The database was upgraded by a newer version of Hold'em Retriever: this one does not "
            f"know its migration {'.'.join(unknown[0])}. Nothing was changed. Install that "
            "version again, or restore a copy of the database from before the upgrade."
        )
    return not executor.migration_plan(loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not check_database():
        sys.exit(
            "The database is new or out of date. Check RETRIEVER_DATA_DIR and DATABASE_URL, "
            "and then run `retriever migrate`."
        )


def _refuse_other_encodings() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        ((encoding,),) = cursor.fetchall()
    if encoding != "UTF8":
        sys.exit(
            f"The PostgreSQL database's encoding is {encoding}, which cannot hold every hand. Make "
            "one with `createdb --encoding UTF8 --locale C --template template0`, and restore a "
            "dump of this one into it, as docs/deploying.md describes."
        )


def ensure_secret_key() -> None:
    """For use inside `alone`. A key is made only for a database that nobody has used."""
    if settings.HAS_SECRET_KEY:
        return
    if not (key := storage.stored_key(settings.DATA_DIR)):
        if _has_visitors():
            sys.exit(
                f"{storage.key_file(settings.DATA_DIR)} is missing, and the database has visitors, "
                "whose shared links were signed with it. Put it back, or set SECRET_KEY to it. "
                "If it is lost for good, run `retriever new_key`: everyone keeps their history, "
                "and links that were shared before open as unverified."
            )
        key = storage.store_new_key(settings.DATA_DIR)
    settings.SECRET_KEY, settings.HAS_SECRET_KEY = key, True


def _has_visitors() -> bool:
    has_table = Visitor._meta.db_table in connection.introspection.table_names()
    return has_table and Visitor.objects.exists()


def hide_from_others() -> None:
    """Earlier releases could leave a SQLite file that everyone on the computer could read."""
    for suffix in ("", "-wal", "-shm") if connection.vendor == "sqlite" else ():
        file = Path(f"{sqlite.database_file()}{suffix}")
        with suppress(OSError):
            if (mode := file.stat().st_mode) & 0o007:
                file.chmod(mode & 0o700)
