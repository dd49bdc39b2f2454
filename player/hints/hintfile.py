"""A hint file's directory, and its sections, each inflated on first use.

docs/hint-format.md is the specification.
"""

import json
import struct
import sys
import zlib
from array import array
from bisect import bisect_left
from itertools import accumulate, chain

from ..treefile import TreeFile, TreeFileError

MAGIC = b"HANGHINT"
VERSION = 1
HEAD = struct.Struct("<8sIIII")  # the magic, version, CRC, file size and directory size
CRC_FROM = 16
MAX_BYTES = 1 << 28  # of the file, and of any section once inflated

UNLINKED = 16
"""What any two neighbours multiply a phrase's weight by. A listed pair adds its lift to this."""
LIFTS = [4 + code % 4 << code // 4 for code in range(96)]
_SCAN = 8  # reading this many pairs costs about as much as one bisection

Links = dict[int, dict[int, int]]
"""For a word, the words that may come before it, each with the pair's lift."""


class HintFileError(TreeFileError):
    """The file is truncated, corrupt, not a hint file, or of another format version."""


def damaged(what: str) -> HintFileError:
    return HintFileError("the hint file is damaged: " + what)


class HintFile:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(MAGIC):
            raise HintFileError("not a hangman hint file; make one with `treegen build-hints`")
        if len(data) < HEAD.size:
            raise damaged("it ends too soon")
        _, version, crc, size, listing = HEAD.unpack_from(data)
        if version != VERSION:
            raise HintFileError(
                f"the hint file has format version {version}, and this solver reads version "
                f"{VERSION}: upgrade hangman-treegen, or build the file again"
            )
        if size != len(data):
            raise damaged(f"it has {len(data)} bytes, and should have {size}")
        if zlib.crc32(memoryview(data)[CRC_FROM:]) != crc:
            raise damaged("its checksum is wrong")
        self.data = data
        self._sections: dict[str, slice] = {}
        at = HEAD.size + listing
        try:
            self.directory = directory = json.loads(data[HEAD.size : at])
            self.credit = str(directory["credit"])
            self.blocked = tuple(map(str, directory.get("blocked", ())))
            for name, length in directory["sections"].items():
                self._sections[name] = slice(at, at := at + int(length))
            self.spelling = TreeFile(self.section("spelling"))
            shares = zip(self.spelling.letters, directory["shares"], strict=True)
            self.shares = {letter: max(1, int(share)) / 65536 for letter, share in shares}
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise damaged("its directory or its alphabet cannot be read") from None

    def section(self, name: str) -> bytes:
        """Empty if the file has none of this name."""
        if name not in self._sections:
            return b""
        inflater = zlib.decompressobj()
        try:
            content = inflater.decompress(self.data[self._sections[name]], MAX_BYTES)
        except zlib.error:
            content = b""
        if not inflater.eof:
            raise damaged(f"its section {name!r} does not inflate")
        return content

    def numbers(self, name: str) -> "array[int]":
        """A section of 32-bit numbers, stored as all their lowest bytes, then all the next..."""
        planes = self.section(name)
        count = len(planes) // 4
        joined = bytearray(4 * count)
        for plane in range(4):
            at = plane if sys.byteorder == "little" else 3 - plane
            joined[at::4] = planes[plane * count : (plane + 1) * count]
        return array("I", joined)


class Pairs:
    """The listed pairs of neighbours, for one length of word followed by another."""

    def __init__(self, file: HintFile, first: int, second: int) -> None:
        name = f"{first} {second}"
        self.starts = starts = [0, *accumulate(file.numbers("counts " + name))]
        self.codes, gaps = file.section("lifts " + name), file.numbers("gaps " + name)
        unknown_codes = self.codes.translate(None, bytes(range(len(LIFTS))))
        if unknown_codes or not starts[-1] == len(gaps) == len(self.codes):
            raise damaged(f"its pairs {name!r} do not add up")
        rows = [gaps[at:end] for at, end in zip(starts, starts[1:], strict=False) if end > at]
        try:
            self.firsts = array("I", [*chain.from_iterable(map(accumulate, rows))])
        except OverflowError:
            raise damaged(f"its pairs {name!r} are out of range") from None

    def among(self, firsts: list[int], seconds: list[int]) -> Links:
        """The pairs between two rising lists of words."""
        starts, listed, codes = self.starts, self.firsts, self.codes
        wanted, many = set(firsts), _SCAN * len(firsts)
        links = {}
        for second in seconds[: bisect_left(seconds, len(starts) - 1)]:
            start, end = starts[second], starts[second + 1]
            if start == end:
                continue
            if end - start > many:
                row = {
                    first: LIFTS[codes[at]]
                    for first in firsts
                    if listed[at := bisect_left(listed, first, start, end - 1)] == first
                }
            elif wanted.isdisjoint(before := listed[start:end]):
                continue
            else:
                pairs = enumerate(before, start)
                row = {first: LIFTS[codes[at]] for at, first in pairs if first in wanted}
            if row:
                links[second] = row
        return links
