"""Processor instructions that numba does not expose, and how the inner steps are compiled."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.extending import intrinsic

from treegen.jit import Function


def inlined(function: Function) -> Function:
    """A `jit.step` that is merged into its callers, so passing it the workspace costs nothing."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))


def _count_bits(_typing: Any, _mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), emit


def _lowest_bit(_typing: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
