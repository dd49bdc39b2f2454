"""How kernels are compiled, and how they are spread over the cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

from treegen.core.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

_STEP = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL.

    Where the package is read-only, numba keeps its cache in the user's cache folder.
    """
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """A helper that only kernels call, and that allocates nothing.

    It skips numba's reference counting, which otherwise costs two atomic operations for each
    array in each call, and the Python wrapper, which is much of the time to compile.
    """
    return cast(Function, numba.njit(**_STEP)(function))


def inlined(function: Function) -> Function:
    """A step whose work is small beside the cost of passing it its tuples of arrays."""
    return cast(Function, numba.njit(forceinline=True, **_STEP)(function))


def cores(jobs: int | None) -> int:
    """The number of threads to use: `jobs`, or one for each core."""
    return jobs or os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> list[Result]:
    """The result of `work` on each item, in order."""
    pool = ThreadPoolExecutor(cores(jobs))
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)
