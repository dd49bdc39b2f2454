"""One search of one set of words, from a known tree to a better one and a lower bound."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Words
from treegen.core.tree import Tree
from treegen.strategies import grow
from treegen.strategies.search.checkpoint import SavedMemo
from treegen.strategies.search.objectives import FewestMisses
from treegen.strategies.search.searcher import Searcher
from treegen.strategies.search.state import UNKNOWN, UNLIMITED, problem_of

_WIDTHS = (2, 3, 4, 6, 9, 14)
_FIRST_ODDS, _LAST_ODDS = 1 / 256, 200
_STRIDE, _PROOF_STRIDE = 1.6, 2.5  # each step repeats some of the last, so a proof takes fewer
_LEVEL_WORK, _WORD_WORK = 10_000_000, 200  # for a script: in all on each level, and for each word
_HASTY_WORDS = 200_000  # a script for more words takes too long to write after a stop


@dataclass
class Task:
    """With one thread, a task's results depend on nothing but its fields."""

    words: Words
    objective: FewestMisses
    work: int
    """UNKNOWN for a proof, which has no limit."""
    widening: int
    """The work after which no wider search is begun, and the lower bound is raised instead."""
    always_write: bool = False
    """Whether a tree of the same cost is wanted, as it may miss less."""
    relaxing: int = 0
    """The work for a relaxation, before the search."""
    saved: SavedMemo | None = None
    tree: Tree | None = None
    searcher: Searcher | None = None
    _done: bool = False

    def spent(self) -> int:
        """The work done. A task that has ended counts all of it."""
        searcher = self.searcher
        return self.work if self._done else min(searcher.spent, self.work) if searcher else 0

    def run(self, stop: NDArray[np.bool_], memory: int, threads: int = 1) -> None:
        objective, known = self.objective, self.objective.upper
        if not stop[0] and len(self.words.weights) > 1:
            for bound in (
                objective.relaxed_bounds(self.words, self.relaxing) if self.relaxing else ()
            ):
                objective.lower = max(objective.lower, bound)
                if stop[0] or objective.lower >= known:
                    break
            caps = (
                self.saved.cap if self.saved else objective.weight_cap(),
                objective.stakes(self.words),
            )
            searcher = Searcher(problem_of(self.words), stop, memory, self.work, threads, *caps)
            if self.saved:
                searcher.load(self.saved.entries)
            self.searcher = searcher
            self._widen(searcher)
            self._tighten(searcher)
            if objective.upper < known or (self.always_write and objective.lives != UNLIMITED):
                self._write(searcher)
        self._done = True
        if self.work < UNKNOWN:  # a proof's memo is still to be saved
            self.searcher = None

    def _widen(self, searcher: Searcher) -> None:
        for width in _WIDTHS:
            if searcher.spent >= self.widening:
                return
            self.objective.improve(searcher, width)
            if self.objective.lower == self.objective.upper:
                return

    def _tighten(self, searcher: Searcher) -> None:
        """Close in on the upper bound, in long strides for as long as they are cheap."""
        odds, stride = _FIRST_ODDS, _PROOF_STRIDE if self.work == UNKNOWN else _STRIDE
        while self.objective.lower < self.objective.upper and not searcher.exhausted:
            before = searcher.spent
            self.objective.tighten(searcher, odds / (1 + odds) if odds < _LAST_ODDS else 1)
            odds = min(odds * (3 if searcher.spent < 1.4 * before else stride), _LAST_ODDS)

    def _write(self, searcher: Searcher) -> None:
        count, lives = len(self.words.weights), self.objective.lives
        proven = self.objective.lower == self.objective.upper
        work = min(_LEVEL_WORK // count, _WORD_WORK)
        script = searcher.script(lives, work, self.work == UNKNOWN, proven, searcher.stop)
        if script is None and count <= _HASTY_WORDS:
            script = searcher.script(lives, 0, False, False, np.zeros(1, np.bool_))
        if script is not None:
            self.tree = grow.scripted(self.words, script)
