"""Expand a way of choosing letters, over every pattern, into a tree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel, stop_flag, stop_if_unwanted
from treegen.core.lexicon import Words
from treegen.core.native import wide
from treegen.core.tree import LEAF, Tree
from treegen.strategies.catalogue import TIE_BITS
from treegen.strategies.clues import MISS, Clues, Splitter, find_clues, partition, splitter

_NO_SCRIPT = np.zeros((0, 0), np.uint8)


class _Scratch(NamedTuple):
    mass: NDArray[np.int64]  # by clue; zero between uses
    seen: NDArray[np.uint32]  # the clues that have mass
    hit: NDArray[np.int64]  # by letter: the weight that holds it, or 0 if it tells none apart
    bits: NDArray[np.float64]  # by letter: the entropy of its split
    rows: NDArray[np.uint32]  # the candidates, once they are split
    room: Splitter


class Policy(NamedTuple):
    """Guesses by position. A position's key is its misses plus its candidates' keys."""

    word_keys: NDArray[np.int64]  # by row; 0 for a word that the policy does not know
    keys: NDArray[np.int64]
    letters: NDArray[np.integer]  # LEAF where one known word is left, which is then spelt out


def position_keys(tree: Tree, word_keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """By node. The sums wrap around."""
    sums = np.concatenate([[0], np.cumsum(word_keys[tree.order])])
    keys: NDArray[np.int64] = sums[tree.start + tree.size] - sums[tree.start] + tree.misses
    return keys


_NO_POLICY = Policy(*np.zeros((3, 0), np.int64))


def entropy(words: Words) -> Tree:
    """Guess the letter whose split has the highest entropy."""
    return _grow(words, True, _NO_SCRIPT, _NO_POLICY)


def likeliest(words: Words, policy: Policy = _NO_POLICY) -> Tree:
    """Guess the letter most likely to hit, of those that tell some candidates apart, wherever the
    policy has no guess."""
    rising = np.argsort(policy.keys)
    keys, letters = policy.keys[rising], policy.letters[rising].astype(np.int64)
    return _grow(words, False, _NO_SCRIPT, Policy(policy.word_keys, keys, letters))


def scripted(words: Words, script: NDArray[np.uint8]) -> Tree:
    """The tree in which guess number `n` against word `w` is `script[w, n]`.

    Each guess must split its candidates, and be the same for all of them.
    """
    return _grow(words, False, np.ascontiguousarray(script), _NO_POLICY)


def paths_of(tree: Tree) -> NDArray[np.int32]:
    """[word, depth]: the node that it passes, or 0 below its leaf."""
    paths = np.zeros((len(tree.order), tree.depth[-1] + 1), np.int32)
    leaves = at = np.flatnonzero(tree.letter == LEAF)
    for _ in range(paths.shape[1]):
        paths[tree.word[leaves], tree.depth[at]] = at
        at = np.maximum(tree.parent[at], 0)
    return paths


def _grow(words: Words, entropic: bool, script: NDArray[np.uint8], policy: Policy) -> Tree:
    clues = find_clues(words.letters)
    count, kinds, letters = len(words.weights), len(clues.letter), int(words.letters.max()) + 1
    most = 2 * count  # every guess splits, so there are fewer inner nodes than leaves
    tree = Tree(
        letter=np.full(most, LEAF, np.int8),
        parent=np.full(most, -1, np.int32),
        pattern=np.zeros(most, np.uint64),
        depth=np.zeros(most, np.uint8),
        misses=np.zeros(most, np.uint8),
        weight=np.zeros(most, np.int64),
        missed=np.zeros(most, np.int64),
        word=np.zeros(most, np.int32),
        start=np.zeros(most, np.int32),
        size=np.zeros(most, np.int32),
        order=np.argsort(-words.weights, kind="stable").astype(np.int32),
    )
    tree.word[0], tree.size[0], tree.weight[0] = tree.order[0], count, words.weights.sum()
    scratch = _Scratch(
        mass=np.zeros(kinds, np.int64),
        seen=np.zeros(kinds, np.uint32),
        hit=np.zeros(letters, np.int64),
        bits=np.zeros(letters),
        rows=np.zeros(count, np.uint32),
        room=splitter(clues),
    )
    nodes = _expand(words, clues, tree, scratch, entropic, script, policy, stop_flag())
    stop_if_unwanted()
    return tree.take(slice(nodes))


@kernel
def _expand(
    words: Words,
    clues: Clues,
    tree: Tree,
    scratch: _Scratch,
    entropic: bool,
    script: NDArray[np.uint8],
    policy: Policy,
    stop: NDArray[np.bool_],
) -> int:
    """Fill in the tree below its root. Returns the number of nodes."""
    node, nodes = wide(0), wide(1)
    while node < nodes and not stop[0]:
        if tree.size[node] > 1:
            letter, allowed = LEAF, -1
            if len(script):
                letter = script[tree.word[node], tree.depth[node]]
            elif len(policy.keys):
                letter, allowed = _obey(words, tree, node, policy)
            if letter == LEAF:
                _weigh(words, clues, tree, scratch, node, entropic)
                letter = _choose(scratch, tree.weight[node], entropic, allowed)
            tree.letter[node] = letter
            nodes = _branch(words, clues, tree, scratch, node, nodes)
        node += 1
    return nodes


@inlined
def _weigh(
    words: Words,
    clues: Clues,
    tree: Tree,
    scratch: _Scratch,
    node: int,
    entropic: bool,
) -> None:
    """Find each letter's hit weight, and the entropy of its hits."""
    seen = 0
    for word in tree.order[tree.start[node] : tree.start[node] + tree.size[node]]:
        weight = words.weights[word]
        for clue in clues.of_word[word, 1:]:
            scratch.seen[seen] = clue
            seen += scratch.mass[clue] == 0
            scratch.mass[clue] += weight
    for letter in range(len(scratch.hit)):
        scratch.hit[letter], scratch.bits[letter] = 0, 0.0
    for at in range(seen):
        clue = scratch.seen[at]
        mass, scratch.mass[clue] = scratch.mass[clue], 0
        if mass < tree.weight[node] and clue != MISS:
            scratch.hit[clues.letter[clue]] += mass
            if entropic:
                scratch.bits[clues.letter[clue]] += _surprise(mass, tree.weight[node])


