"""Random numbers for the samplers: SplitMix64, whose n-th word depends on the seed and n alone."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from holdem.kernels.compiler import inlined, kernel, step

Words: TypeAlias = NDArray[np.uint64]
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


@kernel
def new_dice(counter: int, count: int) -> Words:
    """(2, count): the states of that many generators, for `roll_all`."""
    dice = np.empty(2 * count, np.uint64)
    for at in range(2 * count):
        dice[at] = _U(roll(counter + 2 * at)) << _U(11) ^ _U(roll(counter + 2 * at + 1))
    return dice.reshape(2, count)


@step
def roll_all(dice: Words, words: Words) -> None:
    """A word from each, by Blackman and Vigna's xoroshiro128+. Its lowest few bits are weak.

    It has no multiplication, which most processors' vector units lack at 64 bits.
    """
    for at in range(len(words)):
        one, other = dice[0, at], dice[1, at]
        words[at], mixed = one + other, one ^ other
        dice[0, at] = (one << _U(24) | one >> _U(40)) ^ mixed ^ mixed << _U(16)
        dice[1, at] = mixed << _U(37) | mixed >> _U(27)
