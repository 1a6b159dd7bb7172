from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.recorder import MigrationRecorder

from game.imports.recounting import needs_bots, recount
from retriever_site import sqlite, upgrading
from retriever_site.copying import copy_database, is_another_database
from retriever_site.warm_up import warm_up


class Command(migrate.Command):
    help = "Bring the database up to date. A SQLite file is copied first."

    def execute(self, *args: Any, **options: Any) -> None:
        with upgrading.alone():  # before Django's checks, which open the database
            upgrading.check_database()
            upgrading.ensure_secret_key()
            is_used = bool(MigrationRecorder(connection).applied_migrations())
            self.needs_copy = is_used and connection.vendor == "sqlite"
            super().execute(*args, **options)
            if not (options["plan"] or options["check_unapplied"]) and upgrading.check_database():
                if needs_bots():
                    warm_up()
                recount()

    def migration_progress_callback(
        self, action: str, migration: Migration | None = None, fake: bool = False
    ) -> None:
        if action == "unapply_start":
            raise CommandError(
                "An upgrade cannot be undone. To go back, restore the copy from before it, "
                "or a backup."
            )
        if migration and self.needs_copy:
            # Named after the step, so that a start which fails again and again makes one copy.
            step = f"{migration.app_label}-{migration.name.partition('_')[0]}"
            file = sqlite.database_file()
            copy = file.with_stem(f"{file.stem}-before-{step}")
            while is_another_database(copy):
                copy = copy.with_stem(f"{copy.stem}-other")
            copy_database(copy)
            self.stderr.write(f"Upgrading the database. A copy of it as it was is {copy}", str)
            self.needs_copy = False
        super().migration_progress_callback(action, migration, fake)
