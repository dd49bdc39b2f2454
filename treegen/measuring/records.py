"""The aggregates that a file stores in place of its word weights. docs/format.md lists them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.format.container import Contents
from treegen.format.decode import survey
from treegen.playing.replay import replay

HARDEST = 5


def tally(contents: Contents, lexicon: Lexicon, jobs: int | None = None) -> dict[str, Any]:
    """A record for each length of the list, from replaying its words against the packed trees."""
    records = in_parallel(lambda words: _record(contents, words), lexicon.by_length.values(), jobs)
    return dict(zip(map(str, lexicon.by_length), records, strict=True))


def _record(contents: Contents, words: Words) -> dict[str, Any]:
    length = words.letters.shape[1]
    games = replay(contents, words.letters)
    questions, leaves = [], []
    if length in contents.trees:
        found = survey(contents.trees[length], length, len(contents.alphabet.letters))
        questions, leaves = found.questions.tolist(), found.leaves.tolist()
    shares = words.weights / words.weights.sum()
    hardest = _hardest(games.misses, words.weights)
    spelt = contents.alphabet.spell(words.letters[hardest])
    return {
        "in_tree": int(games.in_tree.sum()),
        "millibits": round(-1000 * float((shares * np.log2(shares)).sum())),
        "misses": _histograms(games.misses, words.weights),
        "depth": _histograms(games.depth, words.weights),
        "questions": questions,
        "leaves": leaves,
        "hardest": dict(zip(spelt, games.misses[hardest].tolist(), strict=True)),
    }


def _histograms(values: NDArray[np.uint8], weights: NDArray[np.int64]) -> list[list[int]]:
    """The words, and the weight, at each value."""
    words = np.bincount(values)
    weight = np.zeros(len(words), np.int64)
    np.add.at(weight, values, weights)  # bincount would add them as floats
    return [words.tolist(), weight.tolist()]


def _hardest(misses: NDArray[np.uint8], weights: NDArray[np.int64]) -> NDArray[np.intp]:
    """The words with the most misses; among equals, the commonest."""
    rows = np.flatnonzero(misses >= np.sort(misses, kind="stable")[-HARDEST:][0])
    return rows[np.lexsort((-weights[rows], -misses[rows].astype(int)))[:HARDEST]]
