"""The msgpack document around the trees, with the index that small clients read."""

import struct
import zlib
from collections import UserDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

import msgpack

from player import treefile
from player.guesser import view_of
from player.mix import DRAWS, trees_of
from player.treefile import TreeFile, damaged
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.core.tree import Nodes
from treegen.fallback.scores import Fallback, fallback_of
from treegen.format.decode import decode
from treegen.format.metadata import is_sound
from treegen.strategies.catalogue import DEFAULT_LIVES

_HEAD = struct.Struct("<IBBHIIB")
_ENTRY = struct.Struct("<HI")  # of a mix's directory

Mixed = Sequence[tuple[int, Nodes]]
"""A length's trees, likeliest first, each with its chance out of DRAWS."""


class Stored(NamedTuple):
    """A length's trees as bytes."""

    streams: bytes
    roots: Sequence[tuple[int, int]]  # each tree's chance, and where it starts


class Coded(NamedTuple):
    """All the trees as bytes, and the model that reads them."""

    lengths: Mapping[int, Stored]
    weights: bytes = b""
    has_odds: bool = False
    has_pairs: bool = False


@dataclass(frozen=True)
class Contents:
    """Everything in a tree file."""

    alphabet: Alphabet
    trees: Mapping[int, Nodes]  # of a mix, the likeliest
    fallback: Fallback
    meta: Mapping[str, Any]
    mixes: Mapping[int, Mixed] = field(default_factory=dict)  # the lengths with several trees

    def mix(self, length: int) -> Mixed:
        """The trees of a length that has any."""
        return self.mixes.get(length) or [(DRAWS, self.trees[length])]

    def coded(self, jobs: int | None = None, like: Coded | None = None) -> Coded:
        if not self.trees:
            return Coded({})
        from treegen.format.encode import encode

        return encode({n: self.mix(n) for n in self.trees}, self.fallback.order, jobs, like)


def pack(contents: Contents, coded: Coded | None = None) -> bytes:
    """The file's bytes. The fields before `alphabet` have fixed widths, so fixed offsets."""
    lengths, weights, has_odds, has_pairs = coded or contents.coded()
    runs = _character_runs(contents.alphabet)
    order, longest = contents.fallback.order, max(lengths, default=0)
    is_mix = any(len(stored.roots) > 1 for stored in lengths.values())
    weights = weights[: None if has_pairs else treefile.ASK + 2 * len(order)] if lengths else b""
    pairs = zip(weights[::2], weights[1::2] + b"\0", strict=False)
    model = bytes([contents.meta.get("lives", DEFAULT_LIVES), *(a | b << 4 for a, b in pairs)])
    index_size = _HEAD.size + len(order) + 4 * longest + 5 * len(runs) + len(model)
    file = bytearray(b"\x87" + treefile.MAGIC + bytes([treefile.VERSION]) + b"\xa3crc\xce\0\0\0\0")
    file += b"\xa5index\xc6" + index_size.to_bytes(4, "big") + bytes(index_size)
    file += b"\xa8alphabet" + msgpack.packb(contents.alphabet.letters)
    file += b"\xa5trees" + msgpack.Packer().pack_map_header(len(lengths))
    offsets = [0] * longest
    for length, (streams, roots) in sorted(lengths.items()):
        backs = [len(streams) - start for _, start in roots]
        lasts = [draws - 1 for draws in accumulate(chance for chance, _ in roots)]
        directory = b"".join(map(_ENTRY.pack, lasts, backs)) if is_mix else b""
        file += msgpack.packb(str(length)) + msgpack.packb(streams + directory)
        offsets[length - 1] = len(file) - (len(directory) or backs[0])
    packed = contents.fallback.packed()
    file += b"\xa5table" + msgpack.packb(packed)
    flags = has_odds * treefile.HAS_ODDS | has_pairs * treefile.HAS_PAIRS | is_mix * treefile.IS_MIX
    table = len(file) - len(packed), len(contents.fallback.scores), contents.fallback.span | flags
    file += b"\xa4meta" + msgpack.packb(contents.meta)
    if len(file) > treefile.MAX_BYTES:
        raise TreegenError("the trees take more than 256 MiB: use --top or --length")
    index = _HEAD.pack(len(file), len(order), longest, len(runs), *table) + order
    index += struct.pack(f"<{longest}I", *offsets)
    for code, count, kind, letter in runs:
        index += code.to_bytes(3, "little") + bytes([count, kind << 6 | letter])
    file[treefile.INDEX_AT : treefile.INDEX_AT + index_size] = index + model
    crc = zlib.crc32(file[treefile.CRC_FROM :], zlib.crc32(file[: treefile.CRC_AT]))
    file[treefile.CRC_AT : treefile.CRC_FROM] = crc.to_bytes(4, "big")
    return bytes(file)


