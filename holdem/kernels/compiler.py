"""How a kernel is compiled and where its machine code is kept."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_dir

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba notices a change to a kernel's own file, but not to the files whose code and tables it
# compiled in. Naming the cache after those files keeps an upgrade from running stale code.
_HERE = Path(__file__).parent
_COMPILED_IN = ("compiler.py", "dice.py", "evaluate.py", "tables.py", "../holdings.py")
_FINGERPRINT = sha256(b"".join((_HERE / name).read_bytes() for name in _COMPILED_IN)).hexdigest()
_CACHE = Path(numba.config.CACHE_DIR or user_cache_dir("holdem-retriever"), _FINGERPRINT[:12])


def _compile(function: _Function, **options: Any) -> _Function:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        compiled.enable_caching()
    except RuntimeError:
        pass  # Nowhere is writable, so every start compiles afresh.
    finally:
        numba.config.CACHE_DIR = usual
    return cast(_Function, compiled)


def kernel(function: _Function) -> _Function:
    """Compile with strict arithmetic: the same bits on every processor."""
    return _compile(function)


def inlined(function: _Function) -> _Function:
    """A step of a hot loop, compiled into each kernel that calls it."""
    return _compile(function, inline="always")


def vectorised(function: _Function) -> _Function:
    """Compile with leave to reorder sums, so that the last bit may differ between processors."""
    return _compile(function, fastmath={"reassoc"})
