"""Run the chosen strategy over every length of a lexicon."""

from collections.abc import Mapping
from typing import NamedTuple

from treegen import grow
from treegen.jit import in_parallel
from treegen.lexicon import Lexicon, Words
from treegen.options import SEARCHES, Options, Progress
from treegen.tree import Tree

_RULES = {"entropy": grow.entropy, "likeliest": grow.likeliest}


class Forest(NamedTuple):
    trees: Mapping[int, Tree]
    lower_bounds: Mapping[int, int]  # empty unless the strategy searches
    interrupted: bool = False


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
    from treegen import search

    outcome = search.optimise(
        lexicon.by_length,
        options.strategy,
        lives=options.lives,
        effort=options.effort,
        prove=options.prove,
        time_limit=options.time_limit,
        memory=options.memory,
        jobs=options.jobs,
    )
    return Forest(outcome.trees, outcome.lower_bounds, outcome.interrupted)
