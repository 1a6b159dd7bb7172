import errno
from random import Random

import numpy as np
import pytest
from numba.core.caching import IndexDataCacheFile

from holdem.kernels import compiler
from holdem.kernels.betting import STATE
from holdem.kernels.compiler import kernel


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
    return tmp_path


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


def test_a_full_disk_does_not_stop_a_kernel(folder, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", refuse)
    assert not starts_from_the_cache()


def test_with_its_folder_unwritable_nothing_is_kept_where_it_could_go_stale(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setattr(compiler, "_CACHE", folder / "file")
    assert [starts_from_the_cache() for _ in range(2)] == [False, False]
