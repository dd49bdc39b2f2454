"""Write a tree file and its player as source for another project."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from treegen.core.errors import TreegenError
from treegen.exporting.targets import TARGETS, files_of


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
) -> list[Path]:
    """Write the data, a player, an example and the attribution into a folder; return their paths.

    `to` is "c", "arduino", "js", "python" or "micropython". `name` starts every file's name and
    every C symbol. `lengths` keeps only those trees. Without `force`, it replaces no file.
    A manifest, such as package.json, is written only in a folder that is this export's alone.

    `hints` adds the hint solver to "js" or "python": True with the hints that go with the file, or
    with a hint file of your own. `texts` replaces texts of the play page, which "js" has.
    """
    from player import files as tree_files
    from treegen.exporting.extras import with_hints, with_texts
    from treegen.exporting.manifests import fitting
    from treegen.exporting.names import check_name
    from treegen.exporting.payload import payload_of
    from treegen.exporting.writing import write_all
    from treegen.format.opened import open_file

    if to not in TARGETS:
        raise TreegenError(f"cannot export to {to!r}: choose from {', '.join(TARGETS)}")
    check_name(name, to)
    opened = open_file(file)
    payload = with_texts(payload_of(opened, name, to, lengths), to, texts)
    files = files_of(to, with_hints(payload, to, opened, hints))
    source = None if isinstance(file, bytes) else Path(tree_files.locate(file)).resolve()
    return write_all(fitting(files, name, to, Path(out), source), Path(out), force, source)
