"""The LLVM instructions for lanes.py and native.py, through numba's interface for extensions."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int32, int64, types, uint64, void
from numba.extending import lower_builtin, models, register_model, type_callable

from treegen.core import lanes, native

_Emitter = Callable[[Any, Any, Any, Any], Any]
_LANE = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, count: int, bits: int = 32) -> None:
        self.count, self.bits, self.llvm = count, bits, ir.VectorType(ir.IntType(bits), count)
        super().__init__(f"Lanes({count}, {bits})")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, kind.llvm)


def _defines(function: Any, typer: Any, *accepted: Any) -> Callable[[_Emitter], _Emitter]:
    """Marks what emits a call to a function. `typer` gives its signature or its result's type."""
    type_callable(function)(lambda _context: typer)
    return lower_builtin(function, *accepted or [types.VarArg(types.Any)])  # type: ignore[no-any-return]


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}", fnty=kind), arguments)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    """Of the element that the first two arguments name, as a pointer to this kind."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), kind.as_pointer())


def _row(rows: Any, bits: int = 0) -> _Vector:
    """As it is stored, or with lanes of so many bits."""
    row = rows.dtype.typeof("lanes")
    return _Vector(row.nitems, bits or row.dtype.bitwidth)


@_defines(lanes.load, lambda rows, at: _row(rows, 32)(rows, int64))
def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments, _row(signature.args[0]).llvm)
    return builder.zext(builder.load(address, align=1), signature.return_type.llvm)


@_defines(lanes.store, lambda rows, at, row: void(rows, int64, row))
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = builder.trunc(arguments[2], _row(signature.args[0]).llvm)
    builder.store(row, _address(context, builder, signature, arguments, row.type), align=1)


@_defines(lanes.of_bits, lambda rows, mask: _row(rows, 32)(rows, uint64))
def _of_bits(_context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    result = signature.return_type
    bits = builder.trunc(arguments[1], ir.IntType(result.count))
    return builder.sext(builder.bitcast(bits, _Vector(result.count, 1).llvm), result.llvm)


@_defines(lanes.narrowed, lambda row: _Vector(row.count, 16))
@_defines(lanes.widened, lambda row: _Vector(row.count))
def _resize(_context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    resize = builder.trunc if signature.return_type.bits == 16 else builder.sext
    return resize(arguments[0], signature.return_type.llvm)


def _reduction(function: Any, name: str) -> None:
    @_defines(function, lambda row: int32)
    def _emit(_context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = signature.args[0]
        full_name = f"vector.reduce.{name}.v{kind.count}i{kind.bits}"
        return builder.sext(_call(builder, full_name, kind.llvm.element, *arguments), _LANE)


def _by_lane(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        return left if isinstance(left, _Vector) else None

    @_defines(function, typer, _Vector, types.Any)
    def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (left, right), (kind, other) = arguments, signature.args
        if other != kind:
            right = context.cast(builder, right, other, types.Integer(f"int{kind.bits}"))
            first = builder.insert_element(kind.llvm(None), right, _LANE(0))
            right = builder.shuffle_vector(first, first, _Vector(kind.count).llvm(None))
        return emit(builder, left, right)


def _instruction(function: Any, result: Any, emit: Callable[[Any, Any], Any]) -> None:
    _defines(function, lambda number: result(int64))(lambda _, b, _kinds, given: emit(b, *given))


_instruction(native.bit, uint64, lambda b, place: b.shl(place.type(1), place))
_instruction(native.count_bits, int64, ir.IRBuilder.ctpop)
_instruction(native.lowest_bit, int64, lambda b, mask: b.cttz(mask, ir.IntType(1)(0)))
_reduction(lanes.total, "add")
_reduction(lanes.greatest, "smax")
_by_lane(operator.add, ir.IRBuilder.add)
_by_lane(operator.sub, ir.IRBuilder.sub)
_by_lane(operator.mul, ir.IRBuilder.mul)
_by_lane(operator.and_, ir.IRBuilder.and_)
_by_lane(operator.rshift, ir.IRBuilder.ashr)
_by_lane(lanes.at_most, lambda b, one, other: b.select(b.icmp_signed("<", one, other), one, other))
_by_lane(lanes.at_least, lambda b, one, other: b.select(b.icmp_signed(">", one, other), one, other))


@_defines(native.prefetch, lambda array, offset: void(array, int64))
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments, ir.IntType(64))
    flags = _LANE(0), _LANE(3), _LANE(1)  # read, keep close, data
    _call(builder, "prefetch.p0", ir.VoidType(), address, *flags)
