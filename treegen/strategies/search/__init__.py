"""Search for optimal trees: anytime, reproducible, and with a valid lower bound."""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from treegen.core.lexicon import Words
from treegen.core.tree import Tree
from treegen.strategies.catalogue import STRATEGIES, Proof
from treegen.strategies.search.plan import Plan
from treegen.strategies.settings import Settings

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
    settings: Settings,
    progress: Callable[[Progress], None] | None = None,
) -> Outcome:
    """The best tree found for each length, and a bound on how much better any tree could be.

    Unless it is cut short, the outcome is the same from run to run, whatever `jobs` is. `memory`
    is in bytes, and limits the memos. `progress` is called from the calling thread.
    """
    deadline = time.monotonic() + (math.inf if settings.time_limit is None else settings.time_limit)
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
    total = STRATEGIES[plan.settings.strategy].objective.total  # type: ignore[union-attr]
    return Progress(
        incumbent=total(uppers),
        lower_bound=total(lowers),
        proven=tuple(length for length, (low, high) in bounds.items() if Proof(high, low).proven),
        fraction=plan.fraction(),
    )
