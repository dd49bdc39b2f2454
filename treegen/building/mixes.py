"""--mix as a stage of the build: what is stored of its trees, and the floor that they keep."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from player.mix import DRAWS
from treegen.building.appraisal import Appraised, Appraiser, game_costs
from treegen.building.options import Options
from treegen.building.pruning import Pruner, pruned
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Alphabet, Lexicon, Words
from treegen.core.tree import LEAF, Tree
from treegen.fallback.play import TableModel, new_model
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents
from treegen.format.metadata import MixRecord
from treegen.playing.replay import win_chances
from treegen.strategies.forest import Mix

_PRICE = 2e-10  # of a bit, as a share of all games, where no budget sets one


def appraise_mix(
    appraiser: Appraiser, model: TableModel, price: float, mix: Mix, lives: int
) -> Iterator[Appraised]:
    """The trees for a budget, which must keep their wins of known words."""
    for chance, tree in mix.trees:
        appraised = appraiser.appraise(model, price * DRAWS / chance, tree)
        yield _keeping(mix.known[tree.word] & (tree.misses < lives), appraised, chance)


def floor_only(
    mixes: Mapping[int, Mix], lexicon: Lexicon, fallback: Fallback, lives: int
) -> Contents:
    """The least that keeps the floor."""
    pruners = []
    for length, mix in mixes.items():
        for chance, tree in mix.trees:
            kept = _keeping(mix.known[tree.word] & (tree.misses < lives), _worthless(tree), chance)
            pruners.append(Pruner(kept, length, len(fallback.order)))
    return pruned(pruners, 0, lexicon, fallback)


def thinned(
    mixes: Mapping[int, Mix], lexicon: Lexicon, fallback: Fallback, options: Options
) -> Contents:
    """The likeliest tree names every word. The others name the known ones, and any that earn it."""
    model, letters = new_model(fallback), len(fallback.order)
    price = _PRICE * sum(int(words.weights.sum()) for words in lexicon.by_length.values())

    def pruners(length: int) -> list[Pruner]:
        mix, found = mixes[length], []
        appraiser = Appraiser(lexicon.by_length[length], letters, game_costs(options.lives))
        for rank, (chance, tree) in enumerate(mix.trees):
            needed, appraised = mix.known[tree.word] | (rank == 0), _worthless(tree)
            if not needed.all():
                appraised = appraiser.appraise(model, price * DRAWS / chance, tree)
            found.append(Pruner(_keeping(needed, appraised, chance), length, letters))
        return found

    by_length = in_parallel(pruners, mixes, options.jobs)
    return pruned([one for some in by_length for one in some], price, lexicon, fallback)


def _worthless(tree: Tree) -> Appraised:
    nothing = np.full(len(tree.letter), -np.inf)
    return Appraised(tree, nothing, nothing)


def _keeping(needed: NDArray[np.bool_], appraised: Appraised, chance: int) -> Appraised:
    """So that no price drops the root, or the way to a needed leaf."""
    tree = appraised.tree
    is_leaf = tree.letter == LEAF
    kept = needed & is_leaf
    for level in tree.levels()[:0:-1]:
        kept[tree.parent[level][kept[level]]] = True
    kept[0] = True
    asking = np.where(kept & ~is_leaf, np.inf, appraised.asking)
    return Appraised(tree, asking, np.where(kept & is_leaf, np.inf, appraised.naming), chance)


def coverage(mix: Mix, words: Words, alphabet: Alphabet) -> tuple[int, list[str]]:
    """The weight from which every word is known, and the known words under it."""
    is_light = words.weights <= words.weights[~mix.known].max(initial=0)
    return int(words.weights[~is_light].min()), alphabet.decode(words.letters[mix.known & is_light])


def mix_records(
    mixes: Mapping[int, Mix], contents: Contents, lexicon: Lexicon, lives: int
) -> dict[str, MixRecord]:
    """For the lengths with known words. The floor is that of the packed trees, by replay."""

    def record(mix: Mix, words: Words) -> MixRecord:
        known, (least, lighter) = words.take(mix.known), coverage(mix, words, lexicon.alphabet)
        hosted = (mix.host > 0) & (mix.floor < DRAWS)  # where every word is won, no host is hardest
        secrets = lexicon.alphabet.decode(words.letters[hosted])
        return {
            "floor": int(win_chances(contents, known.letters, lives).min()),
            "known": len(known.weights),
            "least_weight": least,
            "lighter": lighter,
            "best_reply": int(mix.best_reply),
            "upper_bound": int(mix.upper_bound),
            "host": dict(zip(secrets, mix.host[hosted].tolist(), strict=True)),
            "curve": [[round(DRAWS * share) for share in point] for point in mix.curve],
        }

    return {
        str(n): record(mix, lexicon.by_length[n]) for n, mix in mixes.items() if mix.known.any()
    }
