"""Names for the NumPy arrays that the packages hand to each other."""

from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]

CACHE_LINE = 64  # bytes
_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """The same array, made read-only because it is shared."""
    array.flags.writeable = False
    return array


def aligned(array: _Array) -> _Array:
    """A copy that starts at a cache line, so that wide loads of its rows do not straddle two."""
    room = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return cast(_Array, copy)
