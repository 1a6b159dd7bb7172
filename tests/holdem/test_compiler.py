import numpy as np
import pytest

from holdem.kernels.betting import STATE
from holdem.kernels.compiler import kernel


def test_a_kernel_may_not_make_its_own_records():
    with pytest.raises(TypeError, match="array of records"):
        kernel(lambda: np.zeros(1, STATE)[0].pot)
