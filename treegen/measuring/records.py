"""The aggregates that a file stores in place of its word weights. docs/format.md lists them."""

from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.format.container import Contents
from treegen.format.metadata import MILLION, Record, Summary
from treegen.measuring.histograms import HARDEST, LIKELY, Histogram, share
from treegen.playing.replay import replay_mix


def tally(contents: Contents, lexicon: Lexicon, jobs: int | None = None) -> dict[int, Record]:
    """A record for each length of the list, from replaying its words against the trees."""
    record = partial(_record, contents)
    records = in_parallel(record, lexicon.by_length.values(), jobs)
    return dict(zip(lexicon.by_length, records, strict=True))


def summarise(records: Collection[Record], lives: int) -> Summary:
    misses, depth = Histogram.over(records, "misses"), Histogram.over(records, "depth")
    won = share(misses.win_rate(lives))
    rates = (round(MILLION * x) for x in (won, misses.mean(), depth.mean()))
    counts = sum(misses.words), sum(r["in_tree"] for r in records), sum(misses.words[:lives])
    return Summary._make([*map(round, counts), *rates, misses.most(), depth.most()])


def _record(contents: Contents, words: Words) -> Record:
    length = words.letters.shape[1]
    games = replay_mix(contents, words.letters)
    questions: list[int] = []
    leaves: list[int] = []
    if length in contents.trees:
        questions, leaves = contents.trees[length].by_depth()
    weighed, misses = (words.weights[games.secret], games.chance), games.mean(games.misses)
    shares = words.weights / words.weights.sum()

    def hardest(least_weight: int) -> dict[str, int]:
        rows = _hardest(misses, words.weights, least_weight)
        spelt = contents.alphabet.decode(words.letters[rows])
        return dict(zip(spelt, misses[rows].round(2).tolist(), strict=True))

    record: Record = {
        "in_tree": int(games.in_tree.sum()),
        "millibits": round(-1000 * float((shares * np.log2(shares)).sum())),
        "misses": list(Histogram.of(games.misses, *weighed)),
        "depth": list(Histogram.of(games.depth, *weighed)),
        "questions": questions,
        "leaves": leaves,
        "hardest": hardest(0),
    }
    if (likely := hardest(_likely(words.weights))) != record["hardest"]:
        record["hardest_likely"] = likely
    return record


def _likely(weights: NDArray[np.int64]) -> int:
    """The least weight among the words that make up most secrets."""
    descending = np.sort(weights)[::-1]
    return int(descending[np.searchsorted(np.cumsum(descending), LIKELY * descending.sum())])


def _hardest(misses: NDArray[Any], weights: NDArray[np.int64], least: int) -> NDArray[np.intp]:
    """The words of at least some weight with the most misses; among equals, the commonest."""
    rows = np.flatnonzero(weights >= least)
    rows = rows[misses[rows] >= np.sort(misses[rows])[-HARDEST:][0]]
    hardest: NDArray[np.intp] = rows[np.lexsort((-weights[rows], -misses[rows]))]
    return hardest[:HARDEST]
