"""Drive the engine: alone under a work limit, or on several threads that share a memo."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.strategies.catalogue import Proof
from treegen.strategies.search.entry import enter
from treegen.strategies.search.memo import copy_entries, crowded, new_memo
from treegen.strategies.search.state import (
    FULL_WIDTH,
    UNKNOWN,
    UNLIMITED,
    Problem,
    Workspace,
    workspace,
)

_BUSY_TAGS = 1 << 14
_TIE_WIDTH, _TIE_MEMO = 2, 1 << 24
_SCRIPT_WIDTH = 3
_BYTES_PER_WORK, _BYTES_PER_PAIR = 1, 512  # a fixed memo: for its work, or its pairs of words
_BYTES_PER_WORD = 1 << 13  # a proof's first memo
_GROWTH = 4
_SPELL = 16  # the work between looks at a memo that may grow, for each of its entries
_NO_SCRIPT = np.zeros((0, 0), np.uint8)


class Searcher:
    """Searches of one problem, each building on the last. No word counts for more than `cap`.
    Letters are tried in the order of their words' `stakes`, which are otherwise the weights.

    With one thread, everything it finds depends only on its arguments. With more, only exact
    costs and exact scripts do.
    """

    def __init__(
        self,
        problem: Problem,
        stop: NDArray[np.bool_],
        memory: int,
        work: int = UNKNOWN,
        threads: int = 1,
        cap: int = UNKNOWN,
        stakes: NDArray[np.int64] | None = None,
    ) -> None:
        self.problem, self.stop, self.work, self.cap = problem, stop, work, cap
        words = problem.words.copy()
        words["weight"] = np.minimum(words["weight"], cap)
        words["stake"] = words["weight"] if stakes is None else stakes[problem.source]
        if work < UNKNOWN:
            self._sizes = [min(memory, work * _BYTES_PER_WORK, len(words) ** 2 * _BYTES_PER_PAIR)]
        else:
            self._sizes = [memory * _GROWTH // (_GROWTH + 1)]  # the last two exist together
            while self._sizes[-1] > len(words) * _BYTES_PER_WORD:
                self._sizes.append(self._sizes[-1] // _GROWTH)
        memo = new_memo(self._sizes.pop())
        busy = np.zeros(_BUSY_TAGS if threads > 1 else 0, np.int64)
        self.spaces = [
            workspace(problem, memo, stop)._replace(words=words, busy=busy) for _ in range(threads)
        ]

    @property
    def memo(self) -> NDArray[np.int64]:
        return self.spaces[0].memo

    def load(self, entries: NDArray[np.int64]) -> None:
        """Start from the entries of an earlier search of the same words, with the same cap."""
        while self._sizes and len(self.memo) < 4 * len(entries):
            self._grow()
        copy_entries(entries, self.memo, np.zeros(1, np.bool_))

    def _grow(self) -> None:
        larger = new_memo(self._sizes.pop())
        copy_entries(self.memo, larger, self.stop)
        if not self.stop[0]:
            self.spaces = [space._replace(memo=larger) for space in self.spaces]

    @property
    def spent(self) -> int:
        return sum(int(space.status[0]["work"]) for space in self.spaces)

    @property
    def exhausted(self) -> bool:
        return bool(self.stop[0]) or self.spent >= self.work

    def search(self, lives: int, goal: int, width: int) -> tuple[int, int]:
        """The lower and upper bound, once the goal is reached, they meet, or work runs out.

        The lower bound holds only for trees of the given width.
        """
        self._search(lives, 0, width)  # slack is measured from upper bounds, so one comes first
        return self._search(lives, goal, width)

    def _search(self, lives: int, goal: int, width: int) -> tuple[int, int]:
        """A memo can grow only between spells. Each starts again from the root, and the memo."""
        lower, upper = 0, UNKNOWN
        while not self.exhausted and (upper == UNKNOWN or lower < min(goal, upper)):
            if self._sizes and crowded(self.memo):
                self._grow()
            spell = len(self.memo) * _SPELL // len(self.spaces) if self._sizes else UNKNOWN
            lower, upper = self._spell(lives, goal, width, min(spell, self.work - self.spent))
        return lower, upper

    def _spell(self, lives: int, goal: int, width: int, work: int) -> tuple[int, int]:
        for space in self.spaces:
            space.status["width"], space.status["limit"] = width, space.status["work"] + work
            space.busy[:] = 0

        def run(space: Workspace) -> tuple[int, int]:
            try:
                enter(space, space, _NO_SCRIPT, lives, goal, False)
            finally:
                for other in self.spaces:
                    other.status["limit"] = 0
            return int(space.parts[0]["lower"]), int(space.parts[0]["upper"])

        lowers, uppers = zip(*in_parallel(run, self.spaces, len(self.spaces)), strict=True)
        if width == FULL_WIDTH:
            Proof(min(uppers), max(lowers))
        return max(lowers), min(uppers)

    def script(
        self, lives: int, work: int, exact: bool, proven: bool, stop: NDArray[np.bool_]
    ) -> NDArray[np.uint8] | None:
        """The best guesses found against each row of the word list, unless told to stop."""
        space = ties = self.spaces[0]._replace(stop=stop, busy=np.zeros(0, np.int64))
        space.status["width"] = FULL_WIDTH if proven else _SCRIPT_WIDTH
        count = len(space.words)
        if lives != UNLIMITED:
            memo = new_memo(min(_TIE_MEMO, count << 12))
            ties = space._replace(words=self.problem.words, memo=memo, status=space.status.copy())
            ties.status["width"] = _TIE_WIDTH
        script = np.zeros((count, self.problem.letters), np.uint8)
        enter(space, ties, script, lives, work, exact)
        return None if stop[0] else script[np.argsort(self.problem.source)]
