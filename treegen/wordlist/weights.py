"""Turn counts into integer weights, the same on every machine and in any row order."""

import math

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_TOTAL_WEIGHT
from treegen.wordlist.entries import Counts

SCHEMES = ("frequency", "sqrt", "uniform")
_ROOM = MAX_TOTAL_WEIGHT - (1 << 30)  # the rest is for rounding, and for raising each 0 to 1
_EXACT = 1 << 53  # floats hold every integer up to here
_FIRST_RANK = 720_720_000_000  # divisible by every rank up to 16
_ROOT_SCALE = 1000  # keeps the roots of small counts apart
Weights = NDArray[np.int64]


def check_choice(scheme: str, top: int | None) -> None:
    if scheme not in SCHEMES:
        raise TreegenError(f"--weights must be one of {', '.join(SCHEMES)}")
    if top is not None and top < 1:
        raise TreegenError("--top must be at least 1")


def zipf(ranks: Counts) -> Weights:
    return (_FIRST_RANK // ranks).astype(np.int64)


def to_integers(counts: Counts) -> Weights:
    """Counts as they are, or else times the least power of ten that makes them whole and fits."""
    if counts.dtype == np.int64 and counts.sum(dtype=np.float64) < _ROOM / 2:
        return counts.astype(np.int64, copy=False)
    total = math.fsum(counts.tolist())  # exact, so the same in any order
    if total <= _ROOM and (counts == np.rint(counts)).all():
        return counts.astype(np.int64)
    most = len(str(_EXACT)) - 2 - _exponent(total)  # the total then has 15 digits
    for power in range(min(most, max(0, -_exponent(counts.max()))), most + 1):
        scaled = counts * float(f"1e{power // 2}") * float(f"1e{power - power // 2}")
        if np.allclose(scaled, np.rint(scaled), rtol=1e-15, atol=0):
            break
    return np.rint(scaled).astype(np.int64)


def _exponent(value: float) -> int:
    return int(f"{value:e}".partition("e")[2])


def reweigh(weights: Weights, scheme: str) -> Weights:
    """The final weights, each at least 1."""
    if scheme == "sqrt":  # n roots add up to at most sqrt(n * total), under 2**42 for 2**28 words
        weights = np.rint(np.sqrt(weights) * _ROOT_SCALE).astype(np.int64)
    return np.ones_like(weights) if scheme == "uniform" else np.maximum(weights, 1)
