"""Run the engine from Python, on one thread or several, and read the best tree out of its memo."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel, inlined, kernel, step
from treegen.core.lexicon import Words
from treegen.strategies.catalogue import Proof
from treegen.strategies.search.engine import search
from treegen.strategies.search.memo import copy_entries, crowded, new_memo
from treegen.strategies.search.nodes import (
    ALL_MOVES,
    FULL_WIDTH,
    UNKNOWN,
    UNLIMITED,
    Moves,
    Node,
    Workspace,
    list_letters,
    reset,
    split,
    workspaces,
)

_TIE_WIDTH, _TIE_MEMO = 2, 1 << 24
_SCRIPT_WIDTH = 3
_BYTES_PER_WORK, _BYTES_PER_PAIR = 1, 512  # a fixed memo: for its work, or its pairs of words
_BYTES_PER_WORD = 1 << 13  # a proof's first memo
_GROWTH = 4
_BATCH = 16  # the work between looks at a memo that may grow, for each of its entries
_RESTORING_WORK = 200_000
_NO_SCRIPT = np.zeros((0, 0), np.uint8)


class Searcher:
    """Searches of one problem, each building on the last. No word counts for more than `cap`.
    Letters are tried in the order of their words' `priorities`, which are otherwise the weights.

    With one thread, everything it finds depends only on its arguments. With more, only exact
    costs and exact scripts do.
    """

    def __init__(
        self,
        listed: Words,
        stop: NDArray[np.bool_],
        memory: int,
        work: int = UNKNOWN,
        threads: int = 1,
        cap: int = UNKNOWN,
        priorities: NDArray[np.int64] | None = None,
    ) -> None:
        self.stop, self.work, self.cap, count = stop, work, cap, len(listed.weights)
        self._source = np.argsort(-listed.weights, kind="stable")  # each word's row in the list
        if work < UNKNOWN:
            self._sizes = [min(memory, work * _BYTES_PER_WORK, count**2 * _BYTES_PER_PAIR)]
        else:
            self._sizes = [memory * _GROWTH // (_GROWTH + 1)]  # the last two exist together
            while self._sizes[-1] > count * _BYTES_PER_WORD:
                self._sizes.append(self._sizes[-1] // _GROWTH)
        memo = new_memo(self._sizes.pop())
        spaces = list(workspaces(listed.take(self._source), memo, stop, threads))
        self._uncapped, words = spaces[0].words, spaces[0].words.copy()
        words["weight"] = np.minimum(words["weight"], cap)
        words["priority"] = words["weight"] if priorities is None else priorities[self._source]
        self.spaces = [space._replace(words=words) for space in spaces]

    @property
    def memo(self) -> NDArray[np.int64]:
        return self.spaces[0].memo

    def load(self, entries: NDArray[np.int64]) -> None:
        """Start from the entries of an earlier search of the same words, with the same cap."""
        while self._sizes and len(self.memo) < 4 * len(entries):
            self._grow()
        copy_entries(entries, self.memo, np.zeros(1, np.bool_))

    def shun(self, letters: Iterable[int], heavy: int) -> None:
        """Try these letters late in sets of a weight and up, so as to find other trees."""
        for space in self.spaces:
            space.status["shunned"] = np.uint64(sum(1 << letter for letter in letters)).view("i8")
            space.status["heavy"] = heavy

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
        """A memo can grow only between batches. Each starts again from the root, and the memo."""
        lower, upper = 0, UNKNOWN
        while not self.exhausted and (upper == UNKNOWN or lower < min(goal, upper)):
            if self._sizes and crowded(self.memo):
                self._grow()
            batch = len(self.memo) * _BATCH // len(self.spaces) if self._sizes else UNKNOWN
            lower, upper = self._batch(lives, goal, width, min(batch, self.work - self.spent))
        return lower, upper

    def _batch(self, lives: int, goal: int, width: int, work: int) -> tuple[int, int]:
        for space in self.spaces:
            space.status["width"], space.status["limit"] = width, space.status["work"] + work
            space.busy[:] = 0

        def run(space: Workspace) -> tuple[int, int]:
            try:
                _enter(space, space, _NO_SCRIPT, lives, goal, False)
            finally:
                for other in self.spaces:
                    other.status["limit"] = 0
            return int(space.nodes[0]["lower"]), int(space.nodes[0]["upper"])

        threads = len(self.spaces)
        bounds = in_parallel(run, self.spaces, threads) if threads > 1 else [run(self.spaces[0])]
        lowers, uppers = zip(*bounds, strict=True)
        if width == FULL_WIDTH:
            Proof(min(uppers), max(lowers))
        return max(lowers), min(uppers)

    def script(
        self, lives: int, work: int, exact: bool, proven: bool, stop: NDArray[np.bool_]
    ) -> NDArray[np.uint8] | None:
        """The best guesses found against each row of the word list, unless told to stop."""
        space = tiebreak = self.spaces[0]._replace(stop=stop, busy=np.zeros(0, np.int64))
        space.status["width"] = FULL_WIDTH if proven else _SCRIPT_WIDTH
        count = len(space.words)
        if lives != UNLIMITED:
            memo = new_memo(min(_TIE_MEMO, count << 12))
            tiebreak = space._replace(words=self._uncapped, memo=memo, status=space.status.copy())
            tiebreak.status["width"] = _TIE_WIDTH
        script = np.zeros((count, len(space.pairs)), np.uint8)
        _enter(space, tiebreak, script, lives, work, exact)
        return None if stop[0] else script[np.argsort(self._source)]


@kernel
def _enter(
    space: Workspace,
    tiebreak: Workspace,
    script: NDArray[np.uint8],
    lives: int,
    aim: int,
    exact: bool,
) -> None:
    """Search all the words with a goal of `aim`, or write their script with `aim` as the work.

    One kernel does both, as each would compile the whole engine again.
    """
    node: Node = space.nodes[0]
    node.size, node.expected = len(space.words), UNKNOWN
    for row in range(node.size):
        space.rows[row] = row
    reset(space, 0, lives)
    if len(script):
        _write(space, tiebreak, script, 0, 1, 0, aim, exact)
    else:
        search(space, 0, aim, 1, 0, ALL_MOVES)


@step
def _write(
    space: Workspace,
    tiebreak: Workspace,
    script: NDArray[np.uint8],
    at: int,
    first: int,
    depth: int,
    work: int,
    exact: bool,
) -> None:
    """Fill in `script[word, n]`, guess number n against each word of node `at`, until stopped.

    `tiebreak` searches for few misses, which decides between letters that lose the same weight.
    Each choice may take `work` for each word. An exact one owes nothing to what the memo holds.
    """
    node: Node = space.nodes[at]
    lives = node.lives
    letter = _choose(space, tiebreak, at, first, work * node.size, exact)
    for row in space.rows[node.start : node.start + node.size]:
        script[row, depth] = letter
    for at in range(first, first + node.size + 1):
        space.nodes[at]["expected"] = space.nodes[at]["upper"]
    node.lives = lives
    end = split(space, node, letter, first)
    space.nodes[first]["lives"] -= lives > 0
    for at in range(end - 1, first - 1, -1):
        if space.nodes[at]["size"] > 1 and not space.stop[0]:
            _write(space, tiebreak, script, at, end, depth + 1, work, exact)


@step
def _choose(
    space: Workspace, tiebreak: Workspace, at: int, first: int, work: int, exact: bool
) -> int:
    node: Node = space.nodes[at]
    moves: Moves = space.moves[0]
    lives, preferred = node.lives, -1
    if lives != UNLIMITED:
        preferred = _best_letter(tiebreak, at, first, UNLIMITED, work)
    if lives == 0 or node.size <= lives:  # lost or won already, whatever is guessed
        return preferred
    known = _best_letter(space, at, first, lives, UNKNOWN if exact else 0)
    if space.stop[0] or not (exact or work):
        return known
    if not exact and node.upper > node.expected:  # the memo has evicted that tree
        _run(space, at, UNKNOWN, first, ALL_MOVES, work + _RESTORING_WORK)
        known = node.letter
    cost, work = node.upper, UNKNOWN if exact else work
    list_letters(tiebreak, moves, node)  # for `safest`, only `tiebreak` has the words' weights
    _put_first(moves, preferred if preferred >= 0 or exact else known)
    for place in range(moves.count):
        settled = moves.letters[place] == known and not exact  # tried for its children's costs
        node.lower, node.upper = cost, cost + 1
        _run(space, at, UNKNOWN, first, place, work + _RESTORING_WORK * settled)
        if settled or node.upper <= cost:
            return int(moves.letters[place])
    return known


@inlined
def _put_first(moves: Moves, letter: int) -> None:
    for place in range(moves.count - 1, 0, -1):
        if moves.letters[place] == letter:
            moves.letters[place], moves.letters[place - 1] = moves.letters[place - 1], letter


@step
def _best_letter(space: Workspace, at: int, first: int, lives: int, work: int) -> int:
    """The best letter known for the node after so much more search."""
    reset(space, at, lives)
    _run(space, at, 0, first, ALL_MOVES, UNKNOWN)
    if work:
        _run(space, at, UNKNOWN, first, ALL_MOVES, work)
    return int(space.nodes[at]["letter"])


@step
def _run(space: Workspace, at: int, goal: int, first: int, only: int, work: int) -> None:
    space.status[0]["limit"] = space.status[0]["work"] + work
    search(space, at, goal, first, 0, only)
