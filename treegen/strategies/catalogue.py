"""Every strategy, and what each one minimises."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

DEFAULT_LIVES = 6
MAX_LIVES = 64
TIE_BITS = 1e-9  # entropies this close are equal


class Objective(NamedTuple):
    cost: Callable[[Sequence[int], int], int]  # from the weight at each count of misses, and lives
    weighted: bool  # a sum over the words; if not, the worst of them
    reads: str  # the format of a rate
    gap_unit: str
    gap_scale: int = 1

    def total(self, costs: Iterable[int]) -> int:
        """The cost of several lengths together."""
        return sum(costs) if self.weighted else max(costs)

    def rate(self, cost: int, weight: int) -> float:
        return cost / weight if self.weighted else cost


MISSES = Objective(
    lambda weight, _: sum(n * w for n, w in enumerate(weight)), True, "{:.4f} misses", "mean misses"
)
LOSSES = Objective(
    lambda weight, lives: sum(weight[lives:]), True, "{:.3%} lost", "win-rate points ({lives})", 100
)
WORST = Objective(
    lambda weight, _: len(weight) - 1, False, "{} misses at worst", "worst-case misses"
)


class Strategy(NamedTuple):
    """`code` is imported only to build. With no objective it is a function from Words to a Tree;
    with one, it is the class that steers the search."""

    code: str
    objective: Objective | None = None


STRATEGIES = {
    "entropy": Strategy("treegen.strategies.grow:entropy"),
    "likeliest": Strategy("treegen.strategies.grow:likeliest"),
    "fewest-misses": Strategy("treegen.strategies.search.objectives:FewestMisses", MISSES),
    "most-wins": Strategy("treegen.strategies.search.objectives:MostWins", LOSSES),
    "safest": Strategy("treegen.strategies.search.objectives:Safest", WORST),
}
SEARCHES = [name for name, strategy in STRATEGIES.items() if strategy.objective]


def objective_of(strategy: str | None) -> Objective | None:
    """None too for a name that a file records and this version does not know."""
    return STRATEGIES[strategy].objective if strategy in STRATEGIES else None


@dataclass(frozen=True)
class Proof:
    """A tree's cost, and the least that any tree for its list can cost."""

    value: int
    lower_bound: int

    def __post_init__(self) -> None:
        if self.lower_bound > self.value:
            raise AssertionError(f"a lower bound is above a tree's cost, which is a bug: {self}")

    @property
    def proven(self) -> bool:
        return self.value == self.lower_bound
