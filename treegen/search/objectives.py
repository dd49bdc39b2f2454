"""The three objectives, as steps that improve a tree or raise a lower bound."""

from treegen.search.searcher import Searcher
from treegen.search.state import FULL_WIDTH, UNKNOWN, UNLIMITED, Problem
from treegen.tree import LEAF, Tree


class Objective:
    """The bounds that one searcher has reached on the least weighted misses, or weight lost."""

    def __init__(self, lives: int, lower: int = 0, upper: int = UNKNOWN) -> None:
        self.lives, self.lower, self.upper = lives, lower, upper

    def cost(self, tree: Tree) -> int:
        if self.lives == UNLIMITED:
            return weighted_misses(tree)
        return int(tree.weight[(tree.letter == LEAF) & (tree.misses >= self.lives)].sum())

    def recast(self, problem: Problem) -> Problem:
        """The problem that the engine is to search."""
        return problem

    def improve(self, searcher: Searcher, width: int) -> None:
        """Look for a better tree among those of a given width."""
        if self.lower < self.upper:
            self.upper = min(self.upper, searcher.search(self.lives, UNKNOWN, width)[1])

    def tighten(self, searcher: Searcher, share: float) -> None:
        """Raise the lower bound to a share of the upper bound, or else find the optimum."""
        goal = min(int(self.upper * share) + 1, self.upper) if share < 1 else self.upper
        if goal > self.lower:
            lower, upper = searcher.search(self.lives, goal, FULL_WIDTH)
            self.lower, self.upper = max(self.lower, lower), min(self.upper, upper)


class Safest(Objective):
    """The worst case is under n misses exactly when no word is lost with n lives."""

    def cost(self, tree: Tree) -> int:
        return int(tree.misses.max())

    def recast(self, problem: Problem) -> Problem:
        """Every word counts alike, so letters that hit many words are tried first."""
        words = problem.words.copy()
        words["weight"] = 1
        return problem._replace(words=words)

    def improve(self, searcher: Searcher, width: int) -> None:
        while self.lower < self.upper and searcher.search(self.upper, 1, width)[1] == 0:
            self.lives, self.upper = self.upper, self.upper - 1

    def tighten(self, searcher: Searcher, share: float) -> None:
        while self.lower < self.upper * share and not searcher.exhausted:
            lower, upper = searcher.search(self.lower + 1, 1, FULL_WIDTH)
            if lower:
                self.lower += 1
            elif upper == 0:
                self.lives, self.upper = self.lower + 1, self.lower


def weighted_misses(tree: Tree) -> int:
    return int(tree.missed.sum())


def objective_for(name: str, lives: int, tree: Tree, lower: int) -> Objective:
    """An objective that starts from a known tree and lower bound."""
    if name == "safest":
        objective: Objective = Safest(int(tree.misses.max()) + 1, lower)
    else:
        objective = Objective(lives if name == "most-wins" else UNLIMITED, lower)
    objective.upper = objective.cost(tree)
    return objective
