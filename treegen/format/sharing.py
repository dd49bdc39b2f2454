"""One length of a mix as it is stored: a directory, and trees that share their equal subtrees.

A tree's bits are worked on as a string of 0s and 1s, in the order of the stream.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from player.cursor import LINK_BITS, ODDS_BITS, SIZE_BITS
from player.treefile import MAX_LETTERS, damaged

_ENTRY = struct.Struct("<HI")
_LINK_MARK = "0" * (ODDS_BITS + 1)  # as a question's odds and has_edges
_MOST_BITS = 1 << 28  # in one tree; damaged links could describe one of any size

PackedMix = Sequence[tuple[int, bytes]]
"""A length's trees, likeliest first: each one's chance out of DRAWS, and its bytes with no link."""


class Edge(NamedTuple):
    head: str  # its flags and pattern
    blanks: int  # of its node
    start: int
    end: int | None  # None for the last edge, whose node ends with its parent

    @property
    def is_question(self) -> bool:
        return self.head[0] == "1"

    def around(self, node: str) -> str:
        """The edge with this node, and the node's size if it needs one."""
        if not self.head.startswith("10"):
            return self.head + node
        size_class = next(at for at, bits in enumerate(SIZE_BITS) if len(node) < 1 << bits)
        return self.head + _field(size_class, 2) + _field(len(node), SIZE_BITS[size_class]) + node


def share(mix: PackedMix, length: int, width: int) -> bytes:
    """A length's bin. `width` is a letter's bits."""
    sharer = _Sharer(width)
    trees = [sharer.prepend(tree, length) for _, tree in mix]
    size = _ENTRY.size * len(mix) + sum(map(len, trees))
    draws, from_end = accumulate(chance for chance, _ in mix), accumulate(map(len, trees))
    entries = [_ENTRY.pack(n - 1, size - back) for n, back in zip(draws, from_end, strict=True)]
    return b"".join(entries + trees[::-1])


class _Sharer:
    """Writes trees from the end of their bin backwards, so that every link leads forwards.

    A place is a number of bits before the end of the bin.
    """

    def __init__(self, width: int) -> None:
        self._width, self._link_bits = width, width + len(_LINK_MARK) + LINK_BITS
        self._size = 0
        self._places: dict[tuple[int, int], int] = {}  # of the questions in finished trees
        self._written: dict[tuple[int, int], int] = {}  # and in this one, before its padding
        self._links: list[tuple[int, int]] = []  # in this one: where each ends, and its question

    def prepend(self, tree: bytes, length: int) -> bytes:
        bits = bits_of(tree)
        if bits[0] == "1":
            bits = "1" + self._question(bits[1:], length, self._size)
        padding = -len(bits) % 8
        stream = bytearray(bits + "0" * padding, "ascii")
        for end, place in self._links:
            at = self._size + len(bits) - end
            stream[at - LINK_BITS : at] = _field(end + padding - place, LINK_BITS).encode()
        self._places |= {key: place + padding for key, place in self._written.items()}
        self._size, self._written, self._links = self._size + len(stream), {}, []
        return _bytes_of(stream.decode())

    def _question(self, bits: str, blanks: int, end: int) -> str:
        """A question as it is stored, given the place where it ends."""
        letter, head = bits[: self._width], bits[: self._width + len(_LINK_MARK)]
        if head.endswith("0"):  # it has no edges, so it must not look like a link
            return letter + _field(1, len(_LINK_MARK)) if head.endswith(_LINK_MARK) else head
        key = blanks, int("1" + bits, 2)
        near = key in self._places and end + 8 - self._places[key] < 1 << LINK_BITS
        if near and len(bits) > self._link_bits:
            self._links.append((end, self._places[key]))
            return letter + _LINK_MARK + "0" * LINK_BITS
        edges = []
        for edge in reversed([*edges_of(bits, 0, blanks, self._width)]):
            node = bits[edge.start : edge.end]
            if edge.is_question:
                node = self._question(node, edge.blanks, end)
            edges.append(edge.around(node))
            end += len(edges[-1])
        self._written[key] = end + len(head)
        return head + "".join(reversed(edges))


def expand(stored: bytes, trees: Sequence[tuple[int, int]], length: int, width: int) -> PackedMix:
    """From a bin, and each tree's chance and first byte."""
    bits, targets = bits_of(stored), dict[tuple[int, int], str]()

    def question(at: int, blanks: int, depth: int) -> str:
        whole = bits[at : (end := at + width + len(_LINK_MARK))]
        if depth > 2 * MAX_LETTERS:
            raise damaged("a tree is deeper than any game")
        if whole.endswith(_LINK_MARK):
            target = end + LINK_BITS + number_at(bits, end, LINK_BITS), blanks
            if target not in targets:
                targets[target] = question(*target, depth + 1)
            return targets[target]
        for edge in edges_of(bits, at, blanks, width):
            if edge.is_question:
                whole += edge.around(question(edge.start, edge.blanks, depth + 1))
            else:
                whole += edge.around(bits[edge.start : edge.start + width * edge.blanks])
            if len(whole) > _MOST_BITS:
                raise damaged("a tree is larger than any in a mix")
        return whole

    def tree(at: int) -> str:
        if number_at(bits, at, 1):
            return "1" + question(at + 1, length, 0)
        return bits[at : at + 1 + width * length]

    return [(chance, _bytes_of(tree(8 * start))) for chance, start in trees]


def edges_of(bits: str, at: int, blanks: int, width: int) -> Iterator[Edge]:
    """Those of the question that starts at a bit."""
    at += width + ODDS_BITS + 1
    more = bool(number_at(bits, at - 1, 1))
    while more:
        more = not number_at(bits, at + 1, 1 + blanks) & 1
        head = bits[at : (at := at + 2 + blanks)]
        left = head.count("0", 2)
        size = width * left
        if head.startswith("10"):
            size_bits = SIZE_BITS[number_at(bits, at, 2)]
            size, at = number_at(bits, at + 2, size_bits), at + 2 + size_bits
        yield Edge(head, left, at, at + size if more else None)
        at += size


def number_at(bits: str, at: int, count: int) -> int:
    if at + count > len(bits):
        raise damaged("a tree runs past its end")
    return int(bits[at : at + count][::-1], 2)


def _field(number: int, count: int) -> str:
    return f"{number:0{count}b}"[::-1]


def bits_of(data: bytes) -> str:
    return _field(int.from_bytes(data, "little"), 8 * len(data))


def _bytes_of(bits: str) -> bytes:
    return number_at(bits, 0, len(bits)).to_bytes((len(bits) + 7) // 8, "little")
