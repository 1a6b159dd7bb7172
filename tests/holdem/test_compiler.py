import importlib

import numpy as np
import pytest

from holdem.kernels import betting
from holdem.kernels.betting import STATE
from holdem.kernels.compiler import fingerprint, kernel


@pytest.mark.parametrize(
    "module", ["game.simulation.kernels", "bots.brains.sliders_2.network", "bots.fitting.gradient"]
)
def test_a_change_to_the_betting_gives_its_users_a_new_cache(module, monkeypatch, tmp_path):
    importlib.import_module(module)
    before = fingerprint.__wrapped__(module)
    (changed := tmp_path / "betting.py").write_text("# changed")
    monkeypatch.setattr(betting, "__file__", str(changed))
    assert fingerprint.__wrapped__(module) != before


def test_a_kernel_may_not_make_its_own_records():
    with pytest.raises(TypeError, match="array of records"):
        kernel(lambda: np.zeros(1, STATE)[0].pot)
