"""Figures for one length or several, from their records. docs/inspecting.md defines each."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import Any

from treegen.building.options import SEARCHES
from treegen.format.metadata import Record
from treegen.measuring.histograms import MILLION, Summary, added, moment

Figures = dict[str, Any]

PERCENTILES = (50, 90, 99)
_HARDEST = 10


def ratio(part: float, whole: float) -> float:
    return round(part / whole, 6)


def of_games(records: Mapping[int, Record], lives: int) -> Figures:
    """How the games went."""
    misses, depth = (_distribution(records, key) for key in ("misses", "depth"))
    words, weight = misses["words"], misses["weight"]
    hardest = [pair for record in records.values() for pair in record["hardest"].items()]
    hardest.sort(key=lambda pair: -pair[1])
    return {
        "words": sum(words),
        "share_in_tree": ratio(sum(record["in_tree"] for record in records.values()), sum(words)),
        "mean_depth": ratio(moment(depth["weight"]), sum(weight)),
        "max_depth": len(depth["weight"]) - 1,
        "mean_misses": ratio(moment(weight), sum(weight)),
        "worst_misses": len(weight) - 1,
        **_wins(words, weight, lives),
        "total_weight": sum(weight),
        "weighted_misses": moment(weight),
        "by_lives": [{"lives": n, **_wins(words, weight, n)} for n in range(1, len(words) + 1)],
        "misses": misses,
        "depth": depth,
        "hardest": [{"word": word, "misses": count} for word, count in hardest[:_HARDEST]],
    }


def _wins(words: Sequence[int], weight: Sequence[int], lives: int) -> Figures:
    return {
        "win_rate": ratio(sum(weight[:lives]), sum(weight)),
        "share_of_words_won": ratio(sum(words[:lives]), sum(words)),
    }


def _distribution(records: Mapping[int, Record], key: str) -> Figures:
    words, weight = (added(record[key][by] for record in records.values()) for by in (0, 1))
    percentiles = {"words": _percentiles(words), "weight": _percentiles(weight)}
    return {"words": words, "weight": weight, "percentiles": percentiles}


def _percentiles(histogram: Sequence[int]) -> dict[str, int]:
    """The least value that each share of the histogram does not exceed."""
    running = [100 * count for count in accumulate(histogram)]
    return {str(share): bisect_left(running, share * sum(histogram)) for share in PERCENTILES}


def of_entropy(records: Mapping[int, Record]) -> Figures:
    """The entropy of a secret whose length is known, and Shannon's bound on its mean depth.

    The answers on the way to a word are a prefix code for it, in an alphabet of the patterns that
    one guess can show: at most 2^length, and at most one for each word. So the mean depth is at
    least the entropy over the logarithm of that number. A pruned tree's leaf may name a word that
    is not yet the only candidate, which is no prefix code, so it has no bound.
    """
    total = bits = bound = 0.0
    pruned = False
    for length, record in records.items():
        words, weight = map(sum, record["misses"])
        total += weight
        bits += weight * record["millibits"] / 1000
        if words > 1:
            least_bits = max(0, record["millibits"] - 0.5) / 1000  # it was stored rounded
            bound += weight * least_bits / min(length, math.log2(words))
        pruned |= record["in_tree"] < words
    return {
        "entropy_bits": round(bits / total, 3),
        "depth_bound": None if pruned else ratio(bound, total),
    }


def of_shape(records: Mapping[int, Record]) -> Figures:
    """The nodes, and the mean number of branches of a question at each depth."""
    questions, leaves = (added(r[key] for r in records.values()) for key in ("questions", "leaves"))
    counts = list(zip_longest(questions, leaves, fillvalue=0))
    below = [*map(sum, counts[1:]), 0]
    return {
        "in_tree": sum(record["in_tree"] for record in records.values()),
        "nodes": sum(questions) + sum(leaves),
        "levels": [
            {
                "depth": depth,
                "questions": asked,
                "leaves": ended,
                "branching": ratio(below[depth], asked) if asked else None,
            }
            for depth, (asked, ended) in enumerate(counts)
        ],
    }


def of_proof(records: Mapping[int, Record], strategy: str | None) -> Figures:
    """What the search minimised, and how far that can be from the optimum."""
    keys = ("value", "lower_bound")
    if strategy not in SEARCHES or not all(key in r for r in records.values() for key in keys):
        return {}
    safest = strategy == "safest"
    value, bound = ((max if safest else sum)(r[key] for r in records.values()) for key in keys)
    unit = 1 if safest else sum(sum(record["misses"][1]) for record in records.values())
    gap = ratio(value - bound, unit)
    return {"value": value, "lower_bound": bound, "gap": gap, "proven": value == bound}


def of_summary(summary: Summary, same_lives: bool) -> Figures:
    """Its wins were counted at the file's own lives, and say nothing about any other number."""
    wins = {
        "win_rate": summary.win_rate / MILLION,
        "share_of_words_won": ratio(summary.words_won, summary.words),
    }
    return {
        "words": summary.words,
        "share_in_tree": ratio(summary.in_tree, summary.words),
        "mean_depth": summary.mean_depth / MILLION,
        "max_depth": summary.max_depth,
        "mean_misses": summary.mean_misses / MILLION,
        "worst_misses": summary.worst_misses,
        **(wins if same_lives else {}),
    }
