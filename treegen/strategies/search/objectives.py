"""One search of one set of words, from a known tree to a better one and a lower bound."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Words
from treegen.core.tree import LEAF, Tree
from treegen.strategies import grow
from treegen.strategies.search.checkpoint import SavedMemo
from treegen.strategies.search.nodes import FULL_WIDTH, UNKNOWN, UNLIMITED
from treegen.strategies.search.relaxation import is_promising, relaxed_bounds
from treegen.strategies.search.searcher import Searcher

_WIDTHS = (2, 3, 4, 6, 9, 14)
_FIRST_ODDS, _LAST_ODDS = 1 / 256, 200
_STRIDE, _PROOF_STRIDE = 1.6, 2.5  # each step repeats some of the last, so a proof takes fewer
_LEVEL_WORK, _WORD_WORK = 10_000_000, 200  # for a script: in all on each level, and for each word
_DRAFT_SHARE = 5
_HASTY_WORDS = 200_000  # a script for more words takes too long to write after a stop
_LOST_SHARE, _PRIORITY_MARGIN = 0.9, 2  # the cap: twice a weight above nine tenths of the loss


@dataclass
class Search(ABC):
    """A subclass gives the objective. With one thread, results depend on nothing but the fields."""

    PROBE_WORK: ClassVar[int] = 15_000_000  # the fixed effort at first, in words handled
    WIDEN_WORK: ClassVar[int]  # then for a better tree
    TIGHTEN_WORK: ClassVar[int]  # and for a better bound
    TIGHTEN_WIDENING: ClassVar[float] = 0  # the share of that which goes to the tree first

    words: Words
    start: Tree
    lives: int
    lower: int = 0
    work: int = UNKNOWN  # a proof has no limit
    widening: int = 0  # the work after which no wider search is begun
    relaxing: int = 0  # the work for a relaxation, before the search
    always_write: bool = False  # whether a tree of the same cost is wanted, as it may miss less
    saved: SavedMemo | None = None

    def __post_init__(self) -> None:
        self.upper = self.cost(self.start, self.lives)
        self.found: Tree | None = None
        self.searcher: Searcher | None = None
        self._done = False

    @staticmethod
    @abstractmethod
    def cost_by_node(tree: Tree, lives: int) -> NDArray[np.int64]:
        """Where in the tree its cost arises."""

    @classmethod
    def cost(cls, tree: Tree, lives: int) -> int:
        return int(cls.cost_by_node(tree, lives).sum())

    def run(self, stop: NDArray[np.bool_], memory: int, threads: int = 1) -> None:
        known = self.upper
        if not stop[0] and len(self.words.weights) > 1:
            # Step 1. Bound the cost by an easier game.
            for bound in self._relaxed_bounds():
                self.lower = max(self.lower, bound)
                if stop[0] or self.lower >= known:
                    break
            cap = self.saved.cap if self.saved else self._weight_cap()
            searcher = Searcher(
                self.words, stop, memory, self.work, threads, cap, self._priorities()
            )
            if self.saved:
                searcher.load(self.saved.entries)
            self.searcher = searcher
            # Step 2. Look for better trees, trying more and more letters at each node.
            for width in _WIDTHS:
                if searcher.spent >= self.widening:
                    break
                self._improve(searcher, width)
                if self.lower == self.upper:
                    break
            # Step 3. Raise the lower bound, in long strides for as long as they are cheap.
            odds, stride = _FIRST_ODDS, _PROOF_STRIDE if self.work == UNKNOWN else _STRIDE
            while self.lower < self.upper and not searcher.exhausted:
                before = searcher.spent
                self._tighten(searcher, odds / (1 + odds) if odds < _LAST_ODDS else 1)
                odds = min(odds * (3 if searcher.spent < 1.4 * before else stride), _LAST_ODDS)
            # Step 4. Read the best tree out.
            if self.upper < known or (self.always_write and self._engine_lives() != UNLIMITED):
                self.found = self._best_tree(searcher)
        self._done = True
        if self.work < UNKNOWN:  # a proof's memo is still to be saved
            self.searcher = None

    def spent(self) -> int:
        """The work done. A search that has ended counts all of it."""
        searcher = self.searcher
        return self.work if self._done else min(searcher.spent, self.work) if searcher else 0

    def _improve(self, searcher: Searcher, width: int) -> None:
        self.upper = min(self.upper, searcher.search(self._engine_lives(), UNKNOWN, width)[1])

    def _tighten(self, searcher: Searcher, share: float) -> None:
        """Raise the lower bound to a share of the upper bound, or else find the optimum."""
        goal = min(int(self.upper * share) + 1, self.upper) if share < 1 else self.upper
        if goal > self.lower:
            lower, upper = searcher.search(self._engine_lives(), goal, FULL_WIDTH)
            self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)

    def _best_tree(self, searcher: Searcher) -> Tree | None:
        count, lives = len(self.words.weights), self._engine_lives()
        proven = self.lower == self.upper  # if not, a later search is likely to replace the tree
        work = min(_LEVEL_WORK // count, _WORD_WORK) // (1 if proven else _DRAFT_SHARE)
        script = searcher.script(lives, work, self.work == UNKNOWN, proven, searcher.stop)
        if script is None and count <= _HASTY_WORDS:
            script = searcher.script(lives, 0, False, False, np.zeros(1, np.bool_))
        return None if script is None else grow.scripted(self.words, script)

    def _engine_lives(self) -> int:
        return self.lives

    def _weight_cap(self) -> int:
        """The weight above which all words may count alike."""
        return UNKNOWN

    def _priorities(self) -> NDArray[np.int64]:
        """What each word counts for in the order of the letters."""
        return np.minimum(self.words.weights, self._weight_cap())

    def _relaxed_bounds(self) -> Iterable[int]:
        return ()


class FewestMisses(Search):
    WIDEN_WORK, TIGHTEN_WORK, TIGHTEN_WIDENING = 20_000_000, 160_000_000, 0.05

    @staticmethod
    def cost_by_node(tree: Tree, lives: int) -> NDArray[np.int64]:
        return tree.missed

    def _engine_lives(self) -> int:
        return UNLIMITED


class MostWins(Search):
    PROBE_WORK, WIDEN_WORK, TIGHTEN_WORK = 5_000_000, 20_000_000, 10_000_000

    @staticmethod
    def cost_by_node(tree: Tree, lives: int) -> NDArray[np.int64]:
        return np.where(tree.misses == lives - 1, tree.missed, 0)

    def _weight_cap(self) -> int:
        """No better tree loses a word that outweighs the known loss."""
        return self.upper + 1

    def _priorities(self) -> NDArray[np.int64]:
        """The game is decided among the words that may be lost. Far heavier ones are safe."""
        tree = self.start
        lost = np.sort(tree.weight[(tree.letter == LEAF) & (tree.misses >= self.lives)])
        if not len(lost):
            return super()._priorities()
        heavy = lost[np.searchsorted(np.cumsum(lost), self.upper * _LOST_SHARE)]
        return np.minimum(self.words.weights, int(heavy) * _PRIORITY_MARGIN)

    def _relaxed_bounds(self) -> Iterable[int]:
        if self.relaxing and is_promising(self.words, self.lives):
            return relaxed_bounds(self.words, self.lives, self.relaxing)
        return ()


class Safest(Search):
    """The worst case is under n misses exactly when no word is lost with n lives."""

    WIDEN_WORK, TIGHTEN_WORK = 30_000_000, 30_000_000

    @staticmethod
    def cost_by_node(tree: Tree, lives: int) -> NDArray[np.int64]:
        return np.where((tree.letter == LEAF) & (tree.misses == tree.misses.max()), 1, 0)

    @classmethod
    def cost(cls, tree: Tree, lives: int) -> int:
        return int(tree.misses.max())

    def _engine_lives(self) -> int:
        return self.upper + 1

    def _weight_cap(self) -> int:
        return 1

    def _improve(self, searcher: Searcher, width: int) -> None:
        lives = self._engine_lives()
        while lives > self.lower and searcher.search(lives, 1, width)[1] == 0:
            self.upper = lives - 1
            lives -= 1

    def _tighten(self, searcher: Searcher, share: float) -> None:
        while self.lower < self.upper * share and not searcher.exhausted:
            lower, upper = searcher.search(self.lower + 1, 1, FULL_WIDTH)
            if lower:
                self.lower += 1
            elif upper == 0:
                self.upper = self.lower
