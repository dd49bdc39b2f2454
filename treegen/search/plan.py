"""What to search, in which order, and for how long.

The fixed effort is spent on tasks that share nothing: each has its own memo and a counted amount
of work, and their results are merged in a fixed order. So no result depends on the threads. Proofs
do share a memo, but an optimum is the same however it is found.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen import grow
from treegen.jit import in_parallel
from treegen.lexicon import Words
from treegen.search.objectives import Objective, objective_for, weighted_misses
from treegen.search.script import Care
from treegen.search.searcher import Searcher
from treegen.search.state import UNKNOWN, Problem, pose
from treegen.tree import Tree

_WORK = 340_000_000
_WIDTHS = (2, 3)
_SHARES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0)
_HASTY_WORDS = 200_000  # a script for more words takes too long to write after a stop


class Settings(NamedTuple):
    objective: str
    lives: int
    effort: float
    prove: bool
    memory: int
    threads: int


@dataclass
class Standing:
    """The best that is known for one length."""

    words: Words
    tree: Tree
    cost: int
    lower: int = 0
    searching: list[Objective] = field(default_factory=list)

    def bounds(self) -> tuple[int, int]:
        """The lower bound and the incumbent, counting searches that are under way."""
        live = list(self.searching)
        lower = max([self.lower, *(objective.lower for objective in live)])
        return lower, min([self.cost, *(objective.upper for objective in live)])


class Plan:
    def __init__(self, by_length: Mapping[int, Words], settings: Settings) -> None:
        self.by_length, self.settings = by_length, settings
        self.stop = np.zeros(1, np.bool_)
        self.standings: dict[int, Standing] = {}

    def fraction(self) -> float | None:
        return None

    def run(self) -> None:
        threads = self.settings.threads
        begun = in_parallel(self._begin, self.by_length.values(), threads)
        self.standings = dict(zip(self.by_length, begun, strict=True))
        in_parallel(self._explore, begun, threads)
        if self.settings.prove:
            for _, standing in sorted(self.standings.items(), reverse=True):
                if standing.lower < standing.cost and not self.stop[0]:
                    self._explore(standing, True)

    def _begin(self, words: Words) -> Standing:
        tree = grow.likeliest(words)
        return Standing(words, tree, self._objective(tree, 0).upper)

    def _objective(self, tree: Tree, lower: int) -> Objective:
        return objective_for(self.settings.objective, self.settings.lives, tree, lower)

    def _explore(self, standing: Standing, prove: bool = False) -> None:
        if self.stop[0]:
            return
        objective = self._objective(standing.tree, standing.lower)
        standing.searching.append(objective)
        problem = pose(standing.words)
        work = UNKNOWN if prove else int(_WORK * self.settings.effort)
        threads = self.settings.threads if prove else 1
        memory = self.settings.memory if prove else min(self.settings.memory, 1 << 28)
        searcher = Searcher(objective.recast(problem), self.stop, memory, work, threads)
        for width in _WIDTHS:
            objective.improve(searcher, width)
        for share in _SHARES:
            objective.tighten(searcher, share)
        standing.lower = objective.lower
        if prove and objective.lower == standing.cost:
            return
        script = searcher.script(objective.lives, problem, Care(prove, 300, 1000), self.stop)
        if script is None and len(problem.words) <= _HASTY_WORDS:
            calm = np.zeros(1, np.bool_)
            script = searcher.script(objective.lives, problem, Care(False, 0, 0), calm)
        if script is not None:
            tree = grow.scripted(standing.words, script)
            cost = objective.cost(tree)
            if (cost, weighted_misses(tree)) < (standing.cost, weighted_misses(standing.tree)):
                standing.tree, standing.cost = tree, cost
