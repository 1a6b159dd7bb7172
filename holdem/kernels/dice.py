"""Random numbers for the samplers: SplitMix64, whose n-th word depends on the seed and n alone."""

import numpy as np

from holdem.kernels.compiler import inlined

_U = np.uint64


@inlined
def roll(counter: int) -> int:
    """53 random bits. Each value of the counter may be used once."""
    word = _U(counter) * _U(0x9E3779B97F4A7C15)
    word = (word ^ (word >> _U(30))) * _U(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> _U(27))) * _U(0x94D049BB133111EB)
    return np.int64((word ^ (word >> _U(31))) >> _U(11))  # type: ignore[return-value]


@inlined
def below(counter: int, bound: int) -> int:
    """Uniform on 0 to bound − 1, to within one part in 2⁴² for a bound up to 2,048."""
    return (_U(roll(counter)) * _U(bound)) >> _U(53)  # type: ignore[return-value]


@inlined
def fraction(counter: int) -> float:
    """Uniform on [0, 1)."""
    return roll(counter) * 2.0**-53
