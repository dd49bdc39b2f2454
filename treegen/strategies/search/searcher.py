"""Drive the engine: alone under a work limit, or on several threads that share a memo."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.strategies.catalogue import Proof
from treegen.strategies.search.engine import search
from treegen.strategies.search.memo import new_memo
from treegen.strategies.search.parts import reset
from treegen.strategies.search.script import write
from treegen.strategies.search.state import (
    ALL_MOVES,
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


class Searcher:
    """Searches of one problem, each building on the last. No word counts for more than `cap`.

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
    ) -> None:
        self.problem, self.stop, self.work = problem, stop, work
        words, memo = problem.words.copy(), new_memo(memory, grows=True)
        words["weight"] = np.minimum(words["weight"], cap)
        busy = np.zeros(_BUSY_TAGS if threads > 1 else 0, np.int64)
        self.spaces = [
            workspace(problem, memo, stop)._replace(words=words, busy=busy) for _ in range(threads)
        ]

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
        if self.exhausted:
            return 0, UNKNOWN
        for space in self.spaces:
            self._begin(space, lives, width)
        space.status["review"] = 0  # one thread is enough to see to the memo

        def run(space: Workspace) -> tuple[int, int]:
            try:
                search(space, 0, goal, 1, 0, ALL_MOVES)
            finally:
                for other in self.spaces:
                    other.status["limit"] = 0
            return int(space.parts[0]["lower"]), int(space.parts[0]["upper"])

        lowers, uppers = zip(*in_parallel(run, self.spaces, len(self.spaces)), strict=True)
        if width == FULL_WIDTH:
            Proof(min(uppers), max(lowers))
        return max(lowers), min(uppers)

    def _begin(self, space: Workspace, lives: int, width: int) -> None:
        """Make all the words part number 0."""
        count = space.parts[0]["size"] = len(space.words)
        space.rows[:count], space.busy[:], space.parts[0]["promised"] = np.arange(count), 0, UNKNOWN
        space.status["width"], space.status["limit"], space.status["review"] = (
            width,
            self.work,
            UNKNOWN,
        )
        reset(space, 0, lives)

    def script(
        self, lives: int, work: int, exact: bool, proven: bool, stop: NDArray[np.bool_]
    ) -> NDArray[np.uint8] | None:
        """The best guesses found against each row of the word list, unless told to stop."""
        space = ties = self.spaces[0]._replace(stop=stop, busy=np.zeros(0, np.int64))
        self._begin(space, lives, FULL_WIDTH if proven else _SCRIPT_WIDTH)
        count = len(space.words)
        if lives != UNLIMITED:
            memo = new_memo(min(_TIE_MEMO, count << 12))
            ties = space._replace(words=self.problem.words, memo=memo, status=space.status.copy())
            ties.status["width"] = _TIE_WIDTH
        script = np.zeros((count, self.problem.letters), np.uint8)
        write(space, ties, script, 0, 1, 0, work, exact)
        return None if stop[0] else script[np.argsort(self.problem.source)]
