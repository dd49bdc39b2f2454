"""Search for optimal trees: anytime, reproducible, and with a valid lower bound."""

import math
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait

from treegen.core.lexicon import Words
from treegen.strategies.catalogue import Proof, Settings
from treegen.strategies.forest import Forest
from treegen.strategies.search.plan import Plan

_TICK_SECONDS = 0.1
SAVE_SECONDS = 30.0


def optimise(
    by_length: Mapping[int, Words],
    settings: Settings,
    progress: Callable[[dict[int, Proof], float | None], None] | None = None,
) -> Forest:
    """The best tree found for each length, and a bound on how much better any tree could be.

    Unless it is cut short, the outcome is the same from run to run, whatever `jobs` is. `progress`
    gets, on the calling thread, each length's bounds and the share of the fixed effort spent.
    """
    deadline = time.monotonic() + (math.inf if settings.time_limit is None else settings.time_limit)
    plan = Plan(by_length, settings)

    def watch(running: Future[None]) -> None:
        saved = time.monotonic()
        while not running.done():
            if time.monotonic() >= deadline:
                plan.stop[0] = True
            wait([running], _TICK_SECONDS)
            if time.monotonic() >= saved + SAVE_SECONDS and not plan.stop[0]:
                plan.save()
                saved = time.monotonic()
            if progress and plan.standings:
                progress({n: s.proof() for n, s in plan.standings.items()}, plan.fraction())

    interrupted = False
    with ThreadPoolExecutor(1) as background:
        try:
            running = background.submit(plan.run)
            while not running.done():
                try:
                    watch(running)  # the whole loop, as Ctrl-C can also land between its turns
                except KeyboardInterrupt:
                    plan.stop[0] = interrupted = True
        finally:
            plan.stop[0] = True
    running.result()
    trees = {length: standing.tree for length, standing in plan.standings.items()}
    bounds = {length: standing.proof().lower_bound for length, standing in plan.standings.items()}
    return Forest(trees, bounds, interrupted)
