"""What an export carries: the file, or the part of it that was asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from treegen.format.container import pack
from treegen.format.opened import OpenFile, chosen_lengths


class Payload(NamedTuple):
    name: str
    data: bytes
    credit: str
    lengths: list[int]
    lives: int
    hints: bytes | None = None  # a hint file, if the export carries one
    texts: Mapping[str, object] | None = None  # replacements for the play page's texts


def payload_of(file: OpenFile, name: str, lengths: Iterable[int] | None) -> Payload:
    data, trees, wanted = file.data, file.contents.trees, None if lengths is None else set(lengths)
    kept = chosen_lengths(trees, wanted, "the file has no tree for")
    if wanted is not None and wanted != trees.keys():
        data = _only(file, kept, wanted)
    return Payload(name, data, file.meta.credit or "", kept, file.meta.lives)


def _only(file: OpenFile, kept: list[int], wanted: set[int]) -> bytes:
    """Some of the trees, without the figures that describe the others."""
    contents = file.contents
    meta = {key: value for key, value in contents.meta.items() if key not in ("stats", "summary")}
    if records := {str(n): record for n, record in file.meta.records.items() if n in wanted}:
        meta["stats"] = records
    return pack(replace(contents, trees={n: contents.trees[n] for n in kept}, meta=meta))
