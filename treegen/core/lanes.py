"""A row of integers, one for each letter, that kernels work on with vector instructions.

The compiler leaves loops as short as an alphabet scalar. A `Lanes` is an LLVM vector of 32-bit
integers, which it fits to whatever registers the processor has, with the same result on all.
intrinsics.py compiles the functions on lanes to do what numpy does here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Lanes = NDArray[Any]  # as kernels use it: + - * & >> work by lane, also with an integer
Rows = NDArray[np.void]
_LINE = 64


def as_rows(array: NDArray[np.integer]) -> Rows:
    """A copy of a 2-D array, as rows whose width the compiler knows, aligned with cache lines."""
    memory = np.zeros(array.nbytes + _LINE, np.uint8)
    aligned = memory[-memory.ctypes.data % _LINE :][: array.nbytes]
    rows = aligned.view([("lanes", array.dtype, array.shape[1])])
    rows["lanes"] = array
    return rows


def load(rows: Rows, at: int) -> Lanes:
    """Of unsigned integers."""
    return widened(rows["lanes"][at])


def store(rows: Rows, at: int, lanes: Lanes) -> None:
    rows["lanes"][at] = lanes


def of_bits(rows: Rows, mask: np.uint64) -> Lanes:
    """-1 or 0, as wide as the rows."""
    return -widened(mask >> np.arange(rows["lanes"].shape[1], dtype=np.uint64) & 1)


def narrowed(lanes: Lanes) -> Lanes:
    """Twice as many of these fit in a register."""
    return lanes.astype(np.int16)


def widened(lanes: Lanes) -> Lanes:
    return lanes.astype(np.int32)


def at_most(lanes: Lanes, limit: Lanes | int) -> Lanes:
    return np.minimum(lanes, limit)


def at_least(lanes: Lanes, limit: Lanes | int) -> Lanes:
    return np.maximum(lanes, limit)


def total(lanes: Lanes) -> int:
    return int(lanes.sum(dtype=lanes.dtype))


def greatest(lanes: Lanes) -> int:
    return int(lanes.max())
