"""Django's SQLite backend, with a private file and safe checkpoints."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from retriever_site.sqlite import LOG_BYTES, checkpoint


class DatabaseWrapper(base.DatabaseWrapper):
    @property
    def file(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        with suppress(OSError):  # It is there, or SQLite will say why it cannot be.
            self.file.touch(0o600, exist_ok=False)
        made = super().get_new_connection(conn_params)
        self.opened = self.file.stat()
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
            if Path(f"{self.file}-wal").stat().st_size > LOG_BYTES:
                checkpoint(self.file, timeout=0)  # If another is writing, its commit will do it.
