"""Run the chosen strategy over every length of a lexicon."""

from collections.abc import Mapping
from typing import NamedTuple

from treegen.building.options import SEARCHES, Options, Progress
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.core.tree import Tree
from treegen.strategies import grow

_RULES = {"entropy": grow.entropy, "likeliest": grow.likeliest}


class Forest(NamedTuple):
    trees: Mapping[int, Tree]
    lower_bounds: Mapping[int, int]  # empty unless the strategy searches
    interrupted: bool = False  # by Ctrl-C


def run_strategy(lexicon: Lexicon, options: Options, progress: Progress) -> Forest:
    if options.strategy in SEARCHES:
        return _search(lexicon, options, progress)
    grown: list[int] = []

    def expand(words: Words) -> Tree:
        tree = _RULES[options.strategy](words)
        grown.append(len(words.weights))
        progress("growing", sum(grown) / len(lexicon), "")
        return tree

    trees = in_parallel(expand, lexicon.by_length.values(), options.jobs)
    return Forest(dict(zip(lexicon.by_length, trees, strict=True)), {})


def _search(lexicon: Lexicon, options: Options, progress: Progress) -> Forest:
    from treegen.strategies import search

    total = sum(int(words.weights.sum()) for words in lexicon.by_length.values())

    def report(state: search.Progress) -> None:
        best, bound = (
            _in_words(cost, total, options.strategy)
            for cost in (state.incumbent, state.lower_bound)
        )
        proven = f"{len(state.proven)}/{len(lexicon.by_length)} proven"
        progress("searching", state.fraction, f"{best}, bound {bound.split()[0]}, {proven}")

    outcome = search.optimise(
        lexicon.by_length,
        options.strategy,
        lives=options.lives,
        effort=options.effort,
        prove=options.prove,
        time_limit=options.time_limit,
        memory=options.memory,
        jobs=options.jobs,
        progress=report,
    )
    return Forest(
        outcome.trees, outcome.lower_bounds, outcome.interrupted and not outcome.timed_out
    )


def _in_words(cost: int, total: int, strategy: str) -> str:
    if strategy == "safest":
        return f"{cost} misses at worst"
    return f"{cost / total:.3%} lost" if strategy == "most-wins" else f"{cost / total:.4f} misses"
