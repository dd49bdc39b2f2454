"""Pack one length's tree into bits."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import MAX_LENGTH, Words, letter_bits
from treegen.core.native import count_bits
from treegen.core.own_player import CERTAIN, ODDS_BITS, SIZE_BITS
from treegen.core.tree import LEAF, Tree
from treegen.format.bits import ONE, low_bits, put


class Sizes(NamedTuple):
    """The bits of a node, by the number of blanks. The encoder counts by them, and budgets do."""

    question: int  # without its edges
    leaf: NDArray[np.int64]
    edge: NDArray[np.int64]  # by its parent's blanks, without a size field
    size_field: float  # on average, as about half of the questions store none
    root: int  # in place of an edge: the tree's key, header and index entry


def sizes(letters: int) -> Sizes:
    width, blanks = letter_bits(letters), np.arange(MAX_LENGTH + 1)
    return Sizes(width + ODDS_BITS + 1, width * blanks, 2 + blanks, (2 + SIZE_BITS[0]) / 2, 56)


class _Layout(NamedTuple):
    hidden: NDArray[np.uint64]  # the positions still blank, as a pattern
    odds: NDArray[np.uint8]
    last: NDArray[np.int32]  # the child that is written last, or 0
    bits: NDArray[np.int64]  # the size of the node's body
    free: NDArray[np.int64]  # where the node's next edge goes
    end: NDArray[np.int64]  # where the node's body ends


def encode(tree: Tree, words: Words, letters: int) -> bytes:
    """The tree's bits, for an alphabet of so many letters."""
    nodes, width = len(tree.letter), letter_bits(letters)
    layout = _Layout(
        hidden=np.zeros(nodes, np.uint64),
        odds=_odds(tree),
        last=np.zeros(nodes, np.int32),
        bits=np.zeros(nodes, np.int64),
        free=np.zeros(nodes, np.int64),
        end=np.zeros(nodes, np.int64),
    )
    _measure(tree, layout, words.letters.shape[1], width)
    size = layout.end[0] = 1 + int(layout.bits[0])
    stream = np.zeros(size // 64 + 2, np.uint64)
    _write(tree, layout, words.letters, width, stream)
    return stream.astype("<u8").tobytes()[: (size + 7) // 8]


def _odds(tree: Tree) -> NDArray[np.uint8]:
    """The chance of a hit in fifteenths, rounded down, so that only a certain hit is CERTAIN."""
    return (CERTAIN * (tree.weight - tree.missed) // tree.weight).astype(np.uint8)


@inlined
def _size_class(bits: int) -> int:
    size_class = 0
    while size_class < 3 and bits >> SIZE_BITS[size_class]:
        size_class += 1
    return size_class


@inlined
def _edge_bits(tree: Tree, layout: _Layout, node: int) -> int:
    """The size of the edge into a node, with the node's body."""
    parent = tree.parent[node]
    bits = 2 + count_bits(layout.hidden[parent]) + int(layout.bits[node])
    if tree.letter[node] != LEAF and layout.last[parent] != node:
        bits += 2 + SIZE_BITS[_size_class(layout.bits[node])]
    return bits


@kernel
def _measure(tree: Tree, layout: _Layout, length: int, width: int) -> None:
    layout.hidden[0] = low_bits(length)
    for node in range(1, len(tree.letter)):
        parent = tree.parent[node]
        layout.hidden[node] = layout.hidden[parent] & ~tree.pattern[node]
        # The last edge stores no size, and a leaf needs none, so a question goes last if there is
        # one. The lightest is chosen, as a reader passes every edge before the one it wants.
        last = layout.last[parent]
        if last == 0 or tree.letter[node] != LEAF or tree.letter[last] == LEAF:
            layout.last[parent] = node
    for node in range(len(tree.letter) - 1, -1, -1):
        if tree.letter[node] == LEAF:
            layout.bits[node] = width * count_bits(layout.hidden[node])
        else:
            layout.bits[node] += width + ODDS_BITS + 1
        if node:
            layout.bits[tree.parent[node]] += _edge_bits(tree, layout, node)


@kernel
def _write(
    tree: Tree, layout: _Layout, letters: NDArray[np.uint8], width: int, stream: NDArray[np.uint64]
) -> None:
    length = letters.shape[1]
    for node in range(len(tree.letter)):
        if node:
            at = _write_edge(tree, layout, node, length, stream)
        else:
            at = put(stream, 0, np.uint64(tree.letter[0] != LEAF), 1)
        if tree.letter[node] == LEAF:
            for position in range(length):
                if layout.hidden[node] >> np.uint64(length - 1 - position) & ONE:
                    at = put(stream, at, np.uint64(letters[tree.word[node], position]), width)
        else:
            at = put(stream, at, np.uint64(tree.letter[node]), width)
            at = put(stream, at, np.uint64(layout.odds[node]), ODDS_BITS)
            layout.free[node] = put(stream, at, np.uint64(layout.last[node] > 0), 1)


@inlined
def _write_edge(
    tree: Tree, layout: _Layout, node: int, length: int, stream: NDArray[np.uint64]
) -> int:
    """Write the edge into a node, and return where the node's body goes."""
    parent = tree.parent[node]
    inner, last = tree.letter[node] != LEAF, layout.last[parent] == node
    size = _edge_bits(tree, layout, node)
    at = int(layout.free[parent])
    if last:  # the parent's body ends with this edge, wherever its siblings have got to
        at = int(layout.end[parent]) - size
    else:
        layout.free[parent] += size
    layout.end[node] = at + size
    at = put(stream, at, np.uint64(inner + 2 * last), 2)
    for shift in range(length - 1, -1, -1):
        if layout.hidden[parent] >> np.uint64(shift) & ONE:
            at = put(stream, at, tree.pattern[node] >> np.uint64(shift) & ONE, 1)
    if inner and not last:
        size_class = _size_class(layout.bits[node])
        field = size_class | layout.bits[node] << 2
        at = put(stream, at, np.uint64(field), 2 + SIZE_BITS[size_class])
    return at
