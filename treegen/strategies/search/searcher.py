"""Drive the engine: alone under a work limit, or on several threads that share a memo."""

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.strategies.search.engine import abandon, advance, start
from treegen.strategies.search.memo import crowded, move, new_memo
from treegen.strategies.search.script import Care, new_draft, write
from treegen.strategies.search.state import FULL_WIDTH, UNKNOWN, UNLIMITED, Problem, workspace

_GROWTH = 4
_FIRST_MEMO = 1 << 18
_BUSY_TAGS = 1 << 14
_ADVICE_WIDTH = 2
_TRIAL_WIDTH = 3
_ADVICE_MEMO = 1 << 24


class Searcher:
    """Searches of one problem, each building on the last.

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
    ) -> None:
        self.problem, self.stop, self.work = problem, stop, work
        self._sizes = [memory * _GROWTH // (_GROWTH + 1)]  # the last two exist together
        while self._sizes[-1] > _FIRST_MEMO:
            self._sizes.append(self._sizes[-1] // _GROWTH)
        self._memo = new_memo(self._sizes.pop())
        self._busy = np.zeros(_BUSY_TAGS if threads > 1 else 0, np.int64)
        self._spaces = [workspace(problem, self._memo, stop) for _ in range(threads)]
        self._halt = np.zeros(1, np.bool_)

    @property
    def spent(self) -> int:
        return sum(int(space.status[0]["work"]) for space in self._spaces)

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
        count = len(self.problem.words)
        self._busy[:] = 0
        for space in self._spaces:
            space.rows[:count] = np.arange(count)
            space.status["width"] = width
            start(space, count, lives, goal)
        done = False
        while not done and not self.exhausted:
            if self._sizes and crowded(self._memo):
                self._grow()
            done = self._advance()
        for space in self._spaces:
            abandon(space)
        roots = [space.parts[0] for space in self._spaces]
        upper = min(int(root["upper"]) for root in roots)
        return min(max(int(root["lower"]) for root in roots), upper), upper

    def _grow(self) -> None:
        larger = new_memo(self._sizes.pop())
        for first in range(0, len(self._memo), 1 << 20):
            if self.stop[0]:
                return
            move(self._memo[first : first + (1 << 20)], larger)
        self._memo = larger
        self._spaces = [space._replace(memo=larger) for space in self._spaces]

    def _advance(self) -> bool:
        """Search for a spell too short to overfill the memo. Returns whether it is done."""
        threads = len(self._spaces)
        spell = min(max(len(self._memo) * 8 // threads, 1 << 14), 1 << 22, self.work - self.spent)
        for space in self._spaces:
            space.status["limit"] = space.status["work"] + spell
        if threads == 1:
            return advance(self._spaces[0])
        self._halt[0] = False
        return any(in_parallel(self._advance_thread, range(threads), threads))

    def _advance_thread(self, thread: int) -> bool:
        done = advance(self._spaces[thread]._replace(busy=self._busy, stop=self._halt))
        self._halt[0] = True  # so that no core waits for the slowest thread
        return done

    def script(
        self, lives: int, weighted: Problem, care: Care, proven: bool, stop: NDArray[np.bool_]
    ) -> NDArray[np.uint8] | None:
        """The best guesses found against each row of the word list, unless told to stop."""
        space = adviser = self._spaces[0]._replace(stop=stop)
        space.status["width"] = FULL_WIDTH if proven else _TRIAL_WIDTH
        count = len(weighted.words)
        if lives != UNLIMITED:
            adviser = workspace(weighted, new_memo(min(_ADVICE_MEMO, count << 12)), stop)
            adviser.status["width"] = _ADVICE_WIDTH
        draft = new_draft(count, weighted.letters)
        if not write(space, adviser, draft, lives, care):
            return None
        return draft.script[np.argsort(weighted.source)]
