"""Writing a file whole or not at all."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

ORDINARY, PRIVATE = 0o666, 0o600  # modes, before the umask


@contextmanager
def replacing(target: Path, mode: int = PRIVATE) -> Iterator[Path]:
    """A draft, which takes the target's place if the block succeeds."""
    draft = target.with_name(_prefix(target) + token_hex(4))
    try:
        handle = os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    try:
        try:
            yield draft
            os.fsync(handle)
        finally:
            os.close(handle)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(target: Path) -> None:
    """Those that a killed process left."""
    for draft in target.parent.glob(glob.escape(_prefix(target)) + "[0-9a-f]" * 8):
        draft.unlink(missing_ok=True)


def _prefix(target: Path) -> str:
    return f".{target.name[:40]}."
