"""The aggregates that a file stores in place of its word weights. docs/format.md lists them."""

from collections.abc import Collection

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
    records = in_parallel(lambda words: _record(contents, words), lexicon.by_length.values(), jobs)
    return dict(zip(lexicon.by_length, records, strict=True))


def summarise(records: Collection[Record], lives: int) -> Summary:
    misses, depth = Histogram.over(records, "misses"), Histogram.over(records, "depth")
    won = share(misses.win_rate(lives))
    rates = (round(MILLION * x) for x in (won, misses.mean(), depth.mean()))
    counts = sum(misses.words), sum(r["in_tree"] for r in records), sum(misses.words[:lives])
    return Summary._make([*map(round, counts), *rates, misses.most(), depth.most()])


def _record(contents: Contents, words: Words) -> Record:
    games, tree = replay_mix(contents, words.letters), contents.trees.get(words.letters.shape[1])
    questions, leaves = tree.by_depth() if tree else ([], [])
    weighed, misses = (words.weights[games.secret], games.chance), games.mean(games.misses)
    shares = words.weights / words.weights.sum()

    def hardest(least_weight: int) -> dict[str, int]:
        """Of the words of at least this weight; among equals, the commonest."""
        rows = np.flatnonzero(words.weights >= least_weight)
        rows = rows[misses[rows] >= np.sort(misses[rows])[-HARDEST:][0]]
        rows = rows[np.lexsort((-words.weights[rows], -misses[rows]))][:HARDEST]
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
