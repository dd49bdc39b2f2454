"""What an export carries: the file, or the part of it that was asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from treegen.core.credit import full_credit
from treegen.exporting.manifests import signature
from treegen.format.container import pack
from treegen.format.opened import OpenFile, chosen_lengths


class Payload(NamedTuple):
    name: str
    data: bytes
    credit: str
    lengths: list[int]
    lives: int
    signature: str  # for a manifest
    hints: bytes | None = None  # a hint file, if the export carries one
    hints_credit: str = ""
    texts: Mapping[str, object] | None = None  # replacements for the play page's texts


def payload_of(file: OpenFile, name: str, target: str, lengths: Iterable[int] | None) -> Payload:
    data, trees, wanted = file.data, file.contents.trees, None if lengths is None else set(lengths)
    kept = chosen_lengths(trees, wanted, "the file has no tree for")
    if wanted is not None and wanted != trees.keys():
        data = _only(file, kept, wanted)
    credit = full_credit(file.meta.credit)
    return Payload(name, data, credit, kept, file.meta.lives, signature(name, target))


def _only(file: OpenFile, kept: list[int], wanted: set[int]) -> bytes:
    """Some of the trees, without the figures that describe the others."""
    contents = file.contents
    meta = {key: value for key, value in contents.meta.items() if key not in ("stats", "summary")}
    if records := {str(n): record for n, record in file.meta.records.items() if n in wanted}:
        meta["stats"] = records
    return pack(replace(contents, trees={n: contents.trees[n] for n in kept}, meta=meta))
