"""From a lexicon to the bytes of a tree file."""

from dataclasses import replace
from typing import Any

from treegen.building.contents import assemble, provenance, with_statistics
from treegen.building.options import Options, Progress, no_progress
from treegen.core.lexicon import Lexicon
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
    words = as_lexicon(words)
    if settings.max_bytes is not None:
        from treegen.building.pruning.budget import check_budget

        check_budget(words, settings, settings.max_bytes)
    fallback = _fallback(words, settings, progress)
    forest = run_strategy(words, settings, progress)
    data = _file(words, forest, fallback, settings, progress)
    if forest.interrupted:
        raise BuildInterrupted(data)
    return data


def _fallback(lexicon: Lexicon, options: Options, progress: Progress) -> Fallback:
    if not options.fallback:
        return Fallback(letter_order(lexicon))
    from treegen.fallback.train import train

    return train(lexicon, options.fallback, lambda done: progress("training", done, ""))


def _file(
    lexicon: Lexicon, forest: Forest, fallback: Fallback, options: Options, progress: Progress
) -> bytes:
    trees = forest.trees
    if options.unknown_share:
        from treegen.building.pruning.one_price import ForestPruner

        progress("pruning", None, "where the table is the better bet")
        trees = ForestPruner(lexicon, trees, fallback, options).prune(price=0)
    progress("replaying", None, "")
    bare = replace(assemble(lexicon, trees, fallback, options), meta=provenance(lexicon, options))
    whole = with_statistics(bare, tally(bare, lexicon, options.jobs), forest.lower_bounds, options)
    data = pack(whole)
    if options.max_bytes is None or len(data) <= options.max_bytes:
        return data
    from treegen.building.pruning.budget import fit

    return fit(whole, lexicon, forest, options, options.max_bytes, progress)
