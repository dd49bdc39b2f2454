"""From a lexicon to the bytes of a tree file."""

from dataclasses import replace
from typing import Any

from treegen.building.budget import Budget
from treegen.building.contents import assemble, provenance, statistics
from treegen.building.options import Options
from treegen.building.pruning.fitting import Fitter
from treegen.building.pruning.one_price import ForestPruner
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.fallback.scores import Fallback, letter_order
from treegen.fallback.train import train
from treegen.format.container import Contents, pack
from treegen.measuring.records import tally
from treegen.strategies.forest import run_strategy
from treegen.wordlist import Source, as_lexicon


class BuildInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped the search. `data` is a whole tree file, with the best trees so far."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data = data


def build(words: Lexicon | Source, *, progress: Progress | None = None, **options: Any) -> bytes:
    """The tree file for a word list. The options are those of `treegen build`."""
    settings, progress = Options(**options), progress or no_progress
    lexicon = as_lexicon(words)
    budget = None if settings.max_bytes is None else Budget(lexicon, settings, settings.max_bytes)

    fallback = Fallback(letter_order(lexicon))
    if settings.fallback:
        fallback = train(lexicon, settings.fallback, lambda done: progress("training", done, ""))
    trees, bounds, interrupted = forest = run_strategy(lexicon, settings, progress)
    if settings.unknown_share:
        progress("pruning", None, "where the table is the better bet")
        trees = ForestPruner(lexicon, trees, fallback, settings).prune(price=0)

    def described(contents: Contents) -> Contents:
        progress("replaying", None, "")
        figures = statistics(tally(contents, lexicon, settings.jobs), bounds, settings)
        return replace(contents, meta=provenance(lexicon, settings) | figures)

    contents = described(assemble(lexicon, trees, fallback, settings))
    if budget and len(pack(contents)) > budget.limit:
        room, rich = budget.room(contents.meta)
        if not budget.holds(contents):
            fitter = Fitter(lexicon, forest.trees, settings, budget.limit, room)
            contents = described(fitter.best(fallback, progress))
        if not rich or len(pack(contents)) > budget.limit:
            contents = budget.summarised(contents)
    if interrupted:
        raise BuildInterrupted(pack(contents))
    return pack(contents)
