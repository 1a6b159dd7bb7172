import sys
from random import Random
from types import SimpleNamespace

import numba
import numpy as np
import pytest
from filelock import FileLock, Timeout

from holdem.kernels import compiler
from holdem.kernels.betting import STATE
from holdem.kernels.compiler import kernel
from tests.processes import ROOT, run


def test_a_kernel_may_not_make_its_own_records():
    with pytest.raises(TypeError, match="array of records"):
        kernel(lambda: np.zeros(1, STATE)[0].pot)


def doubled(number):
    return 2 * number


def starts_from_the_cache():
    compiled = kernel(doubled)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler, "_CACHE", tmp_path)
    compiler.can_store.cache_clear()
    yield tmp_path
    compiler.can_store.cache_clear()


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: Random(0).randbytes(len(data)),
    "zeroed in part": lambda data: data[:100] + bytes(300) + data[400:],
}


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_compiled_again_and_mended(folder, files, how):
    assert not starts_from_the_cache()
    (path,) = folder.rglob(files)
    path.write_bytes(DAMAGE[how](path.read_bytes()))
    assert not starts_from_the_cache()
    assert starts_from_the_cache()


def test_code_that_was_compiled_for_other_arguments_is_not_run(folder):
    compiled = kernel(doubled)
    assert (compiled(1), compiled(0.25)) == (2, 0.5)
    for_integers, for_floats = sorted(folder.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert kernel(doubled)(0.25) == 0.5


def test_no_other_process_can_save_between_the_code_and_its_checksum(folder, monkeypatch):
    write_seal, sealed = compiler.Locator.write_seal, []

    def write_if_locked(locator):
        with pytest.raises(Timeout):
            FileLock(folder / "lock").acquire(timeout=0)
        sealed.extend(path.suffix for path in locator.folder.iterdir())
        write_seal(locator)

    monkeypatch.setattr(compiler.Locator, "write_seal", write_if_locked)
    assert not starts_from_the_cache()
    assert sorted(sealed) == [".nbc", ".nbi"]
    with FileLock(folder / "lock", timeout=0):
        pass


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_full_disk_is_read_and_not_written_to(folder, monkeypatch, is_stored):
    if is_stored:
        starts_from_the_cache()
    compiler.can_store.cache_clear()
    monkeypatch.setattr(compiler, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert [starts_from_the_cache() for _ in range(2)] == [is_stored] * 2


def test_with_its_folder_unwritable_nothing_is_kept_where_it_could_go_stale(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setattr(compiler, "_CACHE", folder / "file")
    assert [starts_from_the_cache() for _ in range(2)] == [False, False]


def test_other_libraries_keep_their_own_cache_folders(folder):
    kernel(doubled)
    assert str(folder) not in numba.njit(cache=True)(doubled).stats.cache_path


KERNEL = """
from holdem.kernels.compiler import kernel
from novel.near import NUMBER

@kernel
def number():
    return NUMBER
"""


@pytest.mark.parametrize(
    "near",
    [
        "from novel import FAR as NUMBER",
        "from . import far\nNUMBER = far.FAR",
        "try:\n    import novel.far\nfinally:\n    NUMBER = novel.far.FAR",
    ],
)
def test_a_change_to_what_a_kernel_imports_is_compiled_in_whatever_its_package(tmp_path, near):
    (package := tmp_path / "novel").mkdir()
    (package / "__init__.py").write_text("from .far import FAR")
    (package / "near.py").write_text(near)
    (package / "kernels.py").write_text(KERNEL)
    code = "from novel.kernels import number; print(number(), len(number.stats.cache_hits))"

    def number_and_hits(far):
        (package / "far.py").write_text(f"FAR = {far}")
        places = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return run(sys.executable, "-B", "-c", code, **places).stdout.split()

    assert [number_and_hits(far) for far in (1, 2, 2)] == [["1", "0"], ["2", "0"], ["2", "1"]]


def test_no_package_of_ours_is_taken_for_a_library():
    """A package with a `__version__` is fingerprinted by that alone."""
    assert not [path for path in ROOT.glob("*/__init__.py") if "__version__" in path.read_text()]
