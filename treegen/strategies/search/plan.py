"""What to search, in which order, and for how long.

The fixed effort is spent on tasks that share nothing: each has its own memo and a counted amount
of work, and their results are merged in a fixed order. So no result depends on the threads. A
proof's threads do share a memo, but an optimum is the same however it is found.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock

import numpy as np

from treegen.core.jit import cores, in_parallel
from treegen.core.lexicon import Words
from treegen.core.tree import Tree
from treegen.strategies import grow
from treegen.strategies.catalogue import STRATEGIES, Proof, Settings
from treegen.strategies.search.branches import Branch, costliest, graft
from treegen.strategies.search.checkpoint import Checkpoint, Saved, SavedMemo
from treegen.strategies.search.memo import largest_sets
from treegen.strategies.search.objectives import FewestMisses
from treegen.strategies.search.state import UNKNOWN
from treegen.strategies.search.tasks import Task

# Work for each length at an effort of 1, in words handled.
_PROBE_WORK = 15_000_000
_BRANCH_WORK = 40_000_000
_RELAXING_WORK = 9_000_000
_PROOF_WIDENING = 30_000_000
_BRANCH_SHARE = 6  # a branch has at most one in so many of its length's words
_MEMORY = 4 << 30
_TASK_MEMORY = 160 << 20  # at an effort of 1
_SAVED_SETS = 2_000_000
_STAGE_ENDS = (0.0, 0.15, 0.75, 1.0)  # roughly, as fractions of the time


@dataclass
class Standing:
    """The best that is known for one length."""

    words: Words
    tree: Tree
    cost: int
    lower: int = 0
    tasks: list[Task] = field(default_factory=list)
    """Searches of the whole length that are under way."""

    def proof(self) -> Proof:
        """The incumbent and the lower bound, counting the searches under way."""
        live = [task.objective for task in self.tasks]
        lower = max([self.lower, *(objective.lower for objective in live)])
        return Proof(min([self.cost, *(objective.upper for objective in live)]), lower)

    def offer(self, tree: Tree, cost: int) -> None:
        if (cost, tree.missed.sum()) < (self.cost, self.tree.missed.sum()):
            self.tree, self.cost = tree, cost

    def collect(self) -> None:
        for task in self.tasks:
            self.lower = max(self.lower, task.objective.lower)
            if task.tree is not None:
                self.offer(task.tree, task.objective.cost(task.tree))
        self.tasks = []


class Plan:
    """Runs on one thread while another watches `standings` and may set `stop`."""

    def __init__(self, by_length: Mapping[int, Words], settings: Settings) -> None:
        self.by_length, self.settings = by_length, settings
        self._kind: type[FewestMisses] = resolve_name(STRATEGIES[settings.strategy].code)
        self._threads, self._memory = cores(settings.jobs), settings.memory or _MEMORY
        self.stop = np.zeros(1, np.bool_)
        self.standings: dict[int, Standing] = {}
        self._stage: tuple[int, list[Task]] = (0, [])
        path = settings.checkpoint
        self._checkpoint = None if path is None else Checkpoint(Path(path), by_length, settings)
        self._memo: SavedMemo | None = None
        self._proving = False
        self._saving = Lock()

    def run(self) -> None:
        if saved := self._checkpoint and self._checkpoint.read():
            self._memo = saved.memo
            self.standings = {
                n: Standing(
                    self.by_length[n], tree, self._objective(tree).upper, saved.lower_bounds[n]
                )
                for n, tree in saved.trees.items()
            }
        else:
            begun = in_parallel(self._begin, self.by_length.values(), self._threads)
            self.standings = dict(zip(self.by_length, begun, strict=True))
            self._probe()
            self._widen_and_tighten()
            self._improve_branches()
        if self.settings.prove and not self.stop[0]:
            self._prove()

    def save(self) -> None:
        """Write the checkpoint, if there is one and the proof has begun. Any thread may call it."""
        if not (self._checkpoint and self._proving):
            return
        with self._saving:
            for length, standing in self.standings.items():
                for searcher in filter(None, [task.searcher for task in standing.tasks]):
                    entries = largest_sets(searcher.memo, _SAVED_SETS)
                    self._memo = SavedMemo(length, searcher.cap, entries)
            proofs = {length: standing.proof() for length, standing in self.standings.items()}
            trees = {length: standing.tree for length, standing in self.standings.items()}
            bounds = {length: proof.lower_bound for length, proof in proofs.items()}
            self._checkpoint.write(Saved(trees, bounds, self._memo))

    def fraction(self) -> float | None:
        if self.settings.prove:
            return None
        stage, tasks = self._stage
        if stage == 0:
            return 0.0
        work = sum(task.work for task in tasks)
        share = sum(task.spent() for task in tasks) / work if work else 1.0
        return _STAGE_ENDS[stage - 1] * (1 - share) + _STAGE_ENDS[stage] * share

    def _begin(self, words: Words) -> Standing:
        tree = grow.likeliest(words)
        return Standing(words, tree, self._objective(tree).upper)

    def _probe(self) -> None:
        """A short search of every length, which is enough to prove the easy ones."""
        work = self._work(_PROBE_WORK * min(1, 1 / self.settings.effort))
        for standing in self.standings.values():
            objective = self._objective(standing.tree)
            standing.tasks = [Task(standing.words, objective, work, work // 10, always_write=True)]
        self._run()

    def _widen_and_tighten(self) -> None:
        """One search for a better tree, and beside it one for a better bound."""
        widen = self._work(self._kind.WIDEN_WORK)
        tighten = self._work(self._kind.TIGHTEN_WORK)
        widening = int(tighten * self._kind.TIGHTEN_WIDENING)
        for standing in self._unproven():
            raising = self._task(standing, tighten, widening)
            raising.relaxing = self._work(_RELAXING_WORK)
            standing.tasks = [raising, self._task(standing, widen, widen)]
        self._run()

    def _improve_branches(self) -> None:
        """Search the costliest branches on their own, which gets much further than the whole."""
        cut = [(standing, self._branches(standing)) for standing in self._unproven()]
        self._run(*(task for _, branches in cut for _, task in branches))
        for standing, branches in cut:
            better = [old._replace(tree=task.tree) for old, task in branches if task.tree]
            if better:
                tree = graft(standing.words, standing.tree, better)
                standing.offer(tree, self._objective(tree).upper)

    def _branches(self, standing: Standing) -> list[tuple[Branch, Task]]:
        words, tree = standing.words, standing.tree
        costs = self._objective(tree).cost_by_node(tree)
        branches = costliest(words, tree, costs, len(words.weights) // _BRANCH_SHARE)
        total, found = sum(len(branch.rows) for branch in branches), []
        for branch in branches:
            work = self._work(_BRANCH_WORK * len(branch.rows) / total)
            objective = self._objective(branch.tree, misses=branch.misses)
            found.append((branch, Task(words.take(branch.rows), objective, work, work)))
        return found

    def _prove(self) -> None:
        """Longer words are easier, so they go first."""
        self._proving = True
        self.save()
        for length, standing in reversed(self.standings.items()):
            if self.stop[0] or standing.proof().proven:
                continue
            task = self._task(standing, UNKNOWN, _PROOF_WIDENING)
            task.saved = self._memo if self._memo and self._memo.length == length else None
            standing.tasks = [task]
            task.run(self.stop, self._memory, self._threads)
            standing.collect()
            if standing.proof().proven:
                self._memo = None
            else:
                standing.tasks = [task]  # for its memo
            self.save()
            standing.tasks = []

    def _unproven(self) -> list[Standing]:
        standings = [] if self.stop[0] else self.standings.values()
        return [one for one in standings if not one.proof().proven]

    def _objective(self, tree: Tree, lower: int = 0, misses: int = 0) -> FewestMisses:
        return self._kind(tree, lower, self.settings.lives - misses)

    def _task(self, standing: Standing, work: int, widening: int) -> Task:
        return Task(standing.words, self._objective(standing.tree, standing.lower), work, widening)

    def _work(self, usual: float) -> int:
        return int(min(usual * self.settings.effort, UNKNOWN // 2))

    def _run(self, *branches: Task) -> None:
        """Short of memory, run fewer tasks at once: a smaller memo could change their results."""
        tasks = [*branches, *(task for one in self.standings.values() for task in one.tasks)]
        self._stage = (self._stage[0] + 1, tasks)
        memory = int(min(_TASK_MEMORY * max(self.settings.effort, 1), self._memory))
        threads = min(self._threads, self._memory // memory)
        in_parallel(lambda task: task.run(self.stop, memory), tasks, threads)
        for standing in self.standings.values():
            standing.collect()
