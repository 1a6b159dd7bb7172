"""A released brain never changes. If one of these fails, add a new version beside it instead."""

import os
import sys
from pathlib import Path

import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from bots.brains import REGISTRY
from tests.processes import run
from tests.recording import record


def recorded(brain):
    return (Path(__file__).parent / "recordings" / f"{brain}.txt").read_text()


@pytest.mark.parametrize("brain", REGISTRY)
def test_a_brain_plays_as_recorded(brain):
    assert record(brain) == recorded(brain)


@pytest.mark.long
@pytest.mark.parametrize("brain", REGISTRY)
def test_it_does_so_with_the_processors_features_turned_down(brain):
    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    }
    assert run(sys.executable, "-m", "tests.recording", brain, **plain).stdout == recorded(brain)


@pytest.mark.parametrize("brain", REGISTRY)
def test_it_does_so_on_another_python(brain):
    if not (python := os.environ.get("RETRIEVER_TEST_OTHER_PYTHON")):
        pytest.skip("RETRIEVER_TEST_OTHER_PYTHON does not name one with the packages it needs")
    assert run(python, "-V").stdout.split()[1].split(".")[1] != str(sys.version_info.minor)
    assert run(python, "-m", "tests.recording", brain).stdout == recorded(brain)
