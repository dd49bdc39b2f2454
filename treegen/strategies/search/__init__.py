"""Search for optimal trees: anytime, reproducible, and with a valid lower bound.

`engine.py` is the recurrence with its bounds, and `memo.py` its memo: read those first. This file
decides what to search, in which order, and for how long.

The fixed effort is spent on searches that share nothing: each has its own memo and a counted amount
of work, and their results are merged in a fixed order. So no result depends on the threads. A
proof's threads do share a memo, but an optimum is the same however it is found.
"""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import TICK_SECONDS, cores, in_parallel
from treegen.core.lexicon import Words
from treegen.core.tree import Subtree, Tree
from treegen.strategies import grow
from treegen.strategies.catalogue import STRATEGIES, Proof
from treegen.strategies.options import Options
from treegen.strategies.search.checkpoint import Checkpoint, Saved, SavedMemo
from treegen.strategies.search.memo import largest_sets
from treegen.strategies.search.nodes import UNKNOWN
from treegen.strategies.search.objectives import Search

# Work for each length at an effort of 1, in words handled.
_SUBTREE_WORK = 40_000_000
_RELAXING_WORK = 9_000_000
_PROOF_WIDENING = 30_000_000
_SUBTREE_SHARE = 6  # a subtree has at most one in so many of its length's words
_MOST_SUBTREES, _LEAST_WORDS = 32, 8
_MEMORY = 4 << 30
_SEARCH_MEMORY = 160 << 20  # at an effort of 1
_SAVED_SETS = 2_000_000
_STAGE_ENDS = (0.0, 0.15, 0.75, 1.0)  # roughly, as fractions of the time
SAVE_SECONDS = 30.0


def optimise(
    by_length: Mapping[int, Words],
    settings: Options,
    progress: Callable[[dict[int, Proof], float | None], None] | None = None,
) -> tuple[dict[int, Tree], dict[int, int], bool]:
    """The best tree found for each length, its lower bound, and whether Ctrl-C ended the search.

    `progress` gets, on the calling thread, each length's bounds and the share of the fixed effort
    spent.
    """
    schedule = Schedule(by_length, settings)

    def tick() -> None:
        schedule.save_if_due()
        if progress and schedule.best:
            progress({n: best.proof() for n, best in schedule.best.items()}, schedule.fraction())

    interrupted = run_stoppably(schedule.run, schedule.stop, settings.time_limit, tick)
    trees, bounds, _ = schedule.state()
    return trees, bounds, interrupted


def run_stoppably(
    work: Callable[[], None],
    stop: NDArray[np.bool_],
    seconds: float | None,
    tick: Callable[[], None],
) -> bool:
    """Work on another thread, and set `stop` at Ctrl-C or in time. Returns whether Ctrl-C came."""
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    interrupted = False
    with ThreadPoolExecutor(1) as background:
        try:
            running = background.submit(work)
            while not running.done():
                try:
                    while not running.done():  # within the try, as Ctrl-C can land between turns
                        if time.monotonic() >= deadline:
                            stop[0] = True
                        wait([running], TICK_SECONDS)
                        tick()
                except KeyboardInterrupt:
                    stop[0] = interrupted = True
        finally:
            stop[0] = True
    running.result()
    return interrupted


@dataclass
class Incumbent:
    """The best that is known for one length."""

    words: Words
    tree: Tree
    cost: int
    lower: int = 0
    searches: list[Search] = field(default_factory=list)  # of the whole length, under way

    def proof(self) -> Proof:
        searches = self.searches
        lower = max([self.lower, *(search.lower for search in searches)])
        return Proof(min([self.cost, *(search.upper for search in searches)]), lower)


