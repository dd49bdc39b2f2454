"""A table of the bounds found for each set of candidates, which threads share without locks.

An entry is four integers: the set's key and check, its lower bound and its upper bound. The first
two are stored scrambled by the bounds, so an entry that two threads wrote at once matches no set.
Their low bits give way to small fields, which leaves 108 bits to tell sets apart.
"""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import inlined, kernel
from treegen.core.native import prefetch
from treegen.strategies.search.nodes import FULL_WIDTH, Node

ENTRY_BYTES = 32
WAYS = 4  # the entries that a set may be kept in
_KEY, _CHECK, _LOWER, _UPPER = range(4)
_WIDTH = 0xFF  # below the key: the width of the search that found the lower bound
_LETTER = 0x3F  # below the check: the letter that reaches the upper bound
_RANK = 0xFC0  # above that: the bit length of the set's size, never zero
_SAMPLE = 1 << 14
_BATCH = 1 << 20  # entries to handle between looks at the stop flag


def new_memo(size: int) -> NDArray[np.int64]:
    """An empty memo of at most `size` bytes, with its entries aligned to cache lines."""
    entries = min(max(size // (ENTRY_BYTES * WAYS), 1), 1 << 31) * WAYS
    block = np.zeros(entries * 4 + 16, np.int64)
    skip = -block.ctypes.data % 128 // 8
    return block[skip : skip + entries * 4].reshape(entries, 4)


@inlined
def _scramble(lower: int, upper: int) -> int:
    mixed = lower * 0x2545F4914F6CDD1D + upper
    return (mixed ^ (mixed >> 32)) * 0x5851F42D4C957F2D


@inlined
def key_of(node: Node) -> int:
    return node.key + node.lives * 0x1D8E4E27C47D124F


@inlined
def _bucket(memo: NDArray[np.int64], key: int) -> int:
    return (((key >> 32) & 0xFFFFFFFF) * (len(memo) // WAYS) >> 32) * WAYS


@inlined
def prefetch_entries(memo: NDArray[np.int64], node: Node) -> None:
    """Start fetching the node's entries, so that the waits for several nodes overlap."""
    first = _bucket(memo, key_of(node))
    prefetch(memo, first * 4)
    prefetch(memo, first * 4 + 8)


@inlined
def recall(memo: NDArray[np.int64], node: Node, width: int) -> None:
    """Tighten the node's bounds. A narrower search's lower bound says nothing to a wider one."""
    key = key_of(node)
    first = _bucket(memo, key)
    for at in range(first, first + WAYS):
        if memo[at, _CHECK] == 0:
            break
        lower, upper = memo[at, _LOWER], memo[at, _UPPER]
        head, tail, scramble = memo[at, _KEY], memo[at, _CHECK], _scramble(lower, upper)
        if (head ^ scramble ^ key) & ~_WIDTH:
            continue
        if (tail ^ scramble ^ node.check) & ~(_RANK | _LETTER):
            continue
        if upper < node.upper:
            node.upper, node.letter = upper, tail & _LETTER
        if head & _WIDTH >= width:
            node.lower = max(node.lower, lower)
        break
    if node.lower > node.upper:  # a wider search has found a better tree than this one can
        if width == FULL_WIDTH:
            raise AssertionError("a lower bound is above a tree's cost, which is a bug")
        node.lower = node.upper


@inlined
def remember(memo: NDArray[np.int64], node: Node, width: int) -> None:
    key, scramble, rank = key_of(node), _scramble(node.lower, node.upper), 1
    while node.size >> rank:
        rank += 1
    at = _place(memo, key)
    memo[at, _KEY] = (key ^ scramble) & ~_WIDTH | width
    memo[at, _CHECK] = (node.check ^ scramble) & ~(_RANK | _LETTER) | rank << 6 | node.letter
    memo[at, _LOWER], memo[at, _UPPER] = node.lower, node.upper


@inlined
def _stored_key(memo: NDArray[np.int64], at: int) -> int:
    key: int = memo[at, _KEY] ^ _scramble(memo[at, _LOWER], memo[at, _UPPER])
    return key


@inlined
def _place(memo: NDArray[np.int64], key: int) -> int:
    """The key's own entry, or an empty one, or that of the smallest set: the cheapest to redo."""
    first = smallest = _bucket(memo, key)
    for at in range(first, first + WAYS):
        if memo[at, _CHECK] == 0 or (_stored_key(memo, at) ^ key) & ~_WIDTH == 0:
            return at
        if memo[at, _CHECK] & _RANK < memo[smallest, _CHECK] & _RANK:
            smallest = at
    return smallest


def crowded(memo: NDArray[np.int64]) -> bool:
    """Whether a sample of the entries is more than half full."""
    return bool(np.mean(memo[:_SAMPLE, _CHECK] != 0) > 0.5)


def largest_sets(memo: NDArray[np.int64], about: int) -> NDArray[np.int64]:
    """A copy of the entries that would take longest to redo. Threads may go on writing."""
    ranks = np.sort(memo[:_SAMPLE, _CHECK] & _RANK)
    least = ranks[max(len(ranks) - 1 - about * len(ranks) // len(memo), 0)] * (about < len(memo))
    batches = (memo[at : at + _SAMPLE] for at in range(0, len(memo), _SAMPLE))
    return np.concatenate([entries[entries[:, _CHECK] & _RANK > least] for entries in batches])


def copy_entries(old: NDArray[np.int64], new: NDArray[np.int64], stop: NDArray[np.bool_]) -> None:
    for at in range(0, len(old), _BATCH):
        if not stop[0]:
            _copy(old[at : at + _BATCH], new)


@kernel
def _copy(old: NDArray[np.int64], new: NDArray[np.int64]) -> None:
    for at in range(len(old)):
        if old[at, _CHECK]:
            to = _place(new, _stored_key(old, at))
            for field in range(4):
                new[to, field] = old[at, field]
