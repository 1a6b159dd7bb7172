"""How a kernel is compiled and where its machine code is kept."""

import re
import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from platformdirs import user_cache_dir

from holdem.kernels.cache import CheckedFiles

_Function = TypeVar("_Function", bound=Callable[..., Any])

_CACHE = Path(numba.config.CACHE_DIR or user_cache_dir("holdem-retriever"))
_OUR_IMPORT = re.compile(rb"^from ((?:holdem|bots|coach|game)[\w.]*) import", re.MULTILINE)

# A kernel is compiled again for each type of integer that it is given, and `int` keeps the type.
widened = cast(Callable[[Any], int], np.int64)


@cache
def fingerprint(module: str) -> str:
    """A hash of a module and of all our modules that it imports from, at any depth.

    numba notices a change to a kernel's own file, but not to the files whose code and tables it
    compiled in. Naming the cache after all of them keeps an upgrade from running stale code.
    Data files are not covered, so a kernel takes such data as an argument.
    """
    sources, wanted = {}, [module]
    while wanted:
        if (name := wanted.pop()) not in sources:
            sources[name] = Path(sys.modules[name].__file__ or "").read_bytes()
            imported = map(bytes.decode, _OUR_IMPORT.findall(sources[name]))
            # Kernels take nothing that they compile in from a package's own `__init__`.
            wanted += [each for each in imported if not hasattr(sys.modules[each], "__path__")]
    return sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:12]


def _compile(function: _Function, **options: Any) -> _Function:
    # numba frees an array after its last mention, even while one of its records is in use
    # (numba issue 9698). So arrays of records are made in Python, and passed in.
    named = map(function.__globals__.get, function.__code__.co_names)
    if any(isinstance(each, np.dtype) and each.names for each in named):
        raise TypeError(f"The kernel {function.__name__} must not make an array of records.")
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    folder = _CACHE / fingerprint(function.__module__)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        on_disk = FunctionCache(function)
        # If our folder cannot be written to, numba picks another, which has no fingerprint.
        if Path(on_disk.cache_path).is_relative_to(folder):
            on_disk._cache_file = CheckedFiles(on_disk._cache_file)
            compiled._cache = on_disk
    except RuntimeError:
        pass  # Nowhere is writable. Either way, every start compiles afresh.
    finally:
        numba.config.CACHE_DIR = usual
    return cast(_Function, compiled)


def kernel(function: _Function) -> _Function:
    """Compile with strict arithmetic: the same bits on every processor."""
    return _compile(function)


def step(function: _Function) -> _Function:
    """A kernel that makes no array, and so is spared counting references to those that it gets."""
    return _compile(function, _nrt=False)


def hot_step(function: _Function) -> _Function:
    """A step that is called so often that its machine code is copied into each caller."""
    return _compile(function, _nrt=False, forceinline=True)


def inlined(function: _Function) -> _Function:
    """A step of a hot loop, compiled into each kernel that calls it."""
    return _compile(function, inline="always")


def vectorised(function: _Function) -> _Function:
    """Compile with leave to reorder sums, so that the last bit may differ between processors."""
    return _compile(function, fastmath={"reassoc"})


def vectorised_step(function: _Function) -> _Function:
    return _compile(function, fastmath={"reassoc"}, _nrt=False)