class Schedule:
    """Runs on one thread while another watches `best` and may set `stop`."""

    def __init__(self, by_length: Mapping[int, Words], settings: Options) -> None:
        self.by_length, self.settings = by_length, settings
        self.stop = np.zeros(1, np.bool_)
        self.best: dict[int, Incumbent] = {}
        self._objective: type[Search] = resolve_name(STRATEGIES[settings.strategy].code)
        self._threads, self._memory = cores(settings.jobs), settings.memory or _MEMORY
        self._stage: tuple[int, list[Search]] = (0, [])
        path = settings.checkpoint
        self._checkpoint = None if path is None else Checkpoint(Path(path), by_length, settings)
        self._memo: SavedMemo | None = None
        self._save_at = math.inf
        self._saving = Lock()

    def run(self) -> None:
        if saved := self._checkpoint and self._checkpoint.read():
            self._begin(saved)
        else:
            trees = in_parallel(grow.likeliest, self.by_length.values(), self._threads)
            self._begin(Saved(dict(zip(self.by_length, trees, strict=True)), {}, None))
            self._probe()
            self._widen_and_tighten()
            self._improve_subtrees()
        if self.settings.prove and not self.stop[0]:
            self._prove()

    def _begin(self, saved: Saved) -> None:
        self._memo = saved.memo
        self.best = {
            n: Incumbent(self.by_length[n], tree, self._cost(tree), saved.lower_bounds.get(n, 0))
            for n, tree in saved.trees.items()
        }

    def _probe(self) -> None:
        """A short search of every length, which is enough to prove the easy ones."""
        work = self._work(self._objective.PROBE_WORK * min(1, 1 / self.settings.effort))
        for best in self.best.values():
            best.searches = [self._search(best, work, work // 10, always_write=True)]
        self._run()

    def _widen_and_tighten(self) -> None:
        """One search for a better bound, and beside it one for a better tree."""
        widen = self._work(self._objective.WIDEN_WORK)
        tighten = self._work(self._objective.TIGHTEN_WORK)
        widening = int(tighten * self._objective.TIGHTEN_WIDENING)
        for best in self._unproven():
            best.searches = [
                self._search(best, tighten, widening, relaxing=self._work(_RELAXING_WORK)),
                self._search(best, widen, widen),
            ]
        self._run()

    def _improve_subtrees(self) -> None:
        """Search the costliest subtrees on their own, which gets much further than the whole."""
        cut = [(best, self._costliest_subtrees(best)) for best in self._unproven()]
        self._run(*(search for _, subtrees in cut for _, search in subtrees))
        for best, subtrees in cut:
            better = [old._replace(tree=search.found) for old, search in subtrees if search.found]
            self._offer(best, best.tree.grafted(better))

    def _costliest_subtrees(self, best: Incumbent) -> list[tuple[Subtree, Search]]:
        tree, most_words = best.tree, len(best.words.weights) // _SUBTREE_SHARE
        costs = self._objective.cost_by_node(tree, self.settings.lives).copy()
        for level in reversed(tree.levels()[1:]):
            np.add.at(costs, tree.parent[level], costs[level])
        highest = (tree.size <= most_words) & (tree.size[tree.parent] > most_words)
        nodes = np.flatnonzero(highest & (tree.size >= _LEAST_WORDS) & (costs > 0))
        nodes = nodes[np.argsort(-costs[nodes], kind="stable")[:_MOST_SUBTREES]]
        total, found = int(tree.size[nodes].sum()), []
        for node in nodes.tolist():
            subtree, lives = tree.subtree(node), self.settings.lives - int(tree.misses[node])
            work = self._work(_SUBTREE_WORK * len(subtree.rows) / total)
            words = best.words.take(subtree.rows)
            search = self._objective(words, subtree.tree, lives, work=work, widening=work)
            found.append((subtree, search))
        return found

    def _prove(self) -> None:
        """Longer words are easier, so they go first."""
        self._save()
        for length, best in reversed(self.best.items()):
            if self.stop[0] or best.proof().proven:
                continue
            saved = self._memo if self._memo and self._memo.length == length else None
            search = self._search(best, UNKNOWN, _PROOF_WIDENING, saved=saved)
            best.searches = [search]
            search.run(self.stop, self._memory, self._threads)
            self._collect(best)
            if best.proof().proven:
                self._memo = None
            else:
                best.searches = [search]  # for its memo
            self._save()
            best.searches = []

    def _search(self, best: Incumbent, work: int, widening: int, **more: Any) -> Search:
        lives = self.settings.lives
        return self._objective(best.words, best.tree, lives, best.lower, work, widening, **more)

    def _run(self, *of_subtrees: Search) -> None:
        """Short of memory, run fewer at once: a smaller memo could change their results."""
        searches = [*of_subtrees, *(one for best in self.best.values() for one in best.searches)]
        self._stage = (self._stage[0] + 1, searches)
        memory = int(min(_SEARCH_MEMORY * max(self.settings.effort, 1), self._memory))
        threads = min(self._threads, self._memory // memory)
        in_parallel(lambda search: search.run(self.stop, memory), searches, threads)
        for best in self.best.values():
            self._collect(best)

    def _collect(self, best: Incumbent) -> None:
        for search in best.searches:
            best.lower = max(best.lower, search.lower)
            if search.found:
                self._offer(best, search.found)
        best.searches = []

    def _offer(self, best: Incumbent, tree: Tree) -> None:
        cost = self._cost(tree)
        if (cost, tree.missed.sum()) < (best.cost, best.tree.missed.sum()):
            best.tree, best.cost = tree, cost

    def _unproven(self) -> list[Incumbent]:
        return [best for best in self.best.values() if not (self.stop[0] or best.proof().proven)]

    def _cost(self, tree: Tree) -> int:
        return self._objective.cost(tree, self.settings.lives)

    def _work(self, usual: float) -> int:
        return int(min(usual * self.settings.effort, UNKNOWN // 2))

    def fraction(self) -> float | None:
        if self.settings.prove:
            return None
        stage, searches = self._stage
        if stage == 0:
            return 0.0
        work = sum(search.work for search in searches)
        share = sum(search.spent() for search in searches) / work if work else 1.0
        return _STAGE_ENDS[stage - 1] * (1 - share) + _STAGE_ENDS[stage] * share

    def state(self) -> Saved:
        trees = {length: best.tree for length, best in self.best.items()}
        bounds = {length: best.proof().lower_bound for length, best in self.best.items()}
        return Saved(trees, bounds, self._memo)

    def save_if_due(self) -> None:
        """Only once the proof has begun. Any thread may call it."""
        if time.monotonic() >= self._save_at and not self.stop[0]:
            self._save()

    def _save(self) -> None:
        if not self._checkpoint:
            return
        with self._saving:
            for length, best in self.best.items():
                for searcher in filter(None, [search.searcher for search in best.searches]):
                    entries = largest_sets(searcher.memo, _SAVED_SETS)
                    self._memo = SavedMemo(length, searcher.cap, entries)
            self._checkpoint.write(self.state())
            self._save_at = time.monotonic() + SAVE_SECONDS
