"""--mix as a stage of the build: what is stored of its trees, and the floor that they keep."""

from collections.abc import Iterator, Mapping

import numpy as np

from player.mix import DRAWS
from treegen.building.appraisal import Appraised, Appraiser, Market, game_costs
from treegen.building.pruning import Pruner, market_for
from treegen.core.jit import in_parallel
from treegen.core.lexicon import Alphabet, Lexicon, Words
from treegen.core.tree import LEAF
from treegen.fallback.scores import Fallback
from treegen.format.container import Contents
from treegen.format.metadata import MixRecord
from treegen.playing.replay import win_chances
from treegen.strategies.forest import Mix
from treegen.strategies.options import Options

_PRICE = 2e-10  # of a bit, as a share of all games, where no budget sets one


def appraise_mix(
    appraiser: Appraiser | None, market: Market, mix: Mix, lives: int, whole: bool = False
) -> Iterator[Appraised]:
    """Each tree must keep its wins of known words; if `whole`, the likeliest keeps every word.
    With no appraiser, nothing else is worth keeping."""
    for rank, (chance, tree) in enumerate(mix.trees):
        is_leaf, nothing = tree.letter == LEAF, np.full(len(tree.letter), -np.inf)
        kept = is_leaf & (mix.known[tree.word] & (tree.misses < lives) | (whole and not rank))
        found = Appraised(tree, nothing, nothing, np.zeros((2, len(kept))))
        if appraiser and (kept != is_leaf).any():
            found = appraiser.appraise(market._replace(price=market.price * DRAWS / chance), tree)
        for level in tree.levels()[:0:-1]:
            kept[tree.parent[level][kept[level]]] = True
        kept[0] = True
        asking = np.where(kept & ~is_leaf, np.inf, found.asking)
        naming = np.where(kept, np.where(is_leaf, np.inf, -np.inf), found.naming)
        yield found._replace(asking=asking, naming=naming, chance=chance)


def floor_only(
    mixes: Mapping[int, Mix], lexicon: Lexicon, fallback: Fallback, lives: int
) -> Contents:
    """The least that keeps the floor."""
    market = market_for(fallback, 0)
    appraised = {n: [*appraise_mix(None, market, mix, lives)] for n, mix in mixes.items()}
    return Pruner(appraised).prune(0, lexicon, fallback, is_tight=True)


def thinned(
    mixes: Mapping[int, Mix], lexicon: Lexicon, fallback: Fallback, options: Options
) -> Contents:
    """The likeliest tree names every word. The others keep the floor, and what earns its bits."""
    weight = sum(int(words.weights.sum()) for words in lexicon.by_length.values())
    market, costs = market_for(fallback, _PRICE * weight), game_costs(options.lives)

    def appraise(length: int) -> list[Appraised]:
        appraiser = Appraiser(lexicon.by_length[length], len(fallback.order), costs)
        return [*appraise_mix(appraiser, market, mixes[length], options.lives, True)]

    appraised = dict(zip(mixes, in_parallel(appraise, mixes, options.jobs), strict=True))
    return Pruner(appraised).prune(market.price, lexicon, fallback, is_tight=False)


def coverage(mix: Mix, words: Words, alphabet: Alphabet) -> tuple[int, list[str]]:
    """The weight from which every word is known, and the known words under it."""
    is_light = words.weights <= words.weights[~mix.known].max(initial=0)
    return int(words.weights[~is_light].min()), alphabet.decode(words.letters[mix.known & is_light])


def mix_records(
    mixes: Mapping[int, Mix], contents: Contents, lexicon: Lexicon, lives: int
) -> dict[str, MixRecord]:
    """For the lengths with known words. The floor is that of the stored trees, by replay."""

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
