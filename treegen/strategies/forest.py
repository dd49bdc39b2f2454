"""Run the chosen strategy over every length of a lexicon."""

from collections.abc import Mapping
from dataclasses import astuple
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon, Words
from treegen.core.progress import Progress
from treegen.core.tree import Tree
from treegen.strategies.catalogue import STRATEGIES, Objective, Proof
from treegen.strategies.options import Options


class Mix(NamedTuple):
    """A random choice among one length's trees, and what is known of the game's value.
    Chances are out of `player.mix.DRAWS`."""

    trees: list[tuple[int, Tree]]  # with their chances, which fall
    known: NDArray[np.bool_]  # by row: the words that the floor covers
    floor: int  # the chance of winning the worst of them
    host: NDArray[np.int64]  # by row: the chance that the hardest host found picks the word
    best_reply: int  # the most that a tree was found to win against that host
    upper_bound: int  # the most that any tree can, and so any floor
    curve: list[tuple[float, float]]  # floors that were reached, rising, each with its win rate

    @property
    def proven(self) -> bool:
        return self.best_reply == self.upper_bound


class Forest(NamedTuple):
    trees: Mapping[int, Tree]
    lower_bounds: Mapping[int, int]  # empty unless the strategy searches
    interrupted: bool = False  # by Ctrl-C
    mixes: Mapping[int, Mix] = {}


def run_strategy(lexicon: Lexicon, settings: Options, progress: Progress) -> Forest:
    code, objective = STRATEGIES[settings.strategy]
    if objective:
        return _search(lexicon, objective, settings, progress)
    grow = resolve_name(code)
    grown: list[int] = []

    def expand(words: Words) -> Tree:
        tree: Tree = grow(words)
        grown.append(len(words.weights))
        progress("growing", sum(grown) / len(lexicon), "")
        return tree

    trees = in_parallel(expand, lexicon.by_length.values(), settings.jobs)
    return Forest(dict(zip(lexicon.by_length, trees, strict=True)), {})


def _search(
    lexicon: Lexicon, objective: Objective, settings: Options, progress: Progress
) -> Forest:
    from treegen.strategies import search

    total = sum(int(words.weights.sum()) for words in lexicon.by_length.values())

    def report(proofs: dict[int, Proof], done: float | None) -> None:
        costs = map(objective.total, zip(*map(astuple, proofs.values()), strict=True))
        best, bound = (objective.reads.format(objective.rate(cost, total)) for cost in costs)
        proven = f"{sum(p.proven for p in proofs.values())}/{len(lexicon.by_length)} proven"
        progress("searching", done, f"{best}, bound {bound.split()[0]}, {proven}")

    return Forest(*search.optimise(lexicon.by_length, settings, report))
