"""What a node costs in bits under a coder's model, for those who choose which nodes to keep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.treefile import ASK
from treegen.core.jit import inlined
from treegen.core.native import bit, count_bits, wide
from treegen.format.coder import NO_CHANCES
from treegen.format.encode import first_weights

# The flags cost much the same in any file: so many bits for a question, beside its letter and
# odds; and for an edge with no place, one, or more.
_QUESTION, _ODDS, _EDGES = 2.0, 3.7, (1.7, 2.6, 8.5)
ROOT = 56.0  # in place of an edge: the tree's key, header and index entry
_CHANCES = NO_CHANCES / (1 << 14)
_BITS = np.round(-64 * np.log2([_CHANCES, 1 - _CHANCES])) / 64  # rounded, so alike everywhere


class Prices(NamedTuple):
    order: NDArray[np.uint8]
    decisions: NDArray[np.float32]  # [left, right, letter, yes]; the last `left` is a question
    question: float


def prices_of(order: bytes, weights: bytes, has_odds: bool) -> Prices:
    """With no weights yet, those that a model starts from."""
    letters = len(order)
    model = np.frombuffer(weights or first_weights(letters), np.uint8)
    asking, spelling, pairs = np.split(model[ASK:], [letters, 2 * letters])
    pairs = pairs.reshape(letters + 2, -1)
    lefts = np.vstack([spelling + pairs[:, :letters], asking + pairs[letters, :letters]])
    scores = lefts[:, None] + pairs[:letters].T
    decisions = np.ascontiguousarray(_BITS.T[scores], np.float32)
    return Prices(np.array([*order], np.uint8), decisions, _QUESTION + _ODDS * has_odds)


@inlined
def edge_bits(pattern: np.uint64) -> float:
    return _EDGES[min(count_bits(pattern), 2)]


@inlined
def question_bits(prices: Prices, letter: int, asked: np.uint64) -> float:
    blank = len(prices.order)
    return prices.question + _letter_bits(prices, blank + 2, blank, letter, asked)


@inlined
def leaf_bits(prices: Prices, word: NDArray[np.uint8], asked: np.uint64) -> float:
    bits, blank = 0.0, len(prices.order)
    for at in range(len(word)):
        if not asked & bit(word[at]):
            left, right = wide(word[at - 1]) if at else blank + 1, blank + 1
            if at + 1 < len(word):
                right = word[at + 1] if asked & bit(word[at + 1]) else blank
            bits += _letter_bits(prices, left, right, wide(word[at]), asked)
    return bits


@inlined
def _letter_bits(prices: Prices, left: int, right: int, letter: int, asked: np.uint64) -> float:
    """A no for each free letter before it in the order, and then a yes."""
    bits, at = float(prices.decisions[left, right, letter, 1]), 0
    while prices.order[at] != letter:
        other, at = prices.order[at], at + 1
        if not asked & bit(other):
            bits += prices.decisions[left, right, other, 0]
    return bits
