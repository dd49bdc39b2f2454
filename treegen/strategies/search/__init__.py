"""Search for optimal trees: anytime, reproducible, and with a valid lower bound."""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from treegen.core.errors import TreegenError
from treegen.core.jit import cores
from treegen.core.lexicon import MAX_LETTERS, Words
from treegen.core.tree import Tree
from treegen.strategies.search.objectives import BY_NAME
from treegen.strategies.search.plan import Plan, Settings

OBJECTIVES = tuple(BY_NAME)
DEFAULT_MEMORY = 4 << 30
_TICK_SECONDS = 0.2


@dataclass(frozen=True)
class Progress:
    """Costs are summed over the lengths, except that `safest` takes the greatest."""

    incumbent: int
    lower_bound: int
    proven: tuple[int, ...]
    """The lengths whose bounds have met."""
    fraction: float | None
    """How much of the fixed effort is spent. A proof's end is not known."""


@dataclass(frozen=True)
class Outcome:
    trees: dict[int, Tree]
    lower_bounds: dict[int, int]
    """No tree does better: in weighted misses, weight lost, or worst-case misses."""
    interrupted: bool
    """Whether Ctrl-C or the time limit cut the search short."""
    timed_out: bool = False
    """Whether it was the time limit."""


def optimise(
    by_length: Mapping[int, Words],
    objective: str,
    *,
    lives: int = 6,
    effort: float = 1,
    prove: bool = False,
    time_limit: float | None = None,
    memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Outcome:
    """The best tree found for each length, and a bound on how much better any tree could be.

    Unless it is cut short, the outcome is the same from run to run, whatever `jobs` is. `memory`
    is in bytes, and limits the memos. `progress` is called from the calling thread.
    """
    _check(objective, lives, effort, time_limit, memory, jobs)
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    lives = min(lives, MAX_LETTERS)  # no game has this many misses
    settings = Settings(objective, lives, effort, prove, memory or DEFAULT_MEMORY, cores(jobs))
    plan = Plan(by_length, settings)
    timed_out = cancelled = False
    with ThreadPoolExecutor(1) as background:
        try:
            running = background.submit(plan.run)
            while not running.done():
                try:
                    if time.monotonic() >= deadline:
                        plan.stop[0] = timed_out = True
                    wait([running], _TICK_SECONDS)
                    if progress and plan.standings:
                        progress(_progress(plan))
                except KeyboardInterrupt:
                    plan.stop[0] = cancelled = True
        finally:
            plan.stop[0] = True
    running.result()
    return Outcome(
        trees={length: standing.tree for length, standing in plan.standings.items()},
        lower_bounds={length: standing.lower for length, standing in plan.standings.items()},
        interrupted=timed_out or cancelled,
        timed_out=timed_out and not cancelled,
    )


def _progress(plan: Plan) -> Progress:
    bounds = {length: standing.bounds() for length, standing in plan.standings.items()}
    lowers, uppers = zip(*bounds.values(), strict=True)
    safest = plan.settings.objective == "safest"
    return Progress(
        incumbent=max(uppers) if safest else sum(uppers),
        lower_bound=max(lowers) if safest else sum(lowers),
        proven=tuple(length for length, (lower, upper) in bounds.items() if lower == upper),
        fraction=plan.fraction(),
    )


def _check(
    objective: str,
    lives: int,
    effort: float,
    time_limit: float | None,
    memory: int | None,
    jobs: int | None,
) -> None:
    if objective not in OBJECTIVES:
        raise TreegenError(f"no objective is called {objective!r}: use {', '.join(OBJECTIVES)}")
    if lives < 1:
        raise TreegenError(f"lives must be at least 1, not {lives}")
    if not 0 < effort < math.inf:
        raise TreegenError(f"effort must be a finite number above 0, not {effort}")
    if time_limit is not None and not time_limit >= 0:
        raise TreegenError(f"the time limit must be 0 seconds or more, not {time_limit}")
    if memory is not None and memory < 1:
        raise TreegenError(f"memory must be at least 1 byte, not {memory}")
    if jobs is not None and jobs < 1:
        raise TreegenError(f"jobs must be at least 1, not {jobs}")
