"""Bit fields, least significant bit first, in an array of 64-bit words."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined

ONE = np.uint64(1)


@inlined
def low_bits(count: int) -> np.uint64:
    return ~np.uint64(0) if count >= 64 else (ONE << np.uint64(count)) - ONE


@inlined
def put(stream: NDArray[np.uint64], at: int, value: np.uint64, count: int) -> int:
    """Write into zeroed bits, and return the position after them."""
    shift = np.uint64(at & 63)
    stream[at >> 6] |= value << shift
    if shift:
        stream[(at >> 6) + 1] |= value >> (np.uint64(64) - shift)
    return at + count


@inlined
def get(stream: NDArray[np.uint64], at: int, count: int) -> np.uint64:
    """Read up to 64 bits. The stream must end with a spare word."""
    if (at >> 6) + 1 >= len(stream):
        raise IndexError("a tree runs past its end")
    shift = np.uint64(at & 63)
    value: np.uint64 = stream[at >> 6] >> shift
    if shift:
        value |= stream[(at >> 6) + 1] << (np.uint64(64) - shift)
    return value & low_bits(count)
