"""Check the shape of a file's metadata once, so that its readers can rely on it."""

from collections.abc import Mapping
from typing import Any

from treegen.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.records import Summary

_KINDS = {"credit": str, "strategy": str, "language": str, "list": bytes, "stats": dict}
_LENGTHS = {str(length) for length in range(1, MAX_LENGTH + 1)}


def is_sound(meta: Mapping[str, Any]) -> bool:
    """False, or an exception from looking, where a known key holds the wrong thing."""
    summary = meta.get("summary", [1] * len(Summary._fields))
    return (
        all(isinstance(meta[key], kind) for key, kind in _KINDS.items() if key in meta)
        and _are_counts([meta.get("lives", 1)])
        and 0 < meta.get("lives", 1) <= MAX_LETTERS
        and _are_counts(summary)
        and Summary(*summary).words > 0
        and meta.get("stats") != {}
        and all(key in _LENGTHS and _is_record(r) for key, r in meta.get("stats", {}).items())
    )


def _is_record(record: Mapping[str, Any]) -> bool:
    histograms = [*record["misses"], *record["depth"]]
    numbers = [record["in_tree"], record["millibits"], *record["hardest"].values()]
    if record.keys() & {"value", "lower_bound", "proven"}:
        numbers += [record["value"], record["lower_bound"], int(record["proven"])]
    return (
        len(record["misses"]) == len(record["depth"]) == 2
        and all(map(_are_counts, [*histograms, numbers, record["questions"], record["leaves"]]))
        and all(any(histogram) for histogram in histograms)
        and all(len(words) == len(weight) for words, weight in (record["misses"], record["depth"]))
        and len(record["questions"]) == len(record["leaves"])
        and all(isinstance(word, str) for word in record["hardest"])
    )


def _are_counts(values: object) -> bool:
    return isinstance(values, list) and all(type(value) is int and value >= 0 for value in values)
