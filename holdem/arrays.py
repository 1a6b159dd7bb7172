"""Names for the NumPy arrays that the packages hand to each other."""

from math import prod
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Places: TypeAlias = NDArray[np.unsignedinteger[Any]]  # which a kernel can index with at less cost
Flags: TypeAlias = NDArray[np.bool_]

CACHE_LINE = 64  # bytes
WIDTH = 16  # the floats that `holdem.kernels.lanes` treats as one
_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """The same array, made read-only because it is shared."""
    array.flags.writeable = False
    return array


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """They start at a cache line, so that wide loads of their rows do not straddle two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, room, -room.ctypes.data % CACHE_LINE)


def aligned(array: _Array) -> _Array:
    """A copy that starts at a cache line."""
    copy = aligned_zeros(array.shape, array.dtype)
    copy[...] = array
    return cast(_Array, copy)
