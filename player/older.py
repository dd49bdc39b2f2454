"""Tree files of versions 1 and 2, whose trees are plain bit fields. Exports leave this out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .treefile import CERTAIN, TreeFile, damaged

if TYPE_CHECKING:
    from .treefile import Data

_SIZE_BITS = (7, 9, 13, 31)
_LINK_BITS = 24

Node = tuple[bool, int, list[int]]
"""Whether it is a question, its first bit, and its blanks, counted from 1."""


class OlderReader:
    """Walks as `Reader` does."""

    def __init__(self, file: TreeFile, start: int, length: int) -> None:
        self._file, self._width = file, max(1, (len(file.letters) - 1).bit_length())
        self._cells = [0] * length
        self.go((bool(self._bits(8 * start, 1)), 8 * start + 1, [*range(1, length + 1)]))

    def go(self, node: Node) -> None:
        is_question, at, self._blanks = node
        width, self.letter, self.odds = self._width, 0, CERTAIN
        if is_question:
            if self._file.is_mix and not self._bits(at + width, 5):
                at += width + 5 + _LINK_BITS + self._bits(at + width + 5, _LINK_BITS)
            self.letter, self.odds = self._letter(at), self._bits(at + width, 4)
        for done, place in enumerate([] if is_question else self._blanks):
            self._cells[place - 1] = self._letter(at + width * done)
        self.word, self._edges_at = [] if is_question else self._cells[:], at + width + 4

    def edges(self) -> Iterator[tuple[list[int], Node]]:
        """This question's places and nodes. While an edge is given, its letter is in the word."""
        letter, blanks, at = self.letter, self._blanks, self._edges_at + 1
        is_last = not self._bits(at - 1, 1)
        while not is_last:
            head = self._bits(at, 2 + len(blanks))
            is_question, is_last, at = bool(head & 1), bool(head & 2), at + 2 + len(blanks)
            places = [place for bit, place in enumerate(blanks) if head & 4 << bit]
            size = self._width * (len(blanks) - len(places))
            if is_question and not is_last:
                size_bits = _SIZE_BITS[self._bits(at, 2)]
                size, at = self._bits(at + 2, size_bits), at + 2 + size_bits
            for place in places:
                self._cells[place - 1] = letter
            yield places, (is_question, at, [place for place in blanks if place not in places])
            at += size

    def follow(self, wanted: list[int]) -> bool:
        node = next((node for places, node in self.edges() if places == wanted), None)
        if node:
            self.go(node)
        return bool(node)

    def _letter(self, at: int) -> int:
        if (letter := self._bits(at, self._width)) >= len(self._file.letters):
            raise damaged("a tree names a letter outside the alphabet")
        return letter

    def _bits(self, at: int, count: int) -> int:
        return self._file.number(at >> 3, (at % 8 + count + 7) >> 3) >> at % 8 & (1 << count) - 1


class OlderFile(TreeFile):
    versions = (1, 2)
    older_reader = OlderReader

    def __init__(self, data: "Data") -> None:
        super().__init__(data)
        self.is_mix, self.has_odds = self.version == 2, True
