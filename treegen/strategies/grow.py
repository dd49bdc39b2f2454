"""Expand a way of choosing letters, over every pattern, into a tree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel, stop_flag, stop_if_unwanted
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.tree import LEAF, Tree
from treegen.strategies.catalogue import TIE_BITS

REPEAT = -1  # the clue of a cell whose letter stands earlier in the word
_ENTROPY, _LIKELIEST, _SCRIPT = range(3)
_NO_SCRIPT = np.zeros((0, 0), np.uint8)


class Clues(NamedTuple):
    """Every (letter, pattern) that some word can reveal, numbered densely.

    Splitting candidates by a letter is then counting by clue number, with no hashing, whatever the
    word length. Clue number `letter` is that letter's miss.
    """

    of_cell: NDArray[np.int32]  # [word, position]: the letter's clue where it first occurs
    letter: NDArray[np.uint8]  # by clue
    pattern: NDArray[np.uint64]  # by clue; the leftmost position is the highest bit


def find_clues(letters: NDArray[np.uint8]) -> Clues:
    most = letters.size + MAX_LETTERS
    clues = Clues(
        np.full(letters.shape, REPEAT, np.int32),
        np.zeros(most, np.uint8),
        np.zeros(most, np.uint64),
    )
    clues.letter[:MAX_LETTERS] = np.arange(MAX_LETTERS)
    count = _number(letters, clues, np.zeros(most, np.int32))
    return Clues(clues.of_cell, clues.letter[:count].copy(), clues.pattern[:count].copy())


@kernel
def _number(letters: NDArray[np.uint8], clues: Clues, extended: NDArray[np.int32]) -> int:
    """Extend each clue by one position at a time. Returns how many clues there are."""
    words, length = letters.shape
    count = MAX_LETTERS
    for position in range(length):
        fresh = count
        bit = np.uint64(1) << np.uint64(length - 1 - position)
        for word in range(words):
            letter = letters[word, position]
            first = 0
            while letters[word, first] != letter:
                first += 1
            before = clues.of_cell[word, first] if first < position else np.int32(letter)
            if extended[before] < fresh:
                extended[before] = count
                clues.letter[count] = letter
                clues.pattern[count] = clues.pattern[before] | bit
                count += 1
            clues.of_cell[word, first] = extended[before]
    return count


class _Scratch(NamedTuple):
    mass: NDArray[np.int64]  # by clue; zero between uses
    seen: NDArray[np.int32]  # the clues that have mass
    hit: NDArray[np.int64]  # by letter: the weight that holds it
    bits: NDArray[np.float64]  # by letter: the entropy of its split
    splits: NDArray[np.bool_]  # by letter: whether it tells any candidates apart
    child: NDArray[np.int32]  # by clue: its node, if that is a child of the node at hand
    rows: NDArray[np.int32]  # the candidates being split
    homes: NDArray[np.int32]  # the child that each of them goes to


class Policy(NamedTuple):
    """Guesses by position. A position's key is its misses plus its candidates' keys."""

    word_keys: NDArray[np.int64]  # by row; 0 for a word that the policy does not know
    keys: NDArray[np.int64]  # rising
    letters: NDArray[np.int8]  # LEAF where one known word is left, which is then spelt out


def position_keys(tree: Tree, word_keys: NDArray[np.int64]) -> NDArray[np.int64]:
    """By node. The sums wrap around."""
    sums = np.concatenate([[0], np.cumsum(word_keys[tree.order])])
    keys: NDArray[np.int64] = sums[tree.start + tree.size] - sums[tree.start] + tree.misses
    return keys


_NO_POLICY = Policy(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int8))


def entropy(words: Words) -> Tree:
    """Guess the letter whose split has the highest entropy."""
    return _grow(words, _ENTROPY, _NO_SCRIPT, _NO_POLICY)


def likeliest(words: Words, policy: Policy = _NO_POLICY) -> Tree:
    """Guess the letter most likely to hit, of those that tell some candidates apart, wherever the
    policy has no guess."""
    return _grow(words, _LIKELIEST, _NO_SCRIPT, policy)


def scripted(words: Words, script: NDArray[np.uint8]) -> Tree:
    """The tree in which guess number `n` against word `w` is `script[w, n]`.

    Each guess must split its candidates, and be the same for all of them.
    """
    return _grow(words, _SCRIPT, np.ascontiguousarray(script), _NO_POLICY)


def _grow(words: Words, rule: int, script: NDArray[np.uint8], policy: Policy) -> Tree:
    clues = find_clues(words.letters)
    count, kinds = len(words.weights), len(clues.letter)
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
        seen=np.zeros(kinds, np.int32),
        hit=np.zeros(MAX_LETTERS, np.int64),
        bits=np.zeros(MAX_LETTERS),
        splits=np.zeros(MAX_LETTERS, np.bool_),
        child=np.zeros(kinds, np.int32),
        rows=np.zeros(count, np.int32),
        homes=np.zeros(count, np.int32),
    )
    letters = int(words.letters.max()) + 1
    nodes = _expand(words, clues, tree, scratch, letters, rule, script, policy, stop_flag())
    stop_if_unwanted()
    return tree.take(slice(nodes))


@kernel
def _expand(
    words: Words,
    clues: Clues,
    tree: Tree,
    scratch: _Scratch,
    letters: int,
    rule: int,
    script: NDArray[np.uint8],
    policy: Policy,
    stop: NDArray[np.bool_],
) -> int:
    """Fill in the tree below its root. Returns the number of nodes."""
    node, nodes = np.int64(0), np.int64(1)
    while node < nodes and not stop[0]:
        if tree.size[node] > 1:
            if rule == _SCRIPT:
                tree.letter[node] = script[tree.word[node], tree.depth[node]]
            else:
                _weigh(words, clues, tree, scratch, node, letters)
                if len(policy.keys):
                    _obey(words, tree, scratch, node, letters, policy)
                tree.letter[node] = _choose(scratch, letters, tree.weight[node], rule)
            first = nodes
            nodes = _branch(words, clues, tree, scratch, node, first)
            if nodes - first < 2:
                raise AssertionError("a guess did not split its candidates")
            _distribute(tree, scratch, node, first, nodes)
        node += 1
    return int(nodes)


@inlined
def _weigh(
    words: Words, clues: Clues, tree: Tree, scratch: _Scratch, node: np.int64, letters: int
) -> None:
    """Find each letter's hit weight, and the entropy of its hits."""
    seen = 0
    for at in range(tree.start[node], tree.start[node] + tree.size[node]):
        word = tree.order[at]
        for position in range(words.letters.shape[1]):
            clue = clues.of_cell[word, position]
            if clue != REPEAT:
                if scratch.mass[clue] == 0:
                    scratch.seen[seen] = clue
                    seen += 1
                scratch.mass[clue] += words.weights[word]
    for letter in range(letters):
        scratch.hit[letter], scratch.bits[letter], scratch.splits[letter] = 0, 0.0, False
    for at in range(seen):
        clue = scratch.seen[at]
        mass, scratch.mass[clue] = scratch.mass[clue], 0
        if mass < tree.weight[node]:
            scratch.hit[clues.letter[clue]] += mass
            scratch.bits[clues.letter[clue]] += _surprise(mass, tree.weight[node])
            scratch.splits[clues.letter[clue]] = True


