"""The other half of the game: choose secrets for a person to guess."""

import random
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache

from treegen.core.errors import TreegenError, whole_number
from treegen.core.lexicon import MAX_LENGTH, Lexicon, Words
from treegen.core.provenance import Origin
from treegen.format.opened import FileSource, OpenFile, chosen_lengths, open_file
from treegen.playing.lists import known_words
from treegen.setting.people import human_misses, likeliest
from treegen.weighing.chosen import load_prior, weigh_chosen
from treegen.weighing.reading import less_blocked, read_words

DIFFICULTIES = ("easy", "medium", "hard", "hardest")
_FAMILIAR, _LEAST_FAMILIAR = 6000, 100  # words
_SHORTEST = 3  # letters, unless a length is asked for
_HARDEST_LENGTHS = 3
_LEAST_LOST = 0.1  # of the games against a length's hardest host
_FOR_A_PAGE = 900  # words of the first three difficulties together
_PAGE_SHARES = 3000  # among the hardest words

Pool = dict[str, float]  # each word's odds of being drawn


def draw(
    file: FileSource,
    *,
    difficulty: str = "medium",
    length: int | Iterable[int] | None = None,
    count: int = 1,
    seed: int | None = None,
) -> list[str]:
    """Different secrets from a tree file's familiar, clean words."""
    if difficulty not in DIFFICULTIES:
        raise TreegenError(f"--difficulty must be one of {', '.join(DIFFICULTIES)}")
    count, opened = whole_number(count, "--count", 1), open_file(file)
    chance = random.Random(None if seed is None else whole_number(seed, "--seed", 0))
    lengths = None
    if length is not None:
        given = length if isinstance(length, Iterable) and not isinstance(length, str) else [length]
        lengths = [whole_number(one, "a length", 1, MAX_LENGTH) for one in given]
    vocabulary = vocabulary_of(opened)
    familiar = familiar_words(vocabulary, lengths)
    if difficulty == "hardest":
        pool = _hardest(familiar, opened.meta.lives)
    else:
        pool = _thirds(familiar, vocabulary)[difficulty]
    if count > len(pool):
        raise TreegenError(f"--count {count} is too many: {len(pool):,} words are {difficulty}")
    # Sorting by exponential waiting times draws by the odds, and draws no word twice.
    drawn = sorted(pool, key=lambda word: chance.expovariate(pool[word]))[:count]
    return list(map(opened.alphabet.written, drawn))


def secret_pool(file: OpenFile) -> dict[str, dict[str, int]]:
    """A few hundred words of each difficulty, with whole odds, for a page to draw from."""
    vocabulary = vocabulary_of(file)
    pools = _thirds(familiar_words(vocabulary, None, _FOR_A_PAGE), vocabulary)
    hardest = _hardest(familiar_words(vocabulary), file.meta.lives)
    scale = _PAGE_SHARES / sum(hardest.values())
    pools["hardest"] = {word: scale * odds for word, odds in hardest.items()}
    return {
        difficulty: {word: round(odds) for word, odds in pool.items() if round(odds)}
        for difficulty, pool in pools.items()
    }


def has_own_list(file: OpenFile) -> bool:
    """Whether it says that a user gave its words."""
    return bool(file.meta.provenance and not file.meta.provenance.built_in)


def vocabulary_of(file: OpenFile) -> Lexicon:
    """The file's words, weighed by how familiar they are. A user's own list stays as it is."""
    words, origin = known_words(file), file.meta.provenance
    if not words or has_own_list(file):
        return words
    words = replace(words, provenance=replace(words.provenance, language=file.meta.language))
    if file.meta.weights != "chosen" or not words.provenance.built_in:
        words = weigh_chosen(replace(words, counted=False), load_prior(None), default=False)
    if origin or file.meta.credit:  # with no record of origin, a credit tells of a built-in list
        words = replace(words, provenance=replace(words.provenance, lists=(Origin(),)))
    return words if origin and origin.family_safe else less_blocked(words, tell=False)


def familiar_words(
    vocabulary: Lexicon, lengths: Collection[int] | None = None, count: int = _FAMILIAR
) -> Lexicon:
    """Those of the likeliest words that have the lengths."""
    if not vocabulary:
        raise TreegenError("there is no word in the trees")
    if vocabulary.provenance.built_in:  # of a few lengths, or pruned, it has fewer familiar ones
        least = _least_familiar_weight(vocabulary.language)
        held = sum(int((words.weights >= least).sum()) for words in vocabulary.by_length.values())
        count = min(count, max(held, _LEAST_FAMILIAR))
    familiar = likeliest(vocabulary, count)
    if lengths is None:
        lengths = [length for length in familiar.by_length if length >= _SHORTEST] or None
    lack = "the file has no familiar word of"
    return familiar.only(chosen_lengths(familiar.by_length, lengths, lack))


@cache
def _least_familiar_weight(language: str | None) -> int:
    return min(likeliest(read_words(language=language), _FAMILIAR).weights().values())


def _thirds(familiar: Lexicon, vocabulary: Lexicon) -> dict[str, Pool]:
    """Easy, medium and hard, by the misses of the modelled people."""
    misses = human_misses(vocabulary, familiar.weights())
    rising = sorted(misses, key=lambda word: misses[word].sum())
    starts = [third * len(rising) // 3 for third in range(4)]
    return {
        difficulty: dict.fromkeys(rising[start : max(end, start + 1)], 1.0)
        for difficulty, start, end in zip(DIFFICULTIES, starts, starts[1:], strict=False)
    }


def _hardest(familiar: Lexicon, lives: int) -> Pool:
    """The host's side of the equilibrium in each of the hardest lengths, by how often it wins.

    Where a tree wins nearly every word, any host is as good as another, so lives are taken away.
    """
    from treegen.strategies import grow
    from treegen.strategies.mix import hardest_host
    from treegen.strategies.repertoire import reweighed, words_won

    def misses(words: Words) -> tuple[int, float]:
        tree = grow.likeliest(words)
        return int(tree.misses.max()), tree.missed.sum() / tree.weight[0]

    hardest = sorted(familiar.by_length.values(), key=misses)[-_HARDEST_LENGTHS:]
    most, _ = misses(hardest[-1])  # with more lives, one tree wins all
    for fewer in range(min(lives, most), 0, -1):
        pool = Pool()
        for words in hardest:
            odds = hardest_host(words, fewer)
            lost = odds @ ~words_won(grow.likeliest(reweighed(words, odds)), fewer)
            if lost >= _LEAST_LOST:
                secrets = familiar.alphabet.decode(words.letters)
                pool.update(zip(secrets, (lost * odds).tolist(), strict=True))
        if pool:
            return pool
    return dict.fromkeys(familiar.weights(), 1.0)  # one tree wins all with no miss
