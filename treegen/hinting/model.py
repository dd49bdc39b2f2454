"""What a hint file holds, as arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.hints.vocabulary import PLACES
from treegen.core.lexicon import Lexicon
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents, pack

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]


class WordPairs(NamedTuple):
    """Distinct pairs of neighbours, as indices of words, each with a number."""

    first: Indices
    second: Indices
    value: Floats

    def take(self, rows: NDArray[np.bool_] | Indices) -> "WordPairs":
        return WordPairs(self.first[rows], self.second[rows], self.value[rows])


NO_PAIRS = WordPairs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


class Model(NamedTuple):
    """A phrase weighs the product of its words' weights, times 1 + lift for each listed pair."""

    spelling: bytes
    """A tree file with no trees: the alphabet, and the table for unlisted words."""
    words: list[str]
    weights: Floats
    """[place, word]. Only their ratios within a place and a length matter."""
    lifts: WordPairs = NO_PAIRS
    unlisted: tuple[float, ...] = (0.0,) * len(PLACES)
    """By place, the odds that a word is not listed."""
    credit: str = ""

    @property
    def lengths(self) -> Indices:
        return np.fromiter(map(len, self.words), np.int64, len(self.words))


def model_of(lexicon: Lexicon, fallback: Fallback) -> Model:
    """A list's words, with the same weight in every place, and no pairs."""
    spelling = pack(Contents(lexicon.alphabet, {}, fallback, {}))
    weights = lexicon.weights()
    columns = np.tile(np.array(list(weights.values()), np.float64), (len(PLACES), 1))
    return Model(spelling, list(weights), columns, credit=lexicon.credit.full)


def summed(*parts: WordPairs) -> WordPairs:
    """The pairs of all the parts in order, with the numbers of a repeated pair added up."""
    first, second, value = map(np.concatenate, zip(*parts, strict=True))
    keys, rows = np.unique(first << 32 | second, return_inverse=True)
    return WordPairs(keys >> 32, keys & 0xFFFFFFFF, np.bincount(rows, value).astype(np.float64))


def within(groups: Indices, weights: Floats) -> Floats:
    """Each weight as a share of its group's, or 0 if that has none."""
    totals = np.bincount(groups, weights)[groups]
    shares: Floats = weights / np.where(totals > 0, totals, 1)
    return shares
