"""A file's metadata as typed fields, any of which may have been left out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from treegen.options import check_lives
from treegen.records import DEFAULT_LIVES, Summary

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


def read_metadata(meta: Mapping[str, Any]) -> Metadata:
    return Metadata(
        meta.get("strategy"),
        meta.get("language"),
        meta.get("credit"),
        meta.get("lives", DEFAULT_LIVES),
        {int(length): record for length, record in meta.get("stats", {}).items()},
        Summary(*meta["summary"]) if "summary" in meta else None,
    )
