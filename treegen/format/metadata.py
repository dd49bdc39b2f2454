"""A file's metadata: its shape is checked on opening, and any field may have been left out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from treegen.building.options import check_lives
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.measuring.histograms import DEFAULT_LIVES, Summary, summarise

_KINDS = {"credit": str, "strategy": str, "language": str, "list": bytes, "stats": dict}
_LENGTHS = {str(length) for length in range(1, MAX_LENGTH + 1)}

Record = Mapping[str, Any]


class Metadata(NamedTuple):
    strategy: str | None
    language: str | None
    credit: str | None
    lives: int
    records: Mapping[int, Record]  # by length; empty if they were left out
    summary: Summary | None

    def choose_lives(self, asked: int | None) -> int:
        check_lives(lives := self.lives if asked is None else asked)
        return lives

    def totals(self) -> Summary | None:
        """The stored summary, or what the records come to."""
        return summarise(list(self.records.values()), self.lives) if self.records else self.summary

    def is_pruned(self) -> bool:
        """Whether the trees may lack words of their list, as they may if no figures say."""
        totals = self.totals()
        return totals is None or totals.in_tree < totals.words


def read_metadata(meta: Mapping[str, Any]) -> Metadata:
    return Metadata(
        meta.get("strategy"),
        meta.get("language"),
        meta.get("credit"),
        meta.get("lives", DEFAULT_LIVES),
        {int(length): record for length, record in meta.get("stats", {}).items()},
        Summary(*meta["summary"]) if "summary" in meta else None,
    )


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
