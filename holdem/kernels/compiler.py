"""How a kernel is compiled and where its machine code is kept."""

import ast
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from hashlib import sha256
from importlib.util import resolve_name
from pathlib import Path
from shutil import disk_usage
from tempfile import TemporaryFile
from typing import Any, Self, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from filelock import FileLock
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from platformdirs import user_cache_dir

_Function = TypeVar("_Function", bound=Callable[..., Any])

_CACHE = Path(numba.config.CACHE_DIR or user_cache_dir("holdem-retriever"))
_LEAST_FREE_BYTES = 64 * 2**20  # twice what all the kernels take
_choosing_locator = threading.Lock()

# A kernel is compiled again for each type of integer that it is given, and `int` keeps the type.
widened = cast(Callable[[Any], int], np.int64)


@cache
def fingerprint(module: str) -> str:
    """A hash of a module and of all that it imports as it loads, at any depth.

    numba notices a change to a kernel's own file, but not to the files whose code and tables it
    compiled in. Naming the cache after all of them keeps an upgrade from running stale code.
    Data files are not covered, so a kernel takes such data as an argument.
    """
    found, wanted = {}, [module]
    while wanted:
        if (name := wanted.pop()) not in found:
            found[name], imported = _contents(name)
            wanted += imported
    return sha256(repr((sys.version, sorted(found.items()))).encode()).hexdigest()[:12]


@cache
def _contents(name: str) -> tuple[str, list[str]]:
    """A hash of a module's source, and the modules it imports. A library gives its version."""
    package, module = name.partition(".")[0], sys.modules[name]
    if package in sys.stdlib_module_names or not getattr(module, "__file__", None):
        return "", []
    if version := getattr(sys.modules.get(package), "__version__", None):
        return str(version), []
    source = Path(str(module.__file__)).read_bytes()
    imported = _imports(ast.parse(source), module.__package__)
    return sha256(source).hexdigest(), [each for each in imported if each in sys.modules]


def _imports(block: ast.AST, package: str | None) -> Iterator[str]:
    """Every name that may be a module which these statements import."""
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module, names, level):
                yield (parent := resolve_name("." * level + (module or ""), package))
                yield from (f"{parent}.{each.name}" for each in names)
            case ast.If(ast.Name("TYPE_CHECKING")):
                pass
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With():
                yield from _imports(node, package)


@cache
def can_store() -> bool:
    """Whether there is room, and leave, to keep newly compiled code."""
    try:
        _CACHE.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=_CACHE).close()
        return disk_usage(_CACHE).free >= _LEAST_FREE_BYTES
    except OSError:
        return False


def stored_count() -> int:
    """How many kernels and steps have compiled code in the cache."""
    return sum(1 for _ in _CACHE.glob("*/*/checksum"))


class Locator:
    """One kernel's folder, for numba's `NUMBA_CACHE_LOCATOR_CLASSES`.

    numba trusts its files as it finds them, and damaged machine code would crash the process. So
    a folder that does not match its checksum is emptied. Processes save in turn, or two of them
    could give one file name to code for different arguments.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.folder = _CACHE / fingerprint(function.__module__) / function.__name__
        self.line, self.seal = function.__code__.co_firstlineno, self.folder / "checksum"
        self._py_file = function.__code__.co_filename  # for numba's warning that it cannot cache

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self | None:
        locator = cls(function)
        try:
            with FileLock(_CACHE / "lock"):
                if locator.seal.exists() and locator.seal.read_bytes() == locator.checksum():
                    return locator
                for path in locator.folder.glob("*"):
                    path.unlink()
        except OSError:
            return None
        return locator if can_store() else None

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_source_stamp(self) -> str:
        return self.folder.parent.name

    def get_disambiguator(self) -> str:
        return str(self.line)

    def ensure_cache_path(self) -> None:
        """numba calls this just before it saves."""
        self.folder.mkdir(parents=True, exist_ok=True)
        _saving.until_saved.enter_context(FileLock(_CACHE / "lock"))
        _saving.until_saved.callback(self.write_seal)

    def checksum(self) -> bytes:
        files = sorted(self.folder.glob("*.nb?"))
        return repr([(path.name, crc32(path.read_bytes())) for path in files]).encode()

    def write_seal(self) -> None:
        with suppress(OSError):  # The kernel will be compiled again.
            self.seal.write_bytes(self.checksum())


class _Saving(threading.local, event.Listener):  # type: ignore[misc]
    """numba announces no save, but it lets go of its compiler's lock straight after one."""

    def __init__(self) -> None:
        self.until_saved = ExitStack()

    def on_start(self, event: object) -> None:
        pass

    def on_end(self, event: object) -> None:
        self.until_saved.close()


event.register("numba:compiler_lock", _saving := _Saving())


class _NotCompiled(Exception):
    """A kernel's machine code is not in the cache."""


class _Refusal(event.Listener):  # type: ignore[misc]
    def on_start(self, event: object) -> None:
        raise _NotCompiled

    def on_end(self, event: object) -> None:
        pass


def loads(work: Callable[[], None]) -> bool:
    """Whether the work could be done with kernels from the cache. It stops at any other."""
    try:
        # While this thread holds the lock, no other is compiling, so no other is refused.
        with global_compiler_lock, event.install_listener("numba:compile", _Refusal()):
            work()
    except _NotCompiled:
        return False
    return True


def compile_in_a_child(work: Callable[[], None]) -> None:
    """Fill the cache by calling a module's function in another process.

    The compiler never gives its memory back.
    """
    module, name = work.__module__, work.__name__
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {module} as it; it.{name}()"
    with subprocess.Popen([sys.executable, "-c", code, *sys.path]) as child:
        try:
            child.wait()
        finally:
            child.terminate()


def _compile(function: _Function, **options: Any) -> _Function:
    # numba frees an array after its last mention, even while one of its records is in use
    # (numba issue 9698). So arrays of records are made in Python, and passed in.
    named = map(function.__globals__.get, function.__code__.co_names)
    if any(isinstance(each, np.dtype) and each.names for each in named):
        raise TypeError(f"The kernel {function.__name__} must not make an array of records.")
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    with _choosing_locator:  # The setting is put back, since other libraries may use numba too.
        usual = numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
        try:
            return cast(_Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # It cannot be stored, so every start compiles it afresh.
            return cast(_Function, numba.njit(**options)(function))
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual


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