@inlined
def _obey(words: Words, tree: Tree, node: int, policy: Policy) -> tuple[int, int]:
    """The policy's guess, or else LEAF and a mask of the letters that it allows."""
    key, known = np.int64(tree.misses[node]), 0
    for word in tree.order[tree.start[node] : tree.start[node] + tree.size[node]]:
        key += policy.word_keys[word]
        if policy.word_keys[word]:
            known = word
    at, end = 0, len(policy.keys)
    while end - at > 1:  # np.searchsorted is slow to compile
        middle = (at + end) // 2
        at, end = (middle, end) if policy.keys[middle] <= key else (at, middle)
    if policy.keys[at] != key:
        return LEAF, -1
    allowed = 0
    for letter in words.letters[known]:
        allowed |= 1 << letter
    return wide(policy.letters[at]), allowed


@inlined
def _surprise(mass: int, total: int) -> float:
    share = mass / total
    return -share * float(np.log2(share)) if mass else 0.0


@inlined
def _choose(scratch: _Scratch, total: int, entropic: bool, allowed: int) -> int:
    """The likeliest hit, then the first in the alphabet, among the letters allowed."""
    least_bits = -1.0
    if entropic:
        for letter in range(len(scratch.hit)):
            if scratch.hit[letter]:
                scratch.bits[letter] += _surprise(total - scratch.hit[letter], total)
                least_bits = max(least_bits, scratch.bits[letter] - TIE_BITS)
    best, best_hit = 0, 0
    for letter in range(len(scratch.hit)):
        hit = scratch.hit[letter] * (allowed >> letter & 1)
        if scratch.bits[letter] >= least_bits and hit > best_hit:
            best, best_hit = letter, hit
    return best


@inlined
def _branch(
    words: Words, clues: Clues, tree: Tree, scratch: _Scratch, node: int, first: int
) -> int:
    """Add a child, from number `first` on, for each pattern. Returns the number of nodes."""
    candidates, room = tree.order[tree.start[node] :][: tree.size[node]], scratch.room
    parts, start = partition(room, candidates, tree.letter[node], scratch.rows, False), 0
    if parts < 2:
        raise AssertionError("a guess did not split its candidates")
    for part in range(parts):
        child, clue, end = first + part, room.clues[part], wide(room.ends[part])
        for at in range(start, end):
            candidates[at] = scratch.rows[at]
            tree.weight[child] += words.weights[scratch.rows[at]]
        tree.parent[child], tree.word[child] = node, candidates[start]
        tree.start[child], tree.size[child] = tree.start[node] + start, end - start
        tree.pattern[child], tree.depth[child] = clues.pattern[clue], tree.depth[node] + 1
        tree.misses[child] = tree.misses[node] + (clue == MISS)
        tree.missed[node] += tree.weight[child] * (clue == MISS)
        start = end
    return first + parts