def spelling_file(alphabet: Alphabet, fallback: Fallback) -> bytes:
    """What version 1 of the hint file embeds: a version 1 tree file with no trees."""
    rest = pack(Contents(alphabet, {}, fallback, {}))[treefile.CRC_FROM :]
    return b"\x87" + treefile.MAGIC + b"\1\xa3crc\xce" + zlib.crc32(rest).to_bytes(4, "big") + rest


def unpack(data: bytes) -> Contents:
    """A file of any version. Raises TreeFileError if it is damaged or foreign."""
    file = view_of(data)
    file.check()
    try:
        bins, meta = _document(file)
        indexed = {n: file.tree_at(n) for n in range(1, file.longest + 1) if file.tree_at(n)}
        agreed = indexed.keys() == bins.keys() and is_sound(meta)
        agreed = agreed and all(at in bins[length] for length, at in indexed.items())
    except (ValueError, KeyError, TypeError, AttributeError, msgpack.UnpackException):
        agreed = False
    if not agreed:
        raise damaged("its msgpack document is not as the format lays it out")

    @cache
    def tree(start: int, length: int) -> Nodes:
        return decode(file, bins[length], start, length)

    def mix(length: int) -> Mixed:
        return [(chance, tree(start, length)) for chance, _, start in trees_of(file, length)]

    roots = {length: trees_of(file, length) for length in bins}
    likeliest = _Deferred({n: partial(tree, trees[0][2], n) for n, trees in roots.items()})
    mixes = _Deferred({n: partial(mix, n) for n, trees in roots.items() if len(trees) > 1})
    return Contents(_alphabet_of(file), likeliest, fallback_of(file), meta, mixes)


def bins_of(file: TreeFile) -> dict[int, range]:
    """The offsets of each length's bytes."""
    return _document(file)[0]


def _document(file: TreeFile) -> tuple[dict[int, range], dict[str, Any]]:
    reader, bins, document = msgpack.Unpacker(max_buffer_size=file.size), {}, {}
    reader.feed(file.data)
    for _ in range(reader.read_map_header()):
        if (key := reader.unpack()) != "trees":
            document[key] = reader.unpack()
        for _ in range(reader.read_map_header() if key == "trees" else 0):
            length, size = int(reader.unpack()), len(reader.unpack())
            bins[length] = range(reader.tell() - size, reader.tell())
    return bins, dict(document["meta"])


def coded_in(file: TreeFile) -> Coded:
    """The trees of a version 3 file, as they are."""
    lengths = {}
    for length, span in bins_of(file).items():
        streams = file.data[span.start : file.tree_at(length) if file.is_mix else span.stop]
        roots = [(chance, at - span.start) for chance, _, at in trees_of(file, length)]
        lengths[length] = Stored(streams, roots)
    return Coded(lengths, file.weights() if lengths else b"", file.has_odds, file.has_pairs)


class _Deferred(UserDict[int, Any]):
    """Holds functions, and gives their results: most commands want few lengths' trees, or none."""

    def __getitem__(self, length: int) -> Any:
        return self.data[length]()


def _alphabet_of(file: TreeFile) -> Alphabet:
    letters = "".join(file.letters)
    capitals = "".join(file.capitals.get(letter, letter) for letter in letters)
    folds = {
        char: played for char, played in file.plays_as.items() if char not in letters + capitals
    }
    return Alphabet(letters, capitals, folds)


def _character_runs(alphabet: Alphabet) -> list[list[int]]:
    """[first code point, count, kind, first letter] for each run of consecutive characters."""
    plays = {char: (treefile.LETTER, char) for char in alphabet.letters}
    for capital, small in zip(alphabet.capitals, alphabet.letters, strict=True):
        plays.setdefault(capital, (treefile.CAPITAL, small))
    for char, played in sorted(alphabet.folds.items()):
        plays.setdefault(char, (treefile.FOLD, played))
    runs: list[list[int]] = []
    for char, (kind, played) in plays.items():
        for letter in map(alphabet.letters.index, played):
            count = runs[-1][1] if runs else 0
            if runs and runs[-1] == [ord(char) - count, count, kind, letter - count]:
                runs[-1][1] += 1
            else:
                runs.append([ord(char), 1, kind, letter])
    return runs
