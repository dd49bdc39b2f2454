"""Keep the part of a tree that is worth more than its bits, at a given price for a bit."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from treegen.building.pruning.worth import Appraised, Floats, Worth
from treegen.core.jit import kernel
from treegen.core.tree import LEAF, Tree
from treegen.format.encode import sizes

_DROP, _ASK, _NAME = range(3)


class Pruner:
    """Prunes the trees of all lengths at one price, so that a byte is worth the same in each."""

    def __init__(self, appraised: Mapping[int, Appraised], letters: int) -> None:
        self._trees = {length: _Priced(*one, length, letters) for length, one in appraised.items()}

    def prune(self, price: float) -> dict[int, Tree]:
        pruned = {length: tree.prune(price) for length, tree in self._trees.items()}
        return {length: tree for length, tree in pruned.items() if tree is not None}


class _Priced:
    def __init__(self, tree: Tree, worth: Worth, length: int, letters: int) -> None:
        useful = np.isfinite(worth.question) | np.isfinite(worth.leaf)
        self._tree = tree.only(useful)
        self._worth = Worth(worth.question[useful], worth.leaf[useful])
        blanks, bits = np.bitwise_count(self._tree.hidden(length)), sizes(letters)
        edge = np.where(self._tree.parent < 0, bits.root, bits.edge[blanks[self._tree.parent]])
        # A slight tilt parts nodes of equal worth, so that some price keeps any share of them.
        tilt = 1 + np.arange(len(blanks)) / (1000 * len(blanks) + 1)
        self._bits = Worth(
            tilt * (edge + bits.size_field + bits.question), tilt * (edge + bits.leaf[blanks])
        )

    def prune(self, price: float) -> Tree | None:
        """The subtree whose worth most exceeds its price, or None if no tree is best."""
        tree = self._tree
        choices = np.zeros(len(tree.letter), np.int8)
        asking = self._worth.question - price * self._bits.question
        _choose(tree.parent, asking, self._worth.leaf - price * self._bits.leaf, choices)
        if not choices.any():
            return None
        letter = np.where(choices == _NAME, np.int8(LEAF), tree.letter)
        return tree._replace(letter=letter).only(choices != _DROP)


@kernel
def _choose(
    parent: NDArray[np.int32], asking: Floats, naming: Floats, choices: NDArray[np.int8]
) -> None:
    """From the leaves up, add each node's best profit to its parent's profit from asking."""
    for node in range(len(parent) - 1, -1, -1):
        profit = max(asking[node], naming[node])
        if profit >= 0:
            choices[node] = _NAME if naming[node] >= asking[node] else _ASK
            if node:
                asking[parent[node]] += profit
    for node in range(1, len(parent)):
        if choices[parent[node]] != _ASK:
            choices[node] = _DROP
