"""How kernels are compiled, and how they are spread over the cores."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from treegen.core.machine import Kernel, Step, compile_elsewhere

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

TICK_SECONDS = 0.1
_worker = threading.local()


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL.

    It allocates nothing. It takes arrays, numbers and tuples of these, by position; returns numbers
    or nothing; and raises only with constant arguments.
    """
    return cast(Function, Kernel(function))


def step(function: Function) -> Function:
    """A helper that only kernels call. It may call itself."""
    return cast(Function, Step(function))


def inlined(function: Function) -> Function:
    """A step whose work is small beside the cost of passing it its tuples of arrays."""
    return cast(Function, Step(function, inline=True))


def compile_ahead(*calls: tuple[Any, ...], jobs: int | None) -> None:
    """If the cache lacks the first of these (kernel, *arguments), another process compiles all."""
    if cores(jobs) > 1:
        compile_elsewhere(calls)


def cores(jobs: int | None) -> int:
    """The number of threads to use: `jobs`, or one for each core that this process may run on."""
    if jobs:
        return jobs
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None,
    seconds: float | None = None,
) -> list[Result]:
    """The result of `work` on each item, in order.

    Ctrl-C, a failure or the TimeoutError after `seconds` sets the others' `stop_flag`.
    """
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    stop, outermost = stop_flag(), not hasattr(_worker, "stop")
    pool = ThreadPoolExecutor(cores(jobs), initializer=setattr, initargs=(_worker, "stop", stop))
    try:
        futures = [pool.submit(work, item) for item in items]
        return [_result(future, deadline) for future in futures]
    finally:
        stop |= outermost
        pool.shutdown(cancel_futures=True)


def _result(future: Future[Result], deadline: float) -> Result:
    """Wait in short turns, as on Windows no wait hears Ctrl-C."""
    while not wait([future], min(deadline - time.monotonic(), TICK_SECONDS)).done:
        if time.monotonic() >= deadline:
            raise TimeoutError
    return future.result()


def stop_flag() -> NDArray[np.bool_]:
    """Its one cell turns true once nobody waits for this thread's work. A kernel can watch it."""
    return getattr(_worker, "stop", np.zeros(1, np.bool_))


def stop_if_unwanted() -> None:
    if stop_flag()[0]:
        raise CancelledError


def batches(count: int, size: int) -> Iterator[slice]:
    """Long work in short pieces, as Ctrl-C cannot interrupt a kernel while it runs."""
    for start in range(0, count, size):
        stop_if_unwanted()
        yield slice(start, min(start + size, count))
