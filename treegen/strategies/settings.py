"""What a strategy can be asked for, checked before any work starts."""

import math
from dataclasses import dataclass
from numbers import Integral

from treegen.core.errors import TreegenError
from treegen.strategies import catalogue
from treegen.strategies.catalogue import DEFAULT_LIVES, MAX_LIVES, SEARCHES, STRATEGIES, TIE_BITS

__all__ = ["DEFAULT_LIVES", "MAX_LIVES", "TIE_BITS", "Settings", "check_lives", "check_size"]


@dataclass(frozen=True, kw_only=True)
class Settings(catalogue.Settings):
    def __post_init__(self) -> None:
        check_size("memory", self.memory)
        searched = self.effort != 1 or self.prove or self.time_limit is not None or self.memory
        names, searches = ", ".join(STRATEGIES), " or ".join(SEARCHES)
        faults = {
            f"unknown strategy {self.strategy!r}; choose from {names}": (
                self.strategy not in STRATEGIES
            ),
            f"--effort, --prove, --time-limit and --memory need --strategy {searches}": (
                searched and self.strategy not in SEARCHES
            ),
            "--checkpoint keeps a proof's progress, so it needs --prove": (
                self.checkpoint is not None and not self.prove
            ),
            "--effort must be a positive number": not 0 < self.effort < math.inf,
            "the time limit must be 0 seconds or more": not (self.time_limit or 0) >= 0,
            "--memory must be at least 1 byte": self.memory is not None and self.memory < 1,
            "--jobs must be at least 1": self.jobs is not None and self.jobs < 1,
        }
        for message, found in faults.items():
            if found:
                raise TreegenError(message)
        check_lives(self.lives)


def check_size(name: str, size: int | None) -> None:
    if not isinstance(size, Integral | None):
        raise TreegenError(f"{name} is a whole number of bytes, such as 24 * 1024")


def check_lives(lives: int) -> None:
    if not 1 <= lives <= MAX_LIVES:
        raise TreegenError(f"--lives must be from 1 to {MAX_LIVES}, not {lives}")
