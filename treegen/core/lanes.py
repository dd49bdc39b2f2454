"""A row of integers, one for each letter, that kernels work on with vector instructions.

The compiler leaves loops as short as an alphabet scalar. A `Lanes` is an LLVM vector of 32-bit
integers, which it fits to whatever registers the processor has, with the same result on all.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

Lanes = NDArray[Any]  # as kernels use it: + - * & >> work by lane, also with an integer
Rows = NDArray[np.void]
_LINE = 64
_LANE = ir.IntType(32)


def as_rows(array: NDArray[np.integer]) -> Rows:
    """A copy of a 2-D array, as rows whose width the compiler knows, aligned with cache lines."""
    memory = np.zeros(array.nbytes + _LINE, np.uint8)
    aligned = memory[-memory.ctypes.data % _LINE :][: array.nbytes]
    rows = aligned.view([("lanes", array.dtype, array.shape[1])])
    rows["lanes"] = array
    return rows


class _Vector(types.Type):
    def __init__(self, count: int, bits: int = 32) -> None:
        self.count, self.bits = count, bits
        super().__init__(f"Lanes({count}, {bits})")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.IntType(kind.bits), kind.count))


def _row(context: Any, builder: Any, rows: Any, arguments: Any) -> Any:
    stored = rows.dtype.typeof("lanes")
    data = context.make_array(rows)(context, builder, arguments[0]).data
    kind = ir.VectorType(context.get_data_type(stored.dtype), stored.nitems)
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer()), kind


def _load(_typing: Any, rows: Any, _at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = builder.load(_row(context, builder, rows, arguments)[0], align=1)
        return builder.zext(row, context.get_value_type(signature.return_type))

    return _Vector(rows.dtype.typeof("lanes").nitems)(rows, numba.int64), emit


def _store(_typing: Any, rows: Any, _at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address, kind = _row(context, builder, rows, arguments)
        builder.store(builder.trunc(arguments[2], kind), address, align=1)
        return context.get_dummy_value()

    return numba.void(rows, numba.int64, lanes), emit


def _of_bits(_typing: Any, rows: Any, _mask: Any) -> Any:
    count = rows.dtype.typeof("lanes").nitems

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits = builder.trunc(arguments[1], ir.IntType(count))
        flags = builder.bitcast(bits, ir.VectorType(ir.IntType(1), count))
        return builder.sext(flags, ir.VectorType(_LANE, count))

    return _Vector(count)(rows, numba.uint64), emit


def _reduction(name: str) -> Any:
    def typer(_typing: Any, lanes: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            kind = ir.FunctionType(arguments[0].type.element, [arguments[0].type])
            full_name = f"llvm.vector.reduce.{name}.v{lanes.count}i{lanes.bits}"
            function = cgutils.get_or_insert_function(builder.module, kind, full_name)
            return builder.sext(builder.call(function, arguments), _LANE)

        return numba.int32(lanes), emit

    return intrinsic(typer)


def _resizing(bits: int) -> Any:
    def typer(_typing: Any, lanes: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            resize = builder.trunc if bits < lanes.bits else builder.sext
            return resize(arguments[0], context.get_value_type(signature.return_type))

        return _Vector(lanes.count, bits)(lanes), emit

    return intrinsic(typer)


def _by_lane(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    @type_callable(function)  # type: ignore[untyped-decorator]
    def _typed(_context: Any) -> Any:
        return lambda left, right: left if isinstance(left, _Vector) else None

    @lower_builtin(function, _Vector, _Vector)  # type: ignore[untyped-decorator]
    @lower_builtin(function, _Vector, types.Integer)  # type: ignore[untyped-decorator]
    def _lowered(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if isinstance(signature.args[1], types.Integer):
            right = context.cast(
                builder, right, signature.args[1], types.Integer(f"int{signature.args[0].bits}")
            )
            first = builder.insert_element(left.type(None), right, _LANE(0))
            right = builder.shuffle_vector(
                first, first, ir.VectorType(_LANE, left.type.count)(None)
            )
        return emit(builder, left, right)


def at_most(lanes: Lanes, limit: Lanes | int) -> Lanes:
    return np.minimum(lanes, limit)


def at_least(lanes: Lanes, limit: int) -> Lanes:
    return np.maximum(lanes, limit)


_by_lane(operator.add, ir.IRBuilder.add)
_by_lane(operator.sub, ir.IRBuilder.sub)
_by_lane(operator.mul, ir.IRBuilder.mul)
_by_lane(operator.and_, ir.IRBuilder.and_)
_by_lane(operator.rshift, ir.IRBuilder.ashr)
_by_lane(at_most, lambda b, left, right: b.select(b.icmp_signed("<", left, right), left, right))
_by_lane(at_least, lambda b, left, right: b.select(b.icmp_signed(">", left, right), left, right))

load: Callable[[Rows, int], Lanes] = intrinsic(_load)  # of unsigned integers
store: Callable[[Rows, int, Lanes], None] = intrinsic(_store)
of_bits: Callable[[Rows, np.uint64], Lanes] = intrinsic(_of_bits)  # -1 or 0, as wide as the rows
narrowed: Callable[[Lanes], Lanes] = _resizing(16)  # twice as many fit in a register
widened: Callable[[Lanes], Lanes] = _resizing(32)
total: Callable[[Lanes], int] = _reduction("add")
greatest: Callable[[Lanes], int] = _reduction("smax")
