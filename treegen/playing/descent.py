"""Send many words down a tree at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import batches, inlined, kernel
from treegen.core.native import bit, count_bits, wide
from treegen.core.tree import LEAF, NODE_KINDS, Nodes
from treegen.fallback.play import letters_of


class Games(NamedTuple):
    """By word, with unlimited lives. A game that reaches the word's own leaf stops there."""

    guessed: NDArray[np.uint64]  # bit n is letter n
    misses: NDArray[np.uint8]
    in_tree: NDArray[np.bool_]


def descend(tree: Nodes | None, words: NDArray[np.uint8]) -> Games:
    """Play each word as the player does, for as long as the tree has an answer.

    The player scans a question's edges, which may be as many as the words. Here they are hashed.
    """
    games = Games._make(np.zeros(len(words), kind) for kind in (np.uint64, np.uint8, np.bool_))
    if tree:
        edges = np.zeros(2 << len(tree.letter).bit_length(), np.int32)
        chains = np.zeros(len(tree.letter), np.int32)
        for some in batches(len(words), 1 << 18):
            _descend(tree, edges, chains, words[: some.stop], some.start, games)
    return games


def example_call() -> tuple[Any, ...]:
    words, edges = np.zeros((0, 0), np.uint8), np.zeros(0, np.int32)
    tree = Nodes._make([*(np.zeros(0, kind) for kind in NODE_KINDS), words])
    return _descend, tree, edges, edges, words, 0, descend(None, words)


@inlined
def _hash(parent: int, pattern: np.uint64, slots: int) -> np.uint64:
    key = (pattern ^ pattern >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    return key + np.uint64(parent) & np.uint64(slots - 1)


@kernel
def _descend(
    tree: Nodes,
    edges: NDArray[np.int32],
    chains: NDArray[np.int32],
    words: NDArray[np.uint8],
    start: int,
    games: Games,
) -> None:
    """Play the words from `start` on. The first call fills in `edges`: by hash, a chain's start."""
    for at in range(0 if start else len(chains) - 1, 0, -1):
        slot = _hash(wide(tree.parent[at]), tree.pattern[at], len(edges))
        chains[at], edges[slot] = edges[slot], at
    for game in range(start, len(words)):
        at, word, guessed = wide(0), words[game], np.uint64(0)
        held = letters_of(word)
        while held & ~guessed and tree.letter[at] != LEAF:
            parent, letter, pattern = at, tree.letter[at], np.uint64(0)
            guessed |= bit(letter)
            for position in range(len(word)):
                pattern += pattern + np.uint64(word[position] == letter)
            at = wide(edges[_hash(parent, pattern, len(edges))])
            while at and (tree.parent[at] != parent or tree.pattern[at] != pattern):
                at = wide(chains[at])
            if not at:
                break
        if tree.letter[at] == LEAF:
            named, wrong = tree.words[tree.word[at]], np.uint64(0)  # the letters that contradict it
            for position in range(len(word)):
                if named[position] != word[position]:
                    wrong |= bit(word[position]) | bit(named[position])
            games.in_tree[game] = not wrong
            for position in range(len(word) if wrong else 0):
                if not guessed & wrong:
                    guessed |= bit(named[position])
        games.guessed[game], games.misses[game] = guessed, count_bits(guessed & ~held)
