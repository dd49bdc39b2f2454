"""A file's metadata, checked. No player reads it, so a sound file can hold anything there."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeGuard

from player.treefile import MAX_LENGTH, damaged
from treegen.options import MAX_LIVES, check_lives
from treegen.records import DEFAULT_LIVES, Summary

Record = Mapping[str, Any]

_MOST_LEVELS = 65
_LENGTHS = {str(length) for length in range(1, MAX_LENGTH + 1)}


class Metadata(NamedTuple):
    strategy: str | None
    language: str | None
    credit: str | None
    lives: int
    records: Mapping[int, Record]  # empty if they were left out
    summary: Summary | None

    def choose_lives(self, asked: int | None) -> int:
        check_lives(lives := self.lives if asked is None else asked)
        return lives


def read_metadata(meta: Mapping[str, Any]) -> Metadata:
    """Raises TreeFileError for a known key that holds the wrong kind of value."""
    checks = {
        **dict.fromkeys(("strategy", "language", "credit"), lambda text: isinstance(text, str)),
        "lives": lambda lives: type(lives) is int and 1 <= lives <= MAX_LIVES,
        "stats": _are_records,
        "summary": lambda row: _are_counts(row) and len(row) == len(Summary._fields) and row[0],
    }
    for key, check in checks.items():
        if key in meta and not check(meta[key]):
            raise damaged(f"the {key!r} in its metadata cannot be read")
    return Metadata(
        meta.get("strategy"),
        meta.get("language"),
        meta.get("credit"),
        meta.get("lives", DEFAULT_LIVES),
        {int(length): record for length, record in meta.get("stats", {}).items()},
        Summary(*meta["summary"]) if "summary" in meta else None,
    )


def _are_counts(row: object) -> TypeGuard[list[int]]:
    return (
        isinstance(row, list)
        and len(row) <= _MOST_LEVELS
        and all(type(count) is int and count >= 0 for count in row)
    )


def _are_histograms(pair: object) -> bool:
    return (
        isinstance(pair, list)
        and len(pair) == 2
        and all(_are_counts(row) and sum(row) and len(row) == len(pair[0]) for row in pair)
    )


def _are_records(records: object) -> bool:
    return (
        isinstance(records, dict)
        and records.keys() <= _LENGTHS
        and all(isinstance(record, dict) and _is_record(record) for record in records.values())
    )


def _is_record(record: Record) -> bool:
    hardest = record.get("hardest")
    numbers = [record.get("in_tree"), record.get("millibits")]
    return (
        _are_counts([*numbers, record.get("value", 0), record.get("lower_bound", 0)])
        and all(_are_histograms(record.get(key)) for key in ("misses", "depth"))
        and all(_are_counts(record.get(key)) for key in ("questions", "leaves"))
        and isinstance(hardest, dict)
        and all(isinstance(word, str) for word in hardest)
        and _are_counts(list(hardest.values()))
    )
