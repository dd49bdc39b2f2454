"""The flat-array decision tree that every strategy produces."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LEAF = -1


class Tree(NamedTuple):
    """Nodes in breadth-first order, so siblings are adjacent and follow their parent.

    Siblings stand in the order of their heaviest words. A pruned tree lacks some branches, and
    may have a leaf with several candidates, of which it names one.
    """

    letter: NDArray[np.int8]  # the guess, or LEAF
    parent: NDArray[np.int32]  # -1 for the root
    pattern: NDArray[np.uint64]  # what the parent's guess revealed; 0 is a miss
    depth: NDArray[np.uint8]  # guesses on the way here
    misses: NDArray[np.uint8]  # misses on the way here
    weight: NDArray[np.int64]  # of the candidates
    missed: NDArray[np.int64]  # of the candidates that lack the letter
    word: NDArray[np.int32]  # the heaviest candidate, or the one that a budget chose to name
    start: NDArray[np.int32]  # the candidates are order[start : start + size]
    size: NDArray[np.int32]
    order: NDArray[np.int32]  # rows of the word list; the one array that is not by node

    def take(self, nodes: slice | NDArray[np.bool_]) -> "Tree":
        """A copy with only some nodes. Parents keep their old numbers."""
        fields = [array[nodes].copy() for array in self[:-1]]
        return Tree._make([*fields, self.order])

    def only(self, kept: NDArray[np.bool_]) -> "Tree":
        """The tree of some nodes, which include each one's parent."""
        tree = self.take(kept)
        tree.parent[1:] = (np.cumsum(kept) - 1)[tree.parent[1:]]
        return tree

    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        return [slice(*ends) for ends in pairwise([0, *np.cumsum(np.bincount(self.depth))])]

    def hidden(self, length: int) -> NDArray[np.uint64]:
        """By node, the positions that are still blank, as a pattern."""
        hidden = ~self.pattern & np.uint64((1 << length) - 1)
        for level in self.levels()[1:]:
            hidden[level] &= hidden[self.parent[level]]
        return hidden
