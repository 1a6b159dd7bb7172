"""The data folder, the secret key in it, and the database's settings."""

import json
import os
import secrets
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
from platformdirs import user_data_path

from core.files import replacing
from retriever_site.sqlite import LOG_BYTES

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_NAME, _DATABASE, _KEY = "holdem-retriever", "db.sqlite3", "secret_key"


def data_dir() -> Path:
    if chosen := os.environ.get("RETRIEVER_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    return usual_data_dirs()[0]


def usual_data_dirs() -> list[Path]:
    """The one to use, and then any other that holds a database.

    On macOS, newer versions of platformdirs follow XDG_DATA_HOME, and older ones do not.
    """
    if sys.platform != "darwin":
        return [user_data_path(_NAME, False)]
    folders = [Path.home() / "Library/Application Support" / _NAME]
    if moved := os.environ.get("XDG_DATA_HOME", "").strip():
        folders.append(Path(moved, _NAME))
    # Earlier releases left an empty file wherever any command was run.
    files = (folder / _DATABASE for folder in dict.fromkeys(folders))
    return [file.parent for file in files if file.is_file() and file.stat().st_size] or folders[:1]


@contextmanager
def using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SystemExit(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Set RETRIEVER_DATA_DIR to a folder that you can write to."
        ) from None


def _make(folder: Path) -> None:
    with using(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def key_file(folder: Path) -> Path:
    return folder / _KEY


def stored_key(folder: Path) -> str | None:
    file = key_file(folder)
    with using(folder):
        if not file.exists():
            return None
        data = file.read_bytes()
    try:
        key = data.decode(json.detect_encoding(data)).strip()
    except UnicodeDecodeError:
        raise SystemExit(f"{file} is not text. Restore it, or delete it.") from None
    if not key:
        raise SystemExit(f"{file} is empty. Restore it, or delete it.")
    return key


def random_key() -> str:
    return secrets.token_urlsafe(50)


def store_new_key(folder: Path) -> str:
    """The caller holds the lock of `retriever_site.upgrading.alone`."""
    _make(folder)
    with using(folder), replacing(key_file(folder)) as draft:
        draft.write_text(key := random_key())
    return key


def database(url: str, folder: Path) -> dict[str, Any]:
    """Django's settings for it."""
    if url.strip():
        chosen = _parsed(url.strip())
    else:
        chosen = {"ENGINE": _SQLITE, "NAME": folder / _DATABASE}
        _make(folder)
    options: dict[str, Any] = {"connect_timeout": 5}
    age: int | None = 600
    if chosen["ENGINE"] == _SQLITE:
        chosen["ENGINE"] = "retriever_site.sqlite"
        pragmas = ["journal_mode=WAL", "wal_autocheckpoint=0", f"journal_size_limit={LOG_BYTES}"]
        # A transaction that starts by reading cannot wait for the write lock: it fails at once.
        options = {
            "init_command": ";".join(f"PRAGMA {each}" for each in pragmas),
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
        age = None  # Opening it makes a file, so a connection is kept in case the disk fills.
    lasting = {"CONN_MAX_AGE": age, "CONN_HEALTH_CHECKS": True}
    return lasting | chosen | {"OPTIONS": options | chosen.get("OPTIONS", {})}


def _parsed(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            chosen: dict[str, Any] = environ.Env.db_url_config(url)
    except (ValueError, LookupError):
        chosen = {}
    if chosen.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or chosen.get("NAME") in ("", ":memory:"):
        raise SystemExit(  # without the URL, which may hold a password
            "DATABASE_URL is not understood. Write it as postgres://user:password@host:5432/name "
            "or sqlite:////path/to/file, or unset it."
        )
    if chosen["ENGINE"] == _POSTGRESQL and not find_spec("psycopg"):
        raise SystemExit(
            "DATABASE_URL names PostgreSQL. Install its driver: pip install 'psycopg[binary]'"
        )
    return chosen
