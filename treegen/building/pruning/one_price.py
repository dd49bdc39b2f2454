"""Prune the trees of all lengths at one price, so that a byte is worth the same in each."""

from collections.abc import Mapping

from treegen.building.options import Options
from treegen.building.pruning.prune import Pruner
from treegen.building.pruning.worth import Appraisal
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Lexicon
from treegen.core.tree import Tree
from treegen.fallback.play import new_model
from treegen.fallback.scores import Fallback


class ForestPruner:
    def __init__(
        self,
        lexicon: Lexicon,
        trees: Mapping[int, Tree],
        fallback: Fallback,
        options: Options,
        least_weight: float = 0,
    ) -> None:
        model = new_model(fallback)
        mean_weight = sum(int(tree.weight[0]) for tree in trees.values()) / len(lexicon)

        def pruner(length: int) -> Pruner:
            words = lexicon.by_length[length]
            appraisal = Appraisal(trees[length], words, model, options.lives_at_stake)
            worth = appraisal.worth(least_weight)
            if options.unknown_share:
                worth = appraisal.with_unlisted(worth, options.unknown_share, mean_weight)
            return Pruner(trees[length], worth, length, len(fallback.order))

        self._pruners = dict(zip(trees, in_parallel(pruner, trees, options.jobs), strict=True))

    def prune(self, price: float) -> dict[int, Tree]:
        pruned = {length: pruner.prune(price) for length, pruner in self._pruners.items()}
        return {length: tree for length, tree in pruned.items() if tree is not None}
