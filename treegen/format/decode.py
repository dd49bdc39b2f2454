"""Compiled readers of a packed tree: list its nodes, and send many words down it at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.cursor import ODDS_BITS, SIZE_BITS
from player.treefile import damaged
from treegen.core.jit import batches, inlined, kernel
from treegen.core.lexicon import MAX_LETTERS, letter_bits
from treegen.core.native import wide

_ONE = np.uint64(1)
_SIZE_BITS = np.array(SIZE_BITS)
_NODE = np.dtype(
    [
        ("hidden", "u8"),  # bit n is position n
        ("parent", "i4"),
        ("row", "i4"),  # a leaf's word, or -1 for a question
        ("next", "i4"),  # another edge with the same hash, or 0
        ("letter", "u1"),
        ("depth", "u1"),
        ("more", "?"),  # whether it has edges still to read
        ("end", "u4"),  # where its stored size says that it ends, or 0
    ],
    align=True,
)


class Survey(NamedTuple):
    """What a tree holds, in the file's order."""

    words: NDArray[np.uint8]  # a row for each leaf
    nodes: NDArray[np.void]

    def by_depth(self) -> tuple[list[int], list[int]]:
        """How many questions there are at each depth, and how many leaves."""
        depth = self.nodes["depth"]
        leaves = np.bincount(depth[self.nodes["row"] >= 0], minlength=depth.max() + 1)
        return (np.bincount(depth) - leaves).tolist(), leaves.tolist()

    def most_edges(self) -> int:
        return int(np.bincount(self.nodes["parent"][1:], minlength=1).max())


class Descents(NamedTuple):
    """By word: its game up to its own leaf, or up to where it left the tree."""

    guessed: NDArray[np.uint64]  # bit n is letter n
    misses: NDArray[np.uint8]
    in_tree: NDArray[np.bool_]


def survey(packed: bytes, length: int, letters: int) -> Survey:
    stream = np.frombuffer(packed + bytes(16 - len(packed) % 8), "<u8").astype(np.uint64)
    most = 4 * len(packed) + 1  # an edge takes at least 2 bits; untouched rows cost nothing
    words, nodes = np.zeros((most, length), np.uint8), np.zeros(most, _NODE)
    nodes[0]["hidden"], nodes[0]["parent"] = (1 << length) - 1, -1
    try:
        count, leaves = _survey(stream, letters, letter_bits(letters), nodes, words)
    except IndexError as error:
        raise damaged(str(error)) from None
    return Survey(words[:leaves], nodes[:count])


def descend(packed: bytes | None, words: NDArray[np.uint8], letters: int) -> Descents:
    """Play each word as the player does, for as long as the tree has an answer.

    The player scans a question's edges, which may be as many as the words. Here they are hashed.
    """
    count, length = words.shape
    guessed, in_tree = np.zeros(count, np.uint64), np.zeros(count, np.bool_)
    held = np.zeros(count, np.uint64)
    if packed:
        named, nodes = survey(packed, length, letters)
        edges = np.zeros(2 << len(nodes).bit_length(), np.int32)
        for some in batches(count, 1 << 18):
            games = words[some], guessed[some], held[some], in_tree[some]
            _descend(nodes, named, edges, not some.start, *games)
    return Descents(guessed, np.bitwise_count(guessed & ~held), in_tree)


@inlined
def _get(stream: NDArray[np.uint64], at: int, count: int) -> int:
    """Read up to 63 bits, least significant first. The stream ends with a spare word."""
    word, shift = np.uint64(at >> 6), np.uint64(at & 63)
    if word + _ONE >= len(stream):
        raise IndexError("a tree runs past its end")
    bits = stream[word] >> shift | stream[word + _ONE] << _ONE << (np.uint64(63) - shift)
    return wide(bits) & (1 << count) - 1


@inlined
def _letter(stream: NDArray[np.uint64], at: int, width: int, letters: int) -> int:
    letter = _get(stream, at, width)
    if letter >= letters:
        raise IndexError("a tree names a letter outside the alphabet")
    return letter


