"""From a lexicon to the bytes of a tree file."""

from dataclasses import replace
from typing import Any

from treegen.building.contents import assemble, provenance, statistics
from treegen.building.options import Options
from treegen.core.lexicon import Lexicon
from treegen.core.progress import Progress, no_progress
from treegen.fallback.scores import Fallback, letter_order
from treegen.format.container import pack
from treegen.measuring.records import tally
from treegen.strategies.forest import Forest, run_strategy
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
    budget = None
    if settings.max_bytes is not None:  # each optional stage is imported only if it is asked for
        from treegen.building.budget import Budget

        budget = Budget(lexicon, settings, settings.max_bytes)

    fallback = Fallback(letter_order(lexicon))
    if settings.fallback:
        from treegen.fallback.train import train

        fallback = train(lexicon, settings.fallback, lambda done: progress("training", done, ""))
    forest = Forest({}, {})
    if not (budget and budget.rules_out_search(fallback)):
        forest = run_strategy(lexicon, settings, progress)
    trees, interrupted = forest.trees, forest.interrupted
    if settings.unknown_share:
        from treegen.building.pruning.prune import Pruner
        from treegen.building.pruning.worth import appraise

        progress("pruning", None, "where the table is the better bet")
        trees = Pruner(appraise(lexicon, trees, fallback, settings), len(fallback.order)).prune(0)
    contents = assemble(lexicon, trees, fallback, settings)
    if budget and not budget.holds(contents):
        contents, interrupted = budget.fitted(forest, fallback, progress)

    progress("replaying", None, "")
    figures = statistics(tally(contents, lexicon, settings.jobs), forest.lower_bounds, settings)
    contents = replace(contents, meta=provenance(lexicon, settings) | figures)
    data = pack(budget.trimmed(contents) if budget else contents)
    if interrupted:
        raise BuildInterrupted(data)
    return data
