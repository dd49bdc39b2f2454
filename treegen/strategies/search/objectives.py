"""The three objectives, as steps that improve a tree or raise a lower bound."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Words
from treegen.core.tree import LEAF, Tree
from treegen.strategies.search.relaxation import is_promising, relaxed_bounds
from treegen.strategies.search.searcher import Searcher
from treegen.strategies.search.state import FULL_WIDTH, UNKNOWN, UNLIMITED

_LOST_SHARE, _STAKE_MARGIN = 0.9, 2  # the cap: twice a weight above nine tenths of the loss


class FewestMisses:
    """The bounds that one search has reached, starting from a known tree."""

    WIDEN_WORK, TIGHTEN_WORK, TIGHTEN_WIDENING = 60_000_000, 160_000_000, 0.05

    def __init__(self, tree: Tree, lower: int, lives: int) -> None:
        self.lives = self._lives_for(tree, lives)
        """What to give the engine for the best tree so far."""
        self.tree, self.lower, self.upper = tree, lower, self.cost(tree)

    def _lives_for(self, tree: Tree, lives: int) -> int:
        return UNLIMITED

    def cost(self, tree: Tree) -> int:
        return int(self.cost_by_node(tree).sum())

    def cost_by_node(self, tree: Tree) -> NDArray[np.int64]:
        return tree.missed

    def weight_cap(self) -> int:
        """The weight above which all words may count alike."""
        return UNKNOWN

    def stakes(self, words: Words) -> NDArray[np.int64]:
        """What each word counts for in the order of the letters."""
        return np.minimum(words.weights, self.weight_cap())

    def relaxed_bounds(self, words: Words, work: int) -> Iterable[int]:
        """Lower bounds that need no search, for about so much work."""
        return ()

    def improve(self, searcher: Searcher, width: int) -> None:
        """Look for a better tree among those of a given width."""
        self.upper = min(self.upper, searcher.search(self.lives, UNKNOWN, width)[1])

    def tighten(self, searcher: Searcher, share: float) -> None:
        """Raise the lower bound to a share of the upper bound, or else find the optimum."""
        goal = min(int(self.upper * share) + 1, self.upper) if share < 1 else self.upper
        if goal > self.lower:
            lower, upper = searcher.search(self.lives, goal, FULL_WIDTH)
            self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)


class MostWins(FewestMisses):
    WIDEN_WORK, TIGHTEN_WORK, TIGHTEN_WIDENING = 45_000_000, 25_000_000, 0

    def _lives_for(self, tree: Tree, lives: int) -> int:
        return lives

    def cost_by_node(self, tree: Tree) -> NDArray[np.int64]:
        return np.where(tree.misses == self.lives - 1, tree.missed, 0)

    def weight_cap(self) -> int:
        """No better tree loses a word that outweighs the known loss."""
        return self.upper + 1

    def stakes(self, words: Words) -> NDArray[np.int64]:
        """The game is decided among the words that may be lost. Far heavier ones are safe."""
        tree = self.tree
        lost = np.sort(tree.weight[(tree.letter == LEAF) & (tree.misses >= self.lives)])
        if not len(lost):
            return super().stakes(words)
        heavy = lost[np.searchsorted(np.cumsum(lost), self.upper * _LOST_SHARE)]
        return np.minimum(words.weights, int(heavy) * _STAKE_MARGIN)

    def relaxed_bounds(self, words: Words, work: int) -> Iterable[int]:
        return relaxed_bounds(words, self.lives, work) if is_promising(words, self.lives) else ()


class Safest(FewestMisses):
    """The worst case is under n misses exactly when no word is lost with n lives."""

    WIDEN_WORK, TIGHTEN_WORK, TIGHTEN_WIDENING = 30_000_000, 30_000_000, 0

    def _lives_for(self, tree: Tree, lives: int) -> int:
        return self.cost(tree) + 1

    def cost(self, tree: Tree) -> int:
        return int(tree.misses.max())

    def cost_by_node(self, tree: Tree) -> NDArray[np.int64]:
        return np.where((tree.letter == LEAF) & (tree.misses == tree.misses.max()), 1, 0)

    def weight_cap(self) -> int:
        return 1

    def improve(self, searcher: Searcher, width: int) -> None:
        lives = self.lives
        while lives > self.lower and searcher.search(lives, 1, width)[1] == 0:
            self.lives, self.upper = lives, lives - 1
            lives -= 1

    def tighten(self, searcher: Searcher, share: float) -> None:
        while self.lower < self.upper * share and not searcher.exhausted:
            lower, upper = searcher.search(self.lower + 1, 1, FULL_WIDTH)
            if lower:
                self.lower += 1
            elif upper == 0:
                self.lives, self.upper = self.lower + 1, self.lower
