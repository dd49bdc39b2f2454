"""A file's metadata: its shape is checked on opening, and any field may have been left out."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.strategies.settings import DEFAULT_LIVES, check_lives

MILLION = 1_000_000
_KINDS = {
    "credit": str,
    "strategy": str,
    "language": str,
    "weights": str,
    "list": bytes,
    "stats": dict,
}
_LENGTHS = {str(length) for length in range(1, MAX_LENGTH + 1)}


class Record(TypedDict, total=False):
    """One length's statistics. docs/format.md defines each."""

    in_tree: int
    millibits: int
    misses: list[list[int]]
    depth: list[list[int]]
    questions: list[int]
    leaves: list[int]
    hardest: dict[str, int]
    value: int
    lower_bound: int
    proven: bool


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


class Metadata:
    def __init__(self, meta: Mapping[str, Any]) -> None:
        self.strategy: str | None = meta.get("strategy")
        self.language: str | None = meta.get("language")
        self.weights: str | None = meta.get("weights")
        self.credit: str | None = meta.get("credit")
        self.fingerprint: bytes | None = meta.get("list")
        self.lives: int = meta.get("lives", DEFAULT_LIVES)
        self.records: dict[int, Record] = {int(n): r for n, r in meta.get("stats", {}).items()}
        self.summary = Summary(*meta["summary"]) if "summary" in meta else None

    def choose_lives(self, asked: int | None) -> int:
        check_lives(lives := self.lives if asked is None else asked)
        return lives

    def in_tree(self) -> int | None:
        """How many words the trees name, if any figures say."""
        counts = [record["in_tree"] for record in self.records.values()]
        return sum(counts) if counts else self.summary.in_tree if self.summary else None

    def is_pruned(self) -> bool:
        """Whether the trees may lack words of their list, as they may if no figures say."""
        if self.records:
            return any(r["in_tree"] < sum(r["misses"][0]) for r in self.records.values())
        return self.summary is None or self.summary.in_tree < self.summary.words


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
        numbers.append(record["value"] - record["lower_bound"])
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
