"""A tree file that has been read and checked, which is how every later stage takes one."""

import os
from collections.abc import Collection
from typing import NamedTuple

from player import files
from player.treefile import TreeFile
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.core.wording import ranges
from treegen.format.container import Contents, unpack
from treegen.format.metadata import Metadata


class OpenFile(NamedTuple):
    path: str  # empty if it came as bytes
    data: bytes
    view: TreeFile  # as the player reads it
    contents: Contents
    meta: Metadata

    @property
    def alphabet(self) -> Alphabet:
        return self.contents.alphabet


FileSource = str | os.PathLike[str] | bytes | OpenFile


def open_file(source: FileSource) -> OpenFile:
    """Raises TreeFileError if the file is damaged or foreign."""
    if isinstance(source, OpenFile):
        return source
    contents = unpack(data := files.read(source))
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    return OpenFile(path, data, TreeFile(data), contents, Metadata(contents.meta))


def chosen_lengths(
    present: Collection[int], wanted: Collection[int] | None, lack: str
) -> list[int]:
    """The wanted lengths that are present. With none, the error begins with `lack`."""
    found = sorted(length for length in present if wanted is None or length in wanted)
    if wanted is not None and not found:
        asked, held = ranges(wanted) or "none", ranges(present) or "none"
        raise TreegenError(f"{lack} length {asked}; its lengths are {held}")
    return found
