"""A tree file that has been read and checked, which is how every later stage takes one."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from player import files
from player.guesser import view_of
from player.mix import DRAWS
from player.treefile import VERSION, TreeFile
from treegen.core.credit import Credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon, Words, strings
from treegen.core.wording import ranges
from treegen.format.container import Contents, bins_of, coded_in, pack, unpack
from treegen.format.metadata import Metadata, unpack_weights


class OpenFile(NamedTuple):
    path: str  # empty if it came as bytes
    data: bytes
    view: TreeFile  # as the player reads it
    contents: Contents
    meta: Metadata

    @property
    def alphabet(self) -> Alphabet:
        return self.contents.alphabet

    def stored_bytes(self) -> dict[int, int]:
        """What each length's trees take in the file, where those of a mix share subtrees."""
        return {length: len(span) for length, span in bins_of(self.view).items()}

    def repacked(self, meta: Mapping[str, Any], ranks: Mapping[int, int | None]) -> bytes:
        """As version 3, with other metadata and only some lengths: of each, the tree of a rank
        from 0, or all for None. Only an older file's trees are coded again."""
        contents = replace(self.contents, trees={}, meta=meta)
        if self.view.version == VERSION:
            coded = coded_in(self.view)
        else:
            mix = self.contents.mix
            trees = {n: mix(n)[r][1] if r else self.contents.trees[n] for n, r in ranks.items()}
            mixes = {n: mix(n) for n, rank in ranks.items() if rank is None}
            coded = replace(contents, trees=trees, mixes=mixes).coded()
        lengths = {n: coded.lengths[n] for n in ranks}
        for n, rank in ranks.items():
            if rank is not None and len(lengths[n].roots) > 1:
                lengths[n] = lengths[n]._replace(roots=[(DRAWS, lengths[n].roots[rank][1])])
        return pack(contents, coded._replace(lengths=lengths))


FileSource = str | os.PathLike[str] | bytes | OpenFile


def open_file(source: FileSource) -> OpenFile:
    """Raises TreeFileError if the file is damaged or foreign."""
    if isinstance(source, OpenFile):
        return source
    if not isinstance(source, str | os.PathLike | bytes | bytearray | memoryview):
        kind = type(source).__name__
        raise TreegenError(f"a tree file is a path, a short name or bytes, not {kind}")
    contents = unpack(data := files.read(source))
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    return OpenFile(path, data, view_of(data), contents, Metadata(contents.meta))


def chosen_lengths(
    present: Collection[int], wanted: Collection[int] | None, lack: str
) -> list[int]:
    """The wanted lengths that are present. With none, the error begins with `lack`."""
    found = sorted(length for length in present if wanted is None or length in wanted)
    if wanted is not None and not found:
        asked, held = ranges(wanted) or "none", ranges(present) or "none"
        raise TreegenError(f"{lack} length {asked}; its lengths are {held}")
    return found


class UnknownWords(TreegenError):
    """The file cannot tell all the words and weights that it was built from."""

    def __init__(self, file: OpenFile, why: str) -> None:
        name = file.path or "the file"
        super().__init__(f"{name} {why}: give its list with --words")


def own_words(file: OpenFile, lengths: Collection[int] | None = None) -> Lexicon:
    """The words and weights that a file was built from, or UnknownWords.

    Built-in lists are read again, exactly. Other words are read from the trees, and their weights
    are the stored ones, which are within a quarter of the true ones.
    """
    meta, stored = file.meta, file.contents.meta.get("word_weights")
    if meta.provenance is None:
        raise UnknownWords(file, "does not record where its words came from")
    if meta.provenance.can_reread and meta.lengths:
        from treegen.weighing import reread

        lexicon = reread(meta.provenance, meta.lengths)
        if lexicon.fingerprint() != meta.fingerprint:
            raise UnknownWords(file, "was built from another edition of the built-in words")
        return lexicon if lengths is None else lexicon.only(lengths)
    if stored is None or not stored.keys() >= set(map(str, file.contents.trees)):
        raise UnknownWords(file, "does not hold all its words and weights")
    leaves = words_in(file.contents, lengths)
    by_length = {
        length: Words(rows, unpack_weights(stored[str(length)], len(rows)))
        for length, (rows, _) in leaves.by_length.items()
    }
    credit = Credit.of(meta.credit or "")
    return replace(leaves, by_length=by_length, provenance=meta.provenance, credit=credit)


def words_in(contents: Contents, lengths: Collection[int] | None = None) -> Lexicon:
    """The words that the trees name, each with a weight of 1."""
    by_length = {}
    for length in sorted(n for n in contents.trees if lengths is None or n in lengths):
        rows = contents.trees[length].named()
        if len(rows):
            in_order = rows[np.argsort(strings(rows))]
            by_length[length] = Words(in_order, np.ones(len(rows), np.int64))
    return Lexicon(contents.alphabet, by_length)
