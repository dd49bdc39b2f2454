"""What a build can be asked for, checked before any work starts."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral

from treegen.core.errors import TreegenError
from treegen.measuring.histograms import DEFAULT_LIVES

GREEDY = ("entropy", "likeliest")
SEARCHES = ("fewest-misses", "most-wins", "safest")
SOLVERS = ("tree", "entropy", "hint", "word-attack")
MAX_LIVES = 64
TIE_BITS = 1e-9  # entropies this close are equal

Progress = Callable[[str, float | None, str], None]
"""Told the stage of the work, the share of it done if that is known, and a remark."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments of `build`. Sizes are in bytes."""

    strategy: str = "entropy"
    lives: int = DEFAULT_LIVES
    effort: float = 1
    prove: bool = False
    time_limit: float | None = None
    memory: int | None = None
    fallback: int | None = None
    unknown_share: float = 0
    max_bytes: int | None = None
    jobs: int | None = None

    def __post_init__(self) -> None:
        for name in ("memory", "fallback", "max_bytes"):
            if not isinstance(getattr(self, name), Integral | None):
                raise TreegenError(f"{name} is a whole number of bytes, such as 24 * 1024")
        searched = self.effort != 1 or self.prove or self.time_limit is not None or self.memory
        searches = " or ".join(SEARCHES)
        faults = {
            f"unknown strategy {self.strategy!r}; choose from {', '.join(GREEDY + SEARCHES)}": (
                self.strategy not in GREEDY + SEARCHES
            ),
            f"--effort, --prove, --time-limit and --memory need --strategy {searches}": (
                searched and self.strategy in GREEDY
            ),
            "--effort must be a positive number": not 0 < self.effort < math.inf,
            "--jobs must be at least 1": self.jobs is not None and self.jobs < 1,
            "--unknown-share must be from 0 to 1": not 0 <= self.unknown_share <= 1,
            "--unknown-share hands over to a table, so it needs --fallback SIZE": (
                self.unknown_share > 0 and not self.fallback
            ),
        }
        for message, found in faults.items():
            if found:
                raise TreegenError(message)
        check_lives(self.lives)


def check_lives(lives: int) -> None:
    if not 1 <= lives <= MAX_LIVES:
        raise TreegenError(f"--lives must be from 1 to {MAX_LIVES}, not {lives}")


def no_progress(stage: str, done: float | None, remark: str) -> None:
    """The Progress of a caller who wants none."""
