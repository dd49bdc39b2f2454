"""The numbers that the prior weighs a word by, each from 0 to FULL. The docs say what each is."""

from itertools import pairwise

import numpy as np

from treegen.weighing.centibels import Integers
from treegen.weighing.traits import FULL, TRAITS, Bytes

# A Zipf frequency is the logarithm of a word's uses in 10**9 words. Ours are in centibels.
_ZIPFS = list(pairwise((50, 150, 250, 350, 450, 550, 700)))
_LENGTHS = list(pairwise((2, 3, 4, 6, 8, 11, 15, 25)))

FREQUENCY = (
    *(f"zipf_{low / 100:g}_to_{high / 100:g}" for low, high in _ZIPFS),
    *(f"length_{low}_to_{high}" for low, high in _LENGTHS),
    "short_by_zipf",
)
"""The features that a word of any language has."""
ENGLISH = (*FREQUENCY, *TRAITS, "unlisted", "unlisted_by_zipf", "name_by_zipf", "short_and_obscure")


def features(length: int, zipfs: Integers, traits: Bytes | None) -> Bytes:
    """A row for each of ENGLISH, or with no traits of FREQUENCY, and a column for each word."""
    short, frequent = _ramp(np.array([-length]), -6, -3), _ramp(zipfs, 100, 400)
    rows = [_ramp(zipfs, low, high) for low, high in _ZIPFS]
    rows += [_ramp(np.array([length]), low, high) for low, high in _LENGTHS]
    rows.append(short * frequent // FULL)
    if traits is not None:
        named = dict(zip(TRAITS, traits, strict=True))
        unlisted: Integers = np.where(traits.any(axis=0), 0, 1)
        rows += [*traits, unlisted * FULL, unlisted * frequent, (named["name"] > 0) * frequent]
        rows.append((named["scowl_70"] == 0) * short)
    table = np.empty((len(rows), len(zipfs)), np.uint8)
    for at, row in enumerate(rows):
        table[at] = row
    return table


def _ramp(values: Integers, low: int, high: int) -> Integers:
    """0 up to `low` and FULL from `high`. A sum of these is any piecewise-linear function."""
    return (np.clip(values, low, high) - low) * FULL // (high - low)
