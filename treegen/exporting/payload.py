"""What an export carries: the trees that were asked for, any hints, and their sources' licences."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from player.hints import Hints
from treegen.core.credit import Credit, full_credit, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.resources import DATA
from treegen.exporting.folder import signature
from treegen.format.opened import OpenFile, chosen_lengths
from treegen.hinting.packing import provenance_in
from treegen.setting import Pools, secret_pool


class Payload(NamedTuple):
    name: str
    signature: str  # for a manifest
    file: OpenFile
    data: bytes  # the tree file as it is exported
    lengths: list[int]  # of its trees
    mix: bool  # whether some length of it has several trees
    hints: bytes | None  # a hint file
    secrets: Pools
    credit: str  # of both
    sources: list[dict[str, str]]
    url: str = ""  # the package's home page
    texts: Mapping[str, str] = {}  # the play page's
    leading: bytes | None = None  # trees that the page follows before its hints, in place of `data`


def payload_of(
    file: OpenFile,
    name: str,
    target: str,
    lengths: Iterable[int] | None,
    hints: bool | str | os.PathLike[str] | bytes,
    in_place: bool,
) -> Payload:
    """A file that is `in_place` was built straight into the export, and keeps its metadata."""
    contents, wanted = file.contents, None if lengths is None else set(lengths)
    kept = chosen_lengths(contents.trees, wanted, "the file has no tree for")
    is_whole = in_place and len(kept) == len(contents.trees)
    data = file.repacked(contents.meta if is_whole else _public_metadata(file), dict.fromkeys(kept))
    solver = None if hints is False else _hints(file, target, None if hints is True else hints)
    parts = [(full_credit(file.meta.credit), file.meta.language)]
    if solver:
        origin = provenance_in(solver._file)
        parts.append((full_credit(solver.credit), origin.language if origin else None))
    return Payload(
        name=name,
        signature=signature(name, target),
        file=file,
        data=data,
        lengths=kept,
        mix=any(length in contents.mixes for length in kept),
        hints=solver.data if solver else None,
        credit=joint_credit(Credit.of(credit) for credit, _ in parts).full,
        secrets=secret_pool(file, wanted),
        sources=list(_sources(parts)),
    )


def _public_metadata(file: OpenFile) -> dict[str, object]:
    """No player reads the rest, which would cost a device flash and tell a list's weights."""
    meta = file.contents.meta
    public = {key: meta[key] for key in ("credit", "lives", "language", "lengths") if key in meta}
    if "secrets" in meta:  # with no record at all, the words of phrases would pass for entries
        public["secrets"] = []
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


def _sources(parts: list[tuple[str, str | None]]) -> Iterator[dict[str, str]]:
    """Those that a part's credit names: each `name`, `licence`, and `text` if that asks for it."""
    for name, source in tomllib.loads((DATA / "sources.toml").read_text("utf-8")).items():
        phrase = source.get("credited")
        if languages := {language for credit, language in parts if phrase and phrase in credit}:
            text = _licence(source["text"], languages) if "text" in source else ""
            yield {"name": name, "licence": source["licence"], "text": text}


def _licence(pattern: str, languages: set[str | None]) -> str:
    """Where a part does not tell whose dictionaries it drew on, those of every language."""
    folder = DATA / "licences"
    every = set(folder.glob(pattern.format(language="*")))
    if not every:
        raise TreegenError(f"treegen's licence text {pattern} is missing: install it again")
    named = {folder / pattern.format(language=language) for language in languages}
    paths = sorted(named if named <= every else every)
    return "\n\n".join(path.read_text("utf-8").strip() for path in paths)
