import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection
from rich.console import Console

from coach.management.reporting import ReportingCommand


class Command(ReportingCommand):
    help = "Copy the SQLite database safely, even while people are playing."
    examples = ("backup.sqlite3",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="replaced, if it exists")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        if connection.vendor != "sqlite":
            raise CommandError("The database is PostgreSQL. Back it up with pg_dump.")
        target = options["file"].expanduser().resolve()
        live = Path(connection.settings_dict["NAME"]).resolve()
        if (
            target.parent == live.parent and target.name.startswith((f"{live.name}-", "secret_key"))
        ) or target == live:
            raise CommandError(f"{target} is in use by the app. Name another file.")
        if target.is_dir() or not target.parent.is_dir():
            raise CommandError(f"Cannot write {target}. Name a file in a folder that exists.")
        if not connection.introspection.table_names():
            raise CommandError(f"There is nothing in {live}. Check RETRIEVER_DATA_DIR.")

        # The last backup is replaced only by a whole one.
        handle, draft = tempfile.mkstemp(dir=target.parent)
        os.close(handle)
        try:
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
            Path(draft).replace(target)
        except sqlite3.Error as error:
            raise CommandError(f"The backup failed: {error}.") from None
        finally:
            Path(draft).unlink(missing_ok=True)
        return {"file": str(target), "bytes": target.stat().st_size}

    def show(self, report: dict[str, Any], console: Console) -> None:
        console.print(f"Copied {report['bytes']:,} bytes to {report['file']}.", soft_wrap=True)
        console.print("Keep the secret key too: links and sessions are signed with it.")
