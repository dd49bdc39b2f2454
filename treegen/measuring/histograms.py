"""Games counted by their misses or their depth. Every rate and mean comes from here."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, zip_longest
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from treegen.format.metadata import Record

PERCENTILES = (50, 90, 99)
HARDEST = 5  # words in each list of a record
LIKELY = 0.8
"""The likely words of a length are the heaviest that make up this share of its weight."""


class Score(TypedDict):
    win_rate: float
    share_of_words_won: float
    mean_misses: float
    worst_misses: int


class Spread(TypedDict):
    words: list[int]
    weight: list[int]
    percentiles: dict[str, dict[str, int]]


class Histogram(NamedTuple):
    """The words, and their weight, at each value. For a mix these are means, so floats."""

    words: list[int]
    weight: list[int]

    @classmethod
    def of(
        cls, values: NDArray[np.uint8], weights: NDArray[np.int64], chances: NDArray[Any]
    ) -> "Histogram":
        """Of games, each with its secret's weight and its tree's chance."""
        words, weight = np.zeros((2, int(values.max()) + 1), chances.dtype)
        np.add.at(words, values, chances)  # bincount would add integers as floats
        np.add.at(weight, values, chances * weights)
        return cls(words.tolist(), weight.tolist())

    @classmethod
    def over(cls, records: Iterable[Record], key: Literal["misses", "depth"]) -> "Histogram":
        return cls(*map(added, zip(*(record[key] for record in records), strict=True)))

    def mean(self) -> Fraction:
        return Fraction(sum(n * w for n, w in enumerate(self.weight))) / Fraction(sum(self.weight))

    def most(self) -> int:
        return len(self.weight) - 1

    def win_rate(self, lives: int) -> Fraction:
        return Fraction(sum(self.weight[:lives])) / Fraction(sum(self.weight))

    def score(self, lives: int) -> Score:
        return {
            "win_rate": share(self.win_rate(lives)),
            "share_of_words_won": share(sum(self.words[:lives]), sum(self.words)),
            "mean_misses": ratio(self.mean()),
            "worst_misses": self.most(),
        }

    def spread(self) -> Spread:
        percentiles = {by: _percentiles(counts) for by, counts in self._asdict().items()}
        return {"words": self.words, "weight": self.weight, "percentiles": percentiles}


def ratio(part: float | Fraction, whole: float = 1) -> float:
    return round(float(part / whole), 6)


def share(part: float | Fraction, whole: float = 1) -> float:
    """A ratio whose rounding never turns some into none, or most into all."""
    rounded = ratio(part, whole)
    return rounded if part in (0, whole) else min(max(rounded, 1e-6), 0.999999)


def shares(counts: Sequence[int]) -> list[float]:
    return [count / sum(counts) for count in counts]


def added(counts: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip_longest(*counts, fillvalue=0)]


def _percentiles(counts: Sequence[int]) -> dict[str, int]:
    """The least value that each share of the counts does not exceed."""
    running = [100 * count for count in accumulate(counts)]
    return {str(rank): bisect_left(running, rank * sum(counts)) for rank in PERCENTILES}
