"""Django's SQLite backend, with a private file and safe checkpoints."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from django.db.backends.sqlite3 import base

from retriever_site.sqlite import LOG_BYTES, MISSING, checkpoint, make_ready

_opened_before, _first_opening = set[Path](), Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def file(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        with _first_opening:
            if self.file not in _opened_before:
                with suppress(OSError):  # SQLite will say why it cannot be opened.
                    make_ready(self.file.resolve())
                _opened_before.add(self.file)
        if not self.file.exists():  # An empty one in its place would discard its log.
            raise sqlite3.OperationalError(MISSING)
        made = super().get_new_connection(conn_params)
        self.opened, self.log = self.file.stat(), Path(f"{self.file.resolve()}-wal")
        return made

    def is_usable(self) -> bool:
        """False once the file is deleted or replaced, when what is written to it would be lost."""
        try:
            return os.path.samestat(self.opened, self.file.stat())
        except OSError:
            return False

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        with suppress(OSError):
            if self.log.stat().st_size > LOG_BYTES:
                checkpoint(self.file, timeout=0)  # If another is writing, its commit will do it.
