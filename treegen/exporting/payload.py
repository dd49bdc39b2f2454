"""What an export carries: the trees that were asked for, any hints, and their sources' licences."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from player.hints import Hints
from treegen.core.credit import Credit, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.provenance import Provenance
from treegen.core.resources import DATA
from treegen.exporting.folder import signature
from treegen.format.container import pack
from treegen.format.opened import OpenFile, chosen_lengths
from treegen.hinting.packing import provenance_in


class Payload(NamedTuple):
    name: str
    signature: str  # for a manifest
    file: OpenFile
    data: bytes  # the tree file as it is exported
    lengths: list[int]  # of its trees
    mix: bool  # whether some length of it has several trees
    hints: bytes | None  # a hint file
    credit: str  # of both
    sources: list[dict[str, str]]
    url: str = ""  # the package's home page
    texts: Mapping[str, str] = {}  # the play page's


def payload_of(
    file: OpenFile,
    name: str,
    target: str,
    lengths: Iterable[int] | None,
    hints: bool | str | os.PathLike[str] | bytes,
    in_place: bool,
) -> Payload:
    """A file that is `in_place` was built straight into the export, and so stays as it is."""
    contents, wanted = file.contents, None if lengths is None else set(lengths)
    kept = chosen_lengths(contents.trees, wanted, "the file has no tree for")
    trees = {length: contents.trees[length] for length in kept}
    if in_place and trees == contents.trees:
        data = file.data
    else:
        data = pack(replace(contents, trees=trees, meta=_public_metadata(file)))
    solver = None if hints is False else _hints(file, target, None if hints is True else hints)
    credits = [file.meta.credit or "", solver.credit if solver else ""]
    credit = joint_credit(map(Credit.of, credits)).full
    provenances = [file.meta.provenance, provenance_in(solver._file) if solver else None]
    return Payload(
        name=name,
        signature=signature(name, target),
        file=file,
        data=data,
        lengths=kept,
        mix=any(length in contents.mixes for length in trees),
        hints=solver.data if solver else None,
        credit=credit,
        sources=_sources(provenances, credit, file.meta.language),
    )


def _public_metadata(file: OpenFile) -> dict[str, object]:
    """No player reads the rest, which would cost a device flash and tell a list's weights."""
    meta = file.contents.meta
    public = {key: meta[key] for key in ("credit", "lives", "language", "lengths") if key in meta}
    if provenance := file.meta.provenance:
        public["provenance"] = provenance.to_record(brief=True)
        if provenance.built_in and "list" in meta:
            public["list"] = meta["list"]
    return public


def _hints(file: OpenFile, target: str, source: str | os.PathLike[str] | bytes | None) -> Hints:
    from treegen.playing.solvers import hints_for

    hints = hints_for(file, hints=source)
    if target == "js" and (more := sorted(set(hints.alphabet) - set(file.alphabet.letters))):
        raise TreegenError(f"the page plays the trees' letters, which lack {', '.join(more)}")
    return hints


def _sources(
    provenances: list[Provenance | None], credit: str, language: str | None
) -> list[dict[str, str]]:
    """Those whose data it holds: each `name`, `licence`, and `text` if the licence asks for it."""
    kinds = {kind for provenance in provenances if provenance for kind in _kinds(provenance)}
    folder = DATA / "licences"
    texts = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.txt")}
    held = []
    for name, source in tomllib.loads((DATA / "sources.toml").read_text("utf-8")).items():
        is_credited = "credited" in source and source["credited"] in credit
        if is_credited or kinds.intersection(source.get("held_by", ())):
            path = texts.get(source.get("text", "").format(language=language))
            text = path.read_text("utf-8").strip() if path else ""
            held.append({"name": name, "licence": source["licence"], "text": text})
    return held


def _kinds(provenance: Provenance) -> Iterator[str]:
    """As the table's `held_by` names them."""
    if any(origin.built_in for origin in provenance.lists):
        yield "built-in"
    if provenance.uses("chosen"):
        yield "chosen" if provenance.language in ("en", None) else "translated"
