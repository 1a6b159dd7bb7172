"""Sixteen floats that a kernel treats as one number.

numba vectorizes only long loops, and the solver's innermost ones are short. This type names no
processor's instructions: LLVM fits it to whatever registers there are, with the same result on all.
Every array here is C-ordered, of 32-bit floats, and has the shape (rows, WIDTH).
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from holdem.arrays import WIDTH

Lanes: TypeAlias = Any
_Build: TypeAlias = Callable[[Any, Any, Any, Any], Any]  # context, builder, signature, arguments
_Typed: TypeAlias = tuple[Any, _Build] | None

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_PLACES = ir.VectorType(ir.IntType(32), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _fits(array: Any) -> bool:
    return (array.dtype, array.ndim, array.layout) == (types.float32, 2, "C")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [arguments[1]])


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, row: Any) -> _Typed:
    def build(context: Any, builder: Any, *call: Any) -> Any:
        return builder.load(_address(context, builder, *call), align=4)

    return (_LANES(array, types.intp), build) if _fits(array) else None


@intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, array: Any, row: Any, lanes: Any) -> _Typed:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, types.intp, _LANES), build) if _fits(array) else None


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, row: Any) -> _Typed:
    """Start to bring a row into the cache. One that is past the end does no harm."""

    def build(context: Any, builder: Any, *call: Any) -> None:
        address = builder.bitcast(_address(context, builder, *call), ir.IntType(8).as_pointer())
        arguments = [address, *map(ir.IntType(32), (0, 2, 1))]  # to read, soon, as data
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
        builder.call(get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments)

    return types.void(array, types.intp), build


def _transposed(builder: Any, rows: list[Any]) -> Iterator[Any]:
    """Swap each square's upper right quarter with its lower left, and then go on within them."""
    if not (half := len(rows) // 2):
        yield from rows
        return
    for side in (0, half):
        order = _PLACES([at + side + (WIDTH - half if at & half else 0) for at in range(WIDTH)])
        pairs = zip(rows[:half], rows[half:], strict=True)
        yield from _transposed(builder, [builder.shuffle_vector(*pair, order) for pair in pairs])


@intrinsic  # type: ignore[untyped-decorator]
def transpose(typing: Any, array: Any, row: Any) -> _Typed:
    """Swap rows with columns in the square that starts at this row."""

    def build(*call: Any) -> None:
        builder, first = call[1], _address(*call)
        addresses = [builder.gep(first, [ir.IntType(32)(later)]) for later in range(WIDTH)]
        rows = _transposed(builder, [builder.load(each, align=4) for each in addresses])
        for address, lanes in zip(addresses, rows, strict=True):
            builder.store(lanes, address, align=4)

    return (types.void(array, types.intp), build) if _fits(array) else None


@intrinsic  # type: ignore[untyped-decorator]
def every(typing: Any, number: Any) -> _Typed:
    """The same number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _PLACES(None))

    return _LANES(types.float32), build


@intrinsic  # type: ignore[untyped-decorator]
def if_above(typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> _Typed:
    """In each lane, `then if left > right else otherwise`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments[:2]), *arguments[2:])

    return _LANES(_LANES, _LANES, _LANES, _LANES), build


def _allow(sign: Callable[[Any, Any], Any], instruction: Callable[..., Any]) -> None:
    type_callable(sign)(lambda _: lambda left, right: _LANES if left == right == _LANES else None)
    lower_builtin(sign, _LANES, _LANES)(lambda _, builder, __, pair: instruction(builder, *pair))


_allow(operator.add, ir.IRBuilder.fadd)
_allow(operator.sub, ir.IRBuilder.fsub)
_allow(operator.mul, ir.IRBuilder.fmul)
_allow(operator.truediv, ir.IRBuilder.fdiv)
