"""Processor instructions that numba does not expose. intrinsics.py compiles these."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]  # in a kernel, int() stays narrow


def bit(place: int) -> np.uint64:
    return np.uint64(1 << place)


def count_bits(mask: int | np.uint64) -> int:
    return (int(mask) % (1 << 64)).bit_count()


def lowest_bit(mask: int) -> int:
    return count_bits(~mask & mask - 1)


def prefetch(array: NDArray[Any], offset: int) -> None:
    """Start to bring an element into the cache."""
