"""What an export carries: the file, or the part of it that was asked for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from player.files import read
from treegen.core.errors import TreegenError
from treegen.format.container import Contents, Source, pack, unpack
from treegen.measuring.histograms import DEFAULT_LIVES


class Payload(NamedTuple):
    name: str
    data: bytes
    credit: str
    lengths: list[int]
    lives: int


def payload_of(file: Source, name: str, lengths: Iterable[int] | None) -> Payload:
    contents = unpack(data := read(file))
    if lengths is not None and (wanted := set(lengths)) != contents.trees.keys():
        contents = _only(contents, wanted)
        data = pack(contents)
    credit, lives = contents.meta.get("credit") or "", contents.meta.get("lives")
    lives = lives if isinstance(lives, int) and lives > 0 else DEFAULT_LIVES
    return Payload(name, data, str(credit), sorted(contents.trees), lives)


def _only(contents: Contents, lengths: set[int]) -> Contents:
    """The trees of these lengths, without the figures that describe the others."""
    trees = {length: tree for length, tree in contents.trees.items() if length in lengths}
    if not trees:
        held = ", ".join(map(str, sorted(contents.trees))) or "none"
        raise TreegenError(f"the file has no tree of the lengths asked for; it has {held}")
    meta = {key: value for key, value in contents.meta.items() if key not in ("stats", "summary")}
    if isinstance(records := contents.meta.get("stats"), dict):
        keys = {str(length) for length in lengths}
        meta["stats"] = {key: record for key, record in records.items() if key in keys}
    return replace(contents, trees=trees, meta=meta)
