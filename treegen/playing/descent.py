"""Send many words down a tree at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import batches, inlined, kernel
from treegen.core.native import wide
from treegen.core.tree import LEAF, Nodes

_ONE = np.uint64(1)


class Descents(NamedTuple):
    """By word: its game up to its own leaf, or up to where it left the tree."""

    guessed: NDArray[np.uint64]  # bit n is letter n
    misses: NDArray[np.uint8]
    in_tree: NDArray[np.bool_]


def descend(tree: Nodes | None, words: NDArray[np.uint8]) -> Descents:
    """Play each word as the player does, for as long as the tree has an answer.

    The player scans a question's edges, which may be as many as the words. Here they are hashed.
    """
    (guessed, held), in_tree = np.zeros((2, len(words)), np.uint64), np.zeros(len(words), np.bool_)
    if tree:
        edges = np.zeros(2 << len(tree.letter).bit_length(), np.int32)
        chains = np.zeros(len(tree.letter), np.int32)
        for some in batches(len(words), 1 << 18):
            games = words[some], guessed[some], held[some], in_tree[some]
            _descend(tree, edges, chains, not some.start, *games)
    return Descents(guessed, np.bitwise_count(guessed & ~held), in_tree)


@inlined
def _hash(parent: int, pattern: np.uint64, slots: int) -> np.uint64:
    key = (pattern ^ pattern >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return key + np.uint64(parent) & np.uint64(slots - 1)


@kernel
def _descend(
    tree: Nodes,
    edges: NDArray[np.int32],
    chains: NDArray[np.int32],
    first: bool,
    words: NDArray[np.uint8],
    guessed: NDArray[np.uint64],
    held: NDArray[np.uint64],
    in_tree: NDArray[np.bool_],
) -> None:
    """The first call fills in `edges`: by hash, the start of a chain of nodes."""
    for at in range(len(chains) - 1 if first else 0, 0, -1):
        slot = _hash(wide(tree.parent[at]), tree.pattern[at], len(edges))
        chains[at], edges[slot] = edges[slot], at
    for word in range(len(words)):
        at = wide(0)
        for position in range(words.shape[1]):
            held[word] |= _ONE << np.uint64(words[word, position])
        while held[word] & ~guessed[word] and tree.letter[at] != LEAF:
            parent, letter, pattern = at, tree.letter[at], np.uint64(0)
            guessed[word] |= _ONE << np.uint64(letter)
            for position in range(words.shape[1]):
                pattern = pattern << _ONE | np.uint64(words[word, position] == letter)
            at = wide(edges[_hash(parent, pattern, len(edges))])
            while at and (tree.parent[at] != parent or tree.pattern[at] != pattern):
                at = wide(chains[at])
            if not at:
                break
        if tree.letter[at] == LEAF:
            row, wrong = tree.word[at], np.uint64(0)  # letters whose guess contradicts the leaf
            for position in range(words.shape[1]):
                letter, named = words[word, position], tree.words[row, position]
                if named != letter:
                    wrong |= _ONE << np.uint64(letter) | _ONE << np.uint64(named)
            in_tree[word] = not wrong
            for position in range(words.shape[1] if wrong else 0):
                if not guessed[word] & wrong:
                    guessed[word] |= _ONE << np.uint64(tree.words[row, position])
