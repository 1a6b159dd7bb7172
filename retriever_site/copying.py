"""Copying the SQLite database while it is in use."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from core.files import replacing
from retriever_site import damage, sqlite


def copy_database(target: Path) -> None:
    """A file that is there already is replaced only by a whole and sound copy."""
    connection.ensure_connection()
    try:
        with replacing(target) as draft:
            with sqlite.connect(draft) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
            if fault := sqlite.first_damage(draft):
                raise _damaged(fault, target)
    except sqlite3.Error as error:
        if sqlite.is_damage(error):
            raise _damaged(str(error), target) from None
        raise CommandError(f"The database could not be copied to {target}: {error}.") from None
    except OSError as error:
        reason = error.strerror
        raise CommandError(f"The database could not be copied to {target}: {reason}.") from None


def is_another_database(target: Path) -> bool:
    """One that is deleted comes back empty, and must not then replace the last copy of the old."""
    live = sqlite.database_file()
    return len({_when_made(live), _when_made(target)} - {None}) > 1


def _when_made(file: Path) -> str | None:
    """None if it is not one of our databases."""
    with suppress(sqlite3.Error), sqlite.connect(file) as database:
        for (applied,) in database.execute("SELECT applied FROM django_migrations ORDER BY id"):
            return str(applied)
    return None


def _damaged(fault: str, target: Path) -> CommandError:
    kept = f"{target} is left as it was" if target.exists() else "no copy was made"
    return CommandError(f"The database is damaged ({fault}), so {kept}. {damage.ADVICE}")
