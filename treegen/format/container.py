"""The msgpack document around the trees, with the index that small clients read."""

import struct
import zlib
from collections import UserDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

import msgpack

from player import treefile
from player.mix import DRAWS, trees_of
from player.treefile import TreeFile, damaged
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, letter_bits
from treegen.fallback.scores import Fallback, fallback_of
from treegen.format.metadata import is_sound
from treegen.format.sharing import PackedMix, expand, share

_HEAD = struct.Struct("<IBBHIIB")


@dataclass(frozen=True)
class Contents:
    """Everything in a tree file."""

    alphabet: Alphabet
    trees: Mapping[int, bytes]  # of a mix, the likeliest
    fallback: Fallback
    meta: Mapping[str, Any]
    mixes: Mapping[int, PackedMix] = field(default_factory=dict)  # the lengths with several trees

    def mix(self, length: int) -> PackedMix:
        """Any length's trees. One with no tree has empty bytes, and the fallback plays it."""
        return self.mixes.get(length) or [(DRAWS, self.trees.get(length, b""))]


def pack(contents: Contents) -> bytes:
    """The file's bytes. The fields before `alphabet` have fixed widths, so fixed offsets."""
    runs = _character_runs(contents.alphabet)
    order, longest = contents.fallback.order, max(contents.trees, default=0)
    index_size = _HEAD.size + len(order) + 4 * longest + 5 * len(runs)
    version, bins = treefile.VERSION, contents.trees
    if contents.mixes.keys() & contents.trees.keys():
        version, width = treefile.MIX_VERSION, letter_bits(len(order))
        bins = {length: share(contents.mix(length), length, width) for length in contents.trees}
    file = bytearray(b"\x87" + treefile.MAGIC + bytes([version]) + b"\xa3crc\xce\0\0\0\0")
    file += b"\xa5index\xc6" + index_size.to_bytes(4, "big") + bytes(index_size)
    file += b"\xa8alphabet" + msgpack.packb(contents.alphabet.letters)
    file += b"\xa5trees" + msgpack.Packer().pack_map_header(len(contents.trees))
    offsets = [0] * longest
    for length, tree in sorted(bins.items()):
        file += msgpack.packb(str(length)) + msgpack.packb(tree)
        offsets[length - 1] = len(file) - len(tree)
    packed = contents.fallback.packed()
    file += b"\xa5table" + msgpack.packb(packed)
    table = len(file) - len(packed), len(contents.fallback.scores), contents.fallback.span
    file += b"\xa4meta" + msgpack.packb(contents.meta)
    if len(file) > treefile.MAX_BYTES:
        raise TreegenError("the trees take more than 256 MiB: use --top or --length")
    index = _HEAD.pack(len(file), len(order), longest, len(runs), *table) + order
    index += struct.pack(f"<{longest}I", *offsets)
    for code, count, kind, letter in runs:
        index += code.to_bytes(3, "little") + bytes([count, kind << 6 | letter])
    file[treefile.INDEX_AT : treefile.INDEX_AT + index_size] = index
    crc = zlib.crc32(file[treefile.CRC_FROM :])
    file[treefile.CRC_AT : treefile.CRC_FROM] = crc.to_bytes(4, "big")
    return bytes(file)


def unpack(data: bytes) -> Contents:
    """Raises TreeFileError if the file is damaged or foreign."""
    file = TreeFile(data)
    file.check()
    try:
        document = msgpack.unpackb(data)
        bins = {int(length): stored for length, stored in document["trees"].items()}
        meta = dict(document["meta"])
        indexed = {n: file.tree_at(n) for n in range(1, file.longest + 1) if file.tree_at(n)}
        agreed = indexed.keys() == bins.keys() and all(
            data.startswith(bins[length], at) for length, at in indexed.items()
        )
        agreed = agreed and is_sound(meta)
    except (ValueError, KeyError, TypeError, AttributeError):
        agreed = False
    if not agreed:
        raise damaged("its msgpack document is not as the format lays it out")
    if file.version == treefile.VERSION:
        return Contents(_alphabet_of(file), bins, fallback_of(file), meta)
    likeliest, mixes = {}, _Deferred()
    for length, stored in bins.items():
        trees = [(chance, at - indexed[length]) for chance, _, at in trees_of(file, length)]
        likeliest[length] = stored[trees[0][1] :]
        if len(trees) > 1:
            mixes[length] = cache(partial(expand, stored, trees, length, file.letter_bits))
    return Contents(_alphabet_of(file), likeliest, fallback_of(file), meta, mixes)


class _Deferred(UserDict[int, Any]):
    """Holds functions, and gives their results: most commands want few lengths' mixes, or none."""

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