@kernel
def _survey(
    stream: NDArray[np.uint64],
    letters: int,
    width: int,
    nodes: NDArray[np.void],
    words: NDArray[np.uint8],
) -> tuple[int, int]:
    """Read the nodes in the order they are stored. Returns how many there are, and leaves."""
    at, inner, count, leaves = 1, _get(stream, 0, 1), 0, 0
    while True:
        node, above = nodes[count], count
        count += 1
        if node["depth"] > MAX_LETTERS or count >= len(nodes):
            raise IndexError("a tree is deeper than any game")
        if inner:
            node["row"], node["letter"] = -1, _letter(stream, at, width, letters)
            at += width + ODDS_BITS + 1
            node["more"] = _get(stream, at - 1, 1) != 0
        else:
            node["row"] = leaves
            for position in range(words.shape[1]):
                if node["hidden"] >> np.uint64(position) & _ONE:
                    words[leaves, position] = _letter(stream, at, width, letters)
                    at += width
                words[leaves + 1, position] = words[leaves, position]  # the next one starts alike
            leaves += 1
        while not nodes[above]["more"]:
            if nodes[above]["end"] and nodes[above]["end"] != at:
                raise IndexError("a question's stored size is not its size")
            above = nodes[above]["parent"]
            if above < 0:
                return count, leaves

        parent, child, tag = nodes[above], nodes[count], _get(stream, at, 2)
        inner, parent["more"], at = tag & 1, tag < 2, at + 2
        child["parent"], child["depth"], hidden = above, parent["depth"] + 1, parent["hidden"]
        for position in range(words.shape[1]):
            blank = wide(hidden >> np.uint64(position) & _ONE)
            if _get(stream, at, blank):
                words[leaves, position] = parent["letter"]
                hidden ^= _ONE << np.uint64(position)
            at += blank
        child["hidden"] = hidden
        if tag == 1:
            size_bits = _SIZE_BITS[_get(stream, at, 2)]
            at += 2 + size_bits
            child["end"] = at + _get(stream, at - size_bits, size_bits)


@inlined
def _hash(parent: int, hidden: np.uint64, slots: int) -> np.uint64:
    key = (hidden ^ hidden >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return key + np.uint64(parent) & np.uint64(slots - 1)


@kernel
def _descend(
    nodes: NDArray[np.void],
    named: NDArray[np.uint8],
    edges: NDArray[np.int32],
    first: bool,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    held: NDArray[np.uint64],
    in_tree: NDArray[np.bool_],
) -> None:
    """The first call fills in `edges`: by hash, the start of a chain of nodes."""
    for at in range(len(nodes) - 1 if first else 0, 0, -1):
        slot = _hash(wide(nodes[at]["parent"]), nodes[at]["hidden"], len(edges))
        nodes[at]["next"], edges[slot] = edges[slot], at
    for word in range(len(words)):
        at, hidden = 0, nodes[0]["hidden"]
        while hidden and nodes[at]["row"] < 0:
            parent, letter = at, nodes[at]["letter"]
            guessed[word] |= _ONE << np.uint64(letter)
            for position in range(words.shape[1]):
                hidden &= ~(np.uint64(words[word, position] == letter) << np.uint64(position))
            at = edges[_hash(parent, hidden, len(edges))]
            while at and (nodes[at]["parent"] != parent or nodes[at]["hidden"] != hidden):
                at = nodes[at]["next"]
            if not at:
                break
        row, wrong = nodes[at]["row"], np.uint64(0)  # letters whose guess contradicts the leaf
        for position in range(words.shape[1]):
            letter = words[word, position]
            held[word] |= _ONE << np.uint64(letter)
            if row >= 0 and named[row, position] != letter:
                wrong |= _ONE << np.uint64(letter) | _ONE << np.uint64(named[row, position])
        in_tree[word] = row >= 0 and not wrong
        for position in range(words.shape[1] if wrong else 0):
            if not guessed[word] & wrong:
                guessed[word] |= _ONE << np.uint64(named[row, position])
