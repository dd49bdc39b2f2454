"""Processor instructions that numba does not expose."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray


def _count_bits(_typing: Any, _mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), emit


def _lowest_bit(_typing: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


def _prefetch(_typing: Any, array: Any, _offset: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(function, [address, flag(0), flag(3), flag(1)])  # read, keep close, data
        return context.get_dummy_value()

    return numba.void(array, numba.int64), emit


wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]  # in a kernel, int() stays narrow
count_bits: Callable[[int | np.uint64], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
prefetch: Callable[[NDArray[np.int64], int], None] = intrinsic(_prefetch)
