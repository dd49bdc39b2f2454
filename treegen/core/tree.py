"""The flat-array decision tree that every strategy produces."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from player.treefile import CERTAIN

LEAF = -1
NODE_KINDS = ("i1", "u1", "i4", "u8", "u1", "i4")  # of the arrays that `Nodes` has by node


class Nodes(NamedTuple):
    """As much of a tree as a file holds. A parent stands before its children."""

    letter: NDArray[np.int8]  # the guess, or LEAF
    odds: NDArray[np.uint8]  # of a question's hit, in fifteenths; all 0 if they are left out
    parent: NDArray[np.int32]  # -1 for the root
    pattern: NDArray[np.uint64]  # what the parent's guess revealed; 0 is a miss
    depth: NDArray[np.uint8]
    word: NDArray[np.int32]  # a leaf's row in `words`
    words: NDArray[np.uint8]  # the one array that is not by node

    def named(self) -> NDArray[np.uint8]:
        """The leaves' words."""
        return cast(NDArray[np.uint8], self.words[self.word[self.letter == LEAF]])

    def by_depth(self) -> tuple[list[int], list[int]]:
        """How many questions there are at each depth, and how many leaves."""
        leaves = np.bincount(self.depth[self.letter == LEAF], minlength=self.depth.max() + 1)
        return (np.bincount(self.depth) - leaves).tolist(), leaves.tolist()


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

    def nodes(self, words: NDArray[np.uint8], step: int) -> Nodes:
        """The odds are rounded down to a step, so only a certain hit is CERTAIN; 0 drops them."""
        odds = CERTAIN * (self.weight - self.missed) // self.weight * (self.letter != LEAF)
        kept = (odds - odds % (step or 1) * (odds < CERTAIN)).astype(np.uint8) * bool(step)
        return Nodes(self.letter, kept, self.parent, self.pattern, self.depth, self.word, words)

    def take(self, nodes: slice | NDArray[np.bool_] | NDArray[np.intp]) -> "Tree":
        """A copy with only some nodes. Parents keep their old numbers."""
        return Tree._make([*(array[nodes].copy() for array in self[:-1]), self.order])

    def only(self, kept: NDArray[np.bool_]) -> "Tree":
        """The tree of some nodes, which include each one's parent."""
        tree = self.take(kept)
        tree.parent[1:] = (np.cumsum(kept) - 1)[tree.parent[1:]]
        return tree

    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        return [slice(*ends) for ends in pairwise([0, *np.cumsum(np.bincount(self.depth))])]

    def subtree(self, node: int) -> "Subtree":
        """A node of a whole tree and all below it, as a tree for its own candidates."""
        start, size = self.start[node], self.size[node]
        order = self.order[start : start + size]
        rows = np.sort(order)
        tree = self.only(self._under(node))
        tree.parent[0], tree.pattern[0] = -1, 0
        tree.depth[:] -= self.depth[node]
        tree.misses[:] -= self.misses[node]
        tree.start[:] -= start
        tree.word[:] = np.searchsorted(rows, tree.word)
        return Subtree(node, rows, tree._replace(order=np.searchsorted(rows, order).astype("i4")))

    def grafted(self, subtrees: Iterable["Subtree"]) -> "Tree":
        """A whole tree with these subtrees, which do not overlap, in place of its own."""
        kept, order, pieces = np.ones(len(self.letter), np.bool_), self.order.copy(), []
        for node, rows, tree in subtrees:
            kept &= ~self._under(node)
            order[self.start[node] :][: len(rows)] = rows[tree.order]
            piece = tree.take(slice(None))
            piece.pattern[0] = self.pattern[node]
            piece.depth[:] += self.depth[node]
            piece.misses[:] += self.misses[node]
            piece.start[:] += self.start[node]
            piece.word[:] = rows[tree.word]
            pieces.append(piece[:-1])
        fields = map(np.concatenate, zip(self.take(kept)[:-1], *pieces, strict=True))
        joined = Tree._make([*fields, order])
        # Within a level, nodes stand in the order of their candidates.
        place = joined.depth.astype(np.int64) * len(order) + joined.start
        tree, place = joined.take(np.argsort(place)), np.sort(place)
        tree.parent[:] = np.searchsorted(place, place - len(order), side="right") - 1
        return tree

    def _under(self, node: int) -> NDArray[np.bool_]:
        place = self.start - self.start[node]
        within = (place >= 0) & (place < self.size[node])
        return cast(NDArray[np.bool_], within & (self.depth >= self.depth[node]))


class Subtree(NamedTuple):
    node: int  # where it stands in the whole tree
    rows: NDArray[np.int32]  # its words' rows in the whole list
    tree: Tree
