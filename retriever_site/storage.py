"""The data folder and the secret key in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("RETRIEVER_DATA_DIR")
    return (
        Path(chosen).expanduser().absolute()
        if chosen
        else user_data_path("holdem-retriever", False)
    )


def prepare(folder: Path) -> str:
    """Make the folder and its key if they are missing, for their owner alone. Returns the key."""
    key = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not key.exists():
            # Written whole and then linked, so that two processes starting at once share one key.
            handle, draft = tempfile.mkstemp(dir=folder)
            with os.fdopen(handle, "w") as file:
                file.write(secrets.token_urlsafe(50))
            with suppress(FileExistsError):
                os.link(draft, key)
            Path(draft).unlink()
        (folder / "db.sqlite3").touch(mode=0o600)
        return key.read_text().strip()
    except OSError as error:
        raise SystemExit(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set RETRIEVER_DATA_DIR to a folder that you can write to."
        ) from None
