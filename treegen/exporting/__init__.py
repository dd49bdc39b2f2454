"""Write a tree file and its player as source for another project."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from player.files import locate
from treegen.core.errors import TreegenError
from treegen.exporting.folder import ExportFolder, Written

_ADDRESS = re.compile(r"https?://[!-~]+")


def export(
    file: str | os.PathLike[str] | bytes,
    to: str,
    out: str | os.PathLike[str],
    *,
    name: str = "hangman",
    lengths: Iterable[int] | None = None,
    force: bool = False,
    hints: bool | str | os.PathLike[str] | bytes = False,
    texts: Mapping[str, str] | str | os.PathLike[str] | None = None,
    url: str | None = None,
    **reading: Any,
) -> Written:
    """Write the data, a player, an example and the notices into a folder; return their paths.

    `to` is "c", "arduino", "js", "python" or "micropython". `name` starts every file's name and
    every C symbol. `lengths` keeps only those trees. An earlier export is replaced, and any other
    file only with `force`. Edits are never lost; the result's `notes` say what became of them.

    `hints` adds the hint solver to "js" or "python": True with the hints that go with the file, or
    with a hint file of your own. `texts` replaces texts of the play page, which "js" has.
    `url` is the home page of an "arduino" library.

    For "js" and "python", `file` may be a list, with the keywords of `read_words`. The export then
    sets its entries, and has trees and hints for guessing them.
    """
    from treegen.exporting.firmware import flash_note
    from treegen.exporting.page import page_texts, weight_notes
    from treegen.exporting.payload import payload_of
    from treegen.exporting.targets import TARGETS, check_name
    from treegen.format.opened import open_file
    from treegen.setting.secret_lists import is_tree_file
    from treegen.weighing.reading import given_options

    if to not in TARGETS:
        raise TreegenError(f"cannot export to {to!r}: choose from {', '.join(TARGETS)}")
    if hints is not False and to not in ("js", "python"):
        raise TreegenError(f"only the js and python exports can carry hints, not {to}")
    if texts is not None and to != "js":
        raise TreegenError(f"texts are for the play page, which js has and {to} has not")
    if url is not None and not (to == "arduino" and _ADDRESS.fullmatch(url)):
        raise TreegenError("--url gives an arduino library its home page, as https://...")
    check_name(name, to)

    source = locate(file) if isinstance(file, str | os.PathLike) else None
    folder = ExportFolder(Path(out), name, to, source)
    in_place = folder.is_source(folder.path / f"{name}.msgpack")
    reading, leading, notes = given_options(reading), None, list[str]()
    if not is_tree_file(file, reading) and to in ("js", "python"):
        from treegen.exporting.themed import themed_game

        file, made, leading, notes = themed_game(file, reading)
        hints = made if isinstance(hints, bool) else hints
    payload = payload_of(open_file(file), name, to, lengths, hints, in_place)
    table = page_texts(payload.file.meta.language, texts, folder) if to == "js" else {}
    payload = payload._replace(texts=table, url=url or "", leading=leading)
    written = folder.write(TARGETS[to](payload), force)
    if to in ("c", "arduino"):
        notes.append(flash_note(payload, to))
    if to == "js":
        notes += weight_notes(folder.path / f"{name}.html", bool(payload.hints))
    written.notes += notes
    return written
