"""Cut branches out of a tree, so that they can be improved apart and grafted back."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Words
from treegen.core.tree import LEAF, Tree
from treegen.strategies import grow

_MOST_BRANCHES = 32
_LEAST_WORDS = 8


class Branch(NamedTuple):
    rows: NDArray[np.intp]  # its words
    depth: int
    misses: int
    tree: Tree


def script_of(tree: Tree) -> NDArray[np.uint8]:
    """The script from which `grow.scripted` would grow this tree."""
    script = np.zeros((len(tree.order), int(tree.depth.max()) + 1), np.uint8)
    nodes: NDArray[np.int32] = np.flatnonzero(tree.letter == LEAF).astype(np.int32)
    rows = tree.word[nodes]
    while len(nodes):
        below_root = nodes > 0
        nodes, rows = tree.parent[nodes[below_root]], rows[below_root]
        script[rows, tree.depth[nodes]] = tree.letter[nodes]
    return script


def costliest(words: Words, tree: Tree, costs: NDArray[np.int64], most_words: int) -> list[Branch]:
    """Of the highest branches with at most so many words, those that cost most."""
    costs = costs.copy()
    for depth in range(int(tree.depth.max()), 0, -1):
        level = tree.depth == depth
        np.add.at(costs, tree.parent[level], costs[level])
    fits = (tree.size <= most_words) & (tree.size[tree.parent] > most_words)
    nodes = np.flatnonzero(fits & (tree.size >= _LEAST_WORDS) & (costs > 0))
    script, branches = script_of(tree), []
    for node in nodes[np.argsort(-costs[nodes], kind="stable")[:_MOST_BRANCHES]]:
        start, depth = tree.start[node], int(tree.depth[node])
        rows = np.sort(tree.order[start : start + tree.size[node]]).astype(np.intp)
        below = grow.scripted(words.take(rows), script[rows, depth:])
        branches.append(Branch(rows, depth, int(tree.misses[node]), below))
    return branches


def graft(words: Words, tree: Tree, branches: Iterable[Branch]) -> Tree:
    """The tree with these branches in place of its own."""
    script = script_of(tree)
    for branch in branches:
        below = script_of(branch.tree)
        end = branch.depth + below.shape[1]
        if end > script.shape[1]:
            script = np.pad(script, ((0, 0), (0, end - script.shape[1])))
        script[branch.rows, branch.depth : end] = below
    return grow.scripted(words, script)