@inlined
def _obey(
    words: Words, tree: Tree, scratch: _Scratch, node: np.int64, letters: int, policy: Policy
) -> None:
    """If the policy has this position, strike out the letters that it does not allow."""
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
        return
    allowed = 0
    if policy.letters[at] == LEAF:
        for letter in words.letters[known]:
            allowed |= 1 << letter
    else:
        allowed = 1 << policy.letters[at]
    for letter in range(letters):
        scratch.hit[letter] *= allowed >> letter & 1


@inlined
def _surprise(mass: int, total: int) -> float:
    share = mass / total
    return -share * float(np.log2(share)) if mass else 0.0


@inlined
def _choose(scratch: _Scratch, letters: int, total: int, rule: int) -> int:
    """The likeliest hit, then the first in the alphabet, among the letters the rule allows."""
    least_bits = -1.0
    if rule == _ENTROPY:
        for letter in range(letters):
            if scratch.splits[letter]:
                scratch.bits[letter] += _surprise(total - scratch.hit[letter], total)
                least_bits = max(least_bits, scratch.bits[letter] - TIE_BITS)
    best, best_hit = 0, 0
    for letter in range(letters):
        if scratch.bits[letter] >= least_bits and scratch.hit[letter] > best_hit:
            best, best_hit = letter, scratch.hit[letter]
    return best


@inlined
def _branch(
    words: Words, clues: Clues, tree: Tree, scratch: _Scratch, node: np.int64, first: np.int64
) -> np.int64:
    """Add a child, from number `first` on, for each pattern. Returns the number of nodes."""
    nodes, letter = first, tree.letter[node]
    for at in range(tree.size[node]):
        word = tree.order[tree.start[node] + at]
        clue = np.int32(letter)
        for position in range(words.letters.shape[1]):
            if words.letters[word, position] == letter:
                clue = clues.of_cell[word, position]
                break
        if scratch.child[clue] < first:
            scratch.child[clue] = nodes
            tree.parent[nodes], tree.word[nodes] = node, word
            tree.pattern[nodes] = clues.pattern[clue]
            tree.depth[nodes] = tree.depth[node] + 1
            tree.misses[nodes] = tree.misses[node] + (clue == letter)
            nodes += 1
        child = scratch.child[clue]
        tree.size[child] += 1
        tree.weight[child] += words.weights[word]
        scratch.rows[at], scratch.homes[at] = word, child
    if scratch.child[letter] >= first:
        tree.missed[node] = tree.weight[scratch.child[letter]]
    return nodes


@inlined
def _distribute(
    tree: Tree, scratch: _Scratch, node: np.int64, first: np.int64, nodes: np.int64
) -> None:
    """Sort the candidates by child. The sort is stable, so the heaviest stay first."""
    end = tree.start[node]
    for child in range(first, nodes):
        end += tree.size[child]
        tree.start[child] = end
    for at in range(tree.size[node] - 1, -1, -1):
        home = scratch.homes[at]
        tree.start[home] -= 1
        tree.order[tree.start[home]] = scratch.rows[at]
