"""What an export carries: the trees that were asked for, and their hints if those were."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from treegen.core.credit import full_credit
from treegen.core.errors import TreegenError
from treegen.exporting.folder import signature
from treegen.format.container import pack
from treegen.format.opened import OpenFile, chosen_lengths

# No player reads the rest, which would cost a device flash and publish the weights of a list.
_KEPT_METADATA = ("credit", "lives", "language", "source")


class Payload(NamedTuple):
    name: str
    signature: str  # for a manifest
    file: OpenFile
    data: bytes  # the tree file as it is exported
    credit: str
    hints: bytes | None = None  # a hint file
    hints_credit: str = ""
    texts: Mapping[str, object] = {}  # the user's replacements for the play page's texts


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
    trees = {
        length: contents.trees[length]
        for length in chosen_lengths(contents.trees, wanted, "the file has no tree for")
    }
    meta = {key: value for key, value in contents.meta.items() if key in _KEPT_METADATA}
    whole = in_place and trees == contents.trees
    data = file.data if whole else pack(replace(contents, trees=trees, meta=meta))
    payload = Payload(name, signature(name, target), file, data, full_credit(file.meta.credit))
    if hints is False:
        return payload

    from treegen.playing.solvers import hints_for

    solver = hints_for(file, hints=None if hints is True else hints)
    if target == "js" and (more := sorted(set(solver.alphabet) - set(file.alphabet.letters))):
        raise TreegenError(f"the page plays the trees' letters, which lack {', '.join(more)}")
    return payload._replace(hints=solver.data, hints_credit=full_credit(solver.credit))
