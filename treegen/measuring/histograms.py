"""Arithmetic on the stored records: what an objective comes to, and the short summary."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

DEFAULT_LIVES = 6
MILLION = 1_000_000


class Summary(NamedTuple):
    """What a file keeps where the full records would take too much of its byte budget."""

    words: int
    in_tree: int
    words_won: int
    win_rate: int  # in millionths, as are the means
    mean_misses: int
    mean_depth: int
    worst_misses: int
    max_depth: int


def added(counts: Iterable[Sequence[int]]) -> list[int]:
    """The sum of histograms."""
    return [sum(column) for column in zip_longest(*counts, fillvalue=0)]


def moment(histogram: Sequence[int]) -> int:
    """The sum of the values that a histogram counts."""
    return sum(value * count for value, count in enumerate(histogram))


def value_of(record: Mapping[str, Any], strategy: str, lives: int) -> int:
    """What a searching strategy minimises: weighted misses, weight lost, or the worst misses."""
    weight = record["misses"][1]
    if strategy == "safest":
        return len(weight) - 1
    return sum(weight[lives:]) if strategy == "most-wins" else moment(weight)


def summarise(records: Sequence[Mapping[str, Any]], lives: int) -> Summary:
    words, weight = (added(record["misses"][by] for record in records) for by in (0, 1))
    depth = added(record["depth"][1] for record in records)
    total = sum(weight)
    return Summary(
        words=sum(words),
        in_tree=sum(record["in_tree"] for record in records),
        words_won=sum(words[:lives]),
        win_rate=round(MILLION * sum(weight[:lives]) / total),
        mean_misses=round(MILLION * moment(weight) / total),
        mean_depth=round(MILLION * moment(depth) / total),
        worst_misses=len(weight) - 1,
        max_depth=len(depth) - 1,
    )
