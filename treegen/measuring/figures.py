"""Figures for one length or several, from their records. docs/results.md defines each."""

import math
from collections.abc import Container, Mapping
from itertools import zip_longest
from typing import TypedDict, cast

from treegen.format.metadata import MILLION, Record, Summary
from treegen.measuring.histograms import Histogram, Spread, added, ratio
from treegen.strategies.catalogue import MISSES, Proof, objective_of

_HARDEST = 10


class Level(TypedDict):
    depth: int
    questions: int
    leaves: int
    branching: float | None


class Hard(TypedDict):
    word: str
    misses: int


class Scalars(TypedDict, total=False):
    """The figures that fit a cell of a table."""

    words: int
    in_tree: int
    share_in_tree: float
    nodes: int
    bytes: int
    mean_depth: float
    max_depth: int
    entropy_bits: float
    depth_bound: float | None
    mean_misses: float
    worst_misses: int
    win_rate: float
    share_of_words_won: float
    total_weight: int
    weighted_misses: int
    value: int
    lower_bound: int
    gap: float
    proven: bool
    opening: str


class Figures(Scalars, total=False):
    """`stats` gives every key, with None for what the file cannot tell."""

    by_lives: list[dict[str, float]]
    misses: Spread
    depth: Spread
    levels: list[Level]
    hardest: list[Hard]


def of_games(records: Mapping[int, Record], lives: int, real: Container[str]) -> Figures:
    """How the games went. Of the hardest entries, only `real` words are listed, if any are."""
    misses, depth = (Histogram.over(records.values(), key) for key in ("misses", "depth"))
    words, scores = sum(misses.words), [misses.score(n + 1) for n in range(len(misses.words))]
    hardest = [pair for record in records.values() for pair in record["hardest"].items()]
    hardest = [pair for pair in hardest if pair[0] in real] or hardest
    hardest.sort(key=lambda pair: -pair[1])
    return cast(Figures, misses.score(lives)) | {
        "words": words,
        "share_in_tree": ratio(sum(record["in_tree"] for record in records.values()), words),
        "mean_depth": ratio(depth.mean()),
        "max_depth": depth.most(),
        "total_weight": sum(misses.weight),
        "weighted_misses": MISSES.cost(misses.weight, lives),
        "by_lives": [
            {"lives": n, "win_rate": s["win_rate"], "share_of_words_won": s["share_of_words_won"]}
            for n, s in enumerate(scores, 1)
        ],
        "misses": misses.spread(),
        "depth": depth.spread(),
        "hardest": [{"word": word, "misses": count} for word, count in hardest[:_HARDEST]],
    }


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
    objective, known = objective_of(strategy), records.values()
    if objective is None or not all("lower_bound" in record for record in known):
        return {"proven": False}
    value, bound = (objective.total(r[key] for r in known) for key in ("value", "lower_bound"))
    gap = ratio(objective.rate(value - bound, sum(Histogram.over(known, "misses").weight)))
    return {"value": value, "lower_bound": bound, "gap": gap, "proven": Proof(value, bound).proven}


def of_summary(summary: Summary, same_lives: bool) -> Figures:
    """Its wins were counted at the file's own lives, and say nothing about any other number."""
    won, words = ratio(summary.win_rate, MILLION), ratio(summary.words_won, summary.words)
    return {
        "words": summary.words,
        "share_in_tree": ratio(summary.in_tree, summary.words),
        "mean_depth": ratio(summary.mean_depth, MILLION),
        "max_depth": summary.max_depth,
        "mean_misses": ratio(summary.mean_misses, MILLION),
        "worst_misses": summary.worst_misses,
        **({"win_rate": won, "share_of_words_won": words} if same_lives else {}),
    }
