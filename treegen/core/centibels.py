"""Logarithms and powers in whole centibels, 100 to a factor of ten, alike on every machine."""

from decimal import Context
from functools import cache

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
_DECADES = 18


@cache
def _powers() -> Integers:
    """In decimal arithmetic, since the last bit of a float's power depends on the C library."""
    context = Context(prec=28)
    step = context.power(10, context.divide(1, 100))
    decade = [int(context.power(step, n).scaleb(_DECADES + 2, context)) for n in range(100)]
    scales = [10 ** (_DECADES + 2 - tens) for tens in range(_DECADES)]
    return np.array([(power + s // 2) // s for s in scales for power in decade], np.int64)


def power(centibels: Integers) -> Integers:
    """The nearest whole number, from 1 to under 10**18."""
    return _powers().take(centibels, mode="clip")


def logarithm(values: Integers) -> Integers:
    """The fewest centibels whose power is at least each value."""
    return np.searchsorted(_powers(), values).astype(np.int64)
