"""The other half of the game: choose secrets for a person to guess."""

import random
from collections.abc import Collection, Iterable
from dataclasses import replace

from treegen.core.errors import TreegenError, whole_number
from treegen.core.lexicon import MAX_LENGTH, Lexicon
from treegen.format.opened import FileSource, OpenFile, chosen_lengths, open_file
from treegen.playing.lists import known_words
from treegen.setting.people import human_misses, likeliest
from treegen.weighing.chosen import load_prior, weigh_chosen
from treegen.weighing.reading import less_blocked

DIFFICULTIES = ("easy", "medium", "hard", "hardest")
_FAMILIAR = 6000  # words
_SHORTEST = 3  # letters, unless a length is asked for
_HARDEST_LENGTHS = 3  # the shortest ones, as the game's value rises with the length
_MOST_WON = 0.9  # of the games against the hardest host
_FOR_A_PAGE = 900  # words of the first three difficulties together
_PAGE_SHARES = 1000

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
    pools["hardest"] = {word: _PAGE_SHARES * odds for word, odds in hardest.items()}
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
    return words if origin and origin.family_safe else less_blocked(words, tell=False)


def familiar_words(
    vocabulary: Lexicon, lengths: Collection[int] | None = None, count: int = _FAMILIAR
) -> Lexicon:
    """Those of the likeliest words that have the lengths."""
    if not vocabulary:
        raise TreegenError("there is no word in the trees")
    familiar = likeliest(vocabulary, count)
    if lengths is None:
        lengths = [length for length in familiar.by_length if length >= _SHORTEST] or None
    lack = "the file has no familiar word of"
    return familiar.only(chosen_lengths(familiar.by_length, lengths, lack))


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
    """The host's side of the equilibrium, in the game of each of the shortest lengths.

    Where a tree wins nearly every word, any host is as good as another, so lives are taken away.
    """
    from treegen.strategies import grow
    from treegen.strategies.mix import hardest_host
    from treegen.strategies.repertoire import reweighed, words_won

    pool = Pool()
    for words in list(familiar.by_length.values())[:_HARDEST_LENGTHS]:
        most = int(grow.likeliest(words).misses.max())  # with more lives, that tree wins all
        for fewer in range(max(1, min(lives, most)), 0, -1):
            odds = hardest_host(words, fewer)
            if odds @ words_won(grow.likeliest(reweighed(words, odds)), fewer) <= _MOST_WON:
                break
        pool.update(zip(familiar.alphabet.decode(words.letters), odds.tolist(), strict=True))
    return pool
