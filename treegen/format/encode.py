"""Pack one length's tree into bits, a level or a field at a time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.cursor import CERTAIN, ODDS_BITS, SIZE_BITS
from treegen.core.jit import in_parallel, stop_if_unwanted
from treegen.core.lexicon import MAX_LENGTH, Lexicon, Words, letter_bits
from treegen.core.tree import LEAF, Tree

Counts = NDArray[np.int64]
Patterns = NDArray[np.uint64]

_SIZE_FIELDS = 2 + np.array(SIZE_BITS)  # by class
_CLASS_ENDS = 1 << np.array(SIZE_BITS[:-1])


class Sizes(NamedTuple):
    """The bits of a node, by the number of blanks. The encoder counts by them, and budgets do."""

    question: int  # without its edges
    leaf: Counts
    edge: Counts  # by its parent's blanks, without a size field
    size_field: float  # on average, as about half of the questions store none
    root: int  # in place of an edge: the tree's key, header and index entry


def sizes(letters: int) -> Sizes:
    width, blanks = letter_bits(letters), np.arange(MAX_LENGTH + 1)
    return Sizes(width + ODDS_BITS + 1, width * blanks, 2 + blanks, float(_SIZE_FIELDS[0] / 2), 56)


class _Layout(NamedTuple):
    """By node."""

    last: NDArray[np.bool_]  # whether its edge is written after its siblings'
    sized: NDArray[np.bool_]  # whether its edge stores its size
    head: Counts  # the bits of its edge
    body: Counts  # the bits of the node and all below it
    start: Counts  # of its body


def encode_all(trees: Mapping[int, Tree], lexicon: Lexicon, jobs: int | None) -> dict[int, bytes]:
    letters = len(lexicon.alphabet.letters)
    packed = in_parallel(lambda n: encode(trees[n], lexicon.by_length[n], letters), trees, jobs)
    return dict(zip(trees, packed, strict=True))


def encode(tree: Tree, words: Words, letters: int) -> bytes:
    """The tree's bits, for an alphabet of so many letters."""
    length, width = words.letters.shape[1], letter_bits(letters)
    hidden, inner = tree.hidden(length), tree.letter != LEAF
    last, sized, head, body, start = _lay_out(tree, np.bitwise_count(hidden), sizes(letters))
    stream = np.zeros(body[0] // 64 + 3, np.uint64)

    _put(stream, start - head, inner + 2 * last)
    for node, _, blank in _cells(tree.pattern, hidden[tree.parent], length):
        _put(stream, start[node] - head[node] + 2 + blank, np.ones(len(node), np.uint64))
    size_class = np.searchsorted(_CLASS_ENDS, body[sized], "right")
    _put(stream, start[sized] - _SIZE_FIELDS[size_class], size_class | body[sized] << 2)

    # The odds are rounded down, so that only a certain hit is CERTAIN.
    odds = CERTAIN * (tree.weight[inner] - tree.missed[inner]) // tree.weight[inner]
    has_edges = np.bincount(tree.parent[1:], minlength=len(inner))[inner] > 0
    _put(stream, start[inner], tree.letter[inner] | (odds | has_edges << ODDS_BITS) << width)
    for node, position, blank in _cells(hidden * ~inner, hidden, length):
        _put(stream, start[node] + width * blank, words.letters[tree.word[node], position])
    return stream.astype("<u8").tobytes()[: body[0] // 8 + 1]


def _lay_out(tree: Tree, blanks: NDArray[np.uint8], bits: Sizes) -> _Layout:
    nodes, inner, parent = len(blanks), tree.letter != LEAF, tree.parent.astype(np.intp)
    # The last edge stores no size, and a leaf needs none, so a question goes last if there is one.
    # The lightest is chosen, as a reader passes every edge before the one it wants.
    rank, highest = np.arange(nodes) + nodes * inner, np.zeros(nodes, np.int64)
    np.maximum.at(highest, parent[1:], rank[1:])
    last = np.append(False, rank[1:] == highest[parent[1:]])
    sized = inner & ~last & (parent >= 0)

    head = np.append(1, bits.edge[blanks[parent[1:]]])
    body = np.where(inner, bits.question, bits.leaf[blanks])
    levels = tree.levels()[1:]
    for level in levels[::-1]:
        head[level] += sized[level] * _SIZE_FIELDS[_CLASS_ENDS.searchsorted(body[level], "right")]
        np.add.at(body, parent[level], head[level] + body[level])

    passed = (head + body) * ~last
    before = np.cumsum(passed) - passed
    eldest = np.maximum.accumulate(np.arange(nodes) * (np.diff(parent, prepend=-1) != 0))
    start = np.where(last, body[parent] - body, bits.question + before - before[eldest] + head)
    start[0] = 1
    for level in levels:
        start[level] += start[parent[level]]
    return _Layout(last, sized, head, body, start)


def _cells(
    chosen: Patterns, hidden: Patterns, length: int
) -> Iterator[tuple[NDArray[np.intp], Counts, Counts]]:
    """Each node's chosen cells in turn: the nodes, the position, and the blanks to its left."""
    node = np.flatnonzero(chosen)
    chosen = chosen[node]
    while len(node):
        rightwards = chosen ^ (chosen - 1)  # the rightmost chosen cell, and all past it
        blank = np.bitwise_count(hidden[node] & ~rightwards).astype(np.int64)
        yield node, length - np.bitwise_count(rightwards).astype(np.int64), blank
        chosen = chosen & ~rightwards
        more = np.flatnonzero(chosen)
        node, chosen = node[more], chosen[more]


def _put(stream: Patterns, at: Counts, values: NDArray[np.integer]) -> None:
    """Write fields into zeroed bits, least significant bit first."""
    stop_if_unwanted()
    fields, shift = values.astype(np.uint64), (at & 63).astype(np.uint64)
    np.add.at(stream, at >> 6, fields << shift)
    np.add.at(stream, (at >> 6) + 1, fields >> 1 >> (63 - shift))
