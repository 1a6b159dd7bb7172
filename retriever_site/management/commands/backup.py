from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from rich.console import Console

from core.commands import ReportingCommand
from retriever_site import sqlite, storage
from retriever_site.copying import copy_database, is_another_database


class Command(ReportingCommand):
    help = "Copy the SQLite database safely, even while people are playing."
    examples = ("backup.sqlite3",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="replaced, if it exists")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        if connection.vendor != "sqlite":
            raise CommandError("The database is PostgreSQL. Back it up with pg_dump.")
        target = options["file"].expanduser().resolve()
        live = sqlite.database_file().resolve()
        from_upgrades = f"{live.with_suffix('')}-before-"
        is_its_own = str(target).startswith((f"{live}-", f"{live}.lock", from_upgrades))
        if is_its_own or target in (live, storage.key_file(settings.DATA_DIR).resolve()):
            raise CommandError(f"{target} is in use by the app. Name another file.")
        if target.is_dir() or not target.parent.is_dir():
            raise CommandError(f"Cannot write {target}. Name a file in a folder that exists.")
        if not (live.exists() and connection.introspection.table_names()):
            raise CommandError(f"There is nothing in {live}. Check RETRIEVER_DATA_DIR.")
        if is_another_database(target):
            raise CommandError(
                f"{target} is a copy of a different database, so it is left as it was. "
                "Name another file, or delete that one first."
            )
        copy_database(target)
        return {"file": str(target), "bytes": target.stat().st_size}

    def show(self, report: dict[str, Any], console: Console) -> None:
        console.print(f"Copied {report['bytes']:,} bytes to {report['file']}.", soft_wrap=True)
        console.print("Keep the secret key too: shared links are signed with it.")
