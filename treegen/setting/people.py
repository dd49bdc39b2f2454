"""A simple model of people who guess: common letters, with noise, and a limited vocabulary.

A person asks letters in an order of their own, roughly the commonest first. Once half of the cells
show, they think of the first word of their vocabulary that fits, and ask for its leftmost blank.
Nothing here was fitted to real games.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.jit import inlined, kernel
from treegen.core.lexicon import Lexicon, Words
from treegen.core.native import wide
from treegen.format.opened import OpenFile, chosen_lengths
from treegen.playing.lists import known_words
from treegen.weighing.chosen import load_prior, weigh_chosen
from treegen.weighing.reading import less_blocked, read_words

PEOPLE = 32
VOCABULARY = 10_000  # words of all lengths
_FAMILIAR, _LEAST_FAMILIAR = 6000, 100  # words
_SHORTEST = 3  # letters of a familiar word, unless a length is asked for
_HEARD_OF = 5  # vocabularies: nobody knows a word past so many of the heaviest
_LETTER_NOISE = 0.5  # the spread of a person's logarithm of each letter's commonness
_WORD_NOISE = 1.0  # and of each word's weight

Rows = NDArray[np.uint8]  # a row of letter indices for each word
Counts = NDArray[np.int64]


class Person(NamedTuple):
    letters: NDArray[np.intp]  # in the order that they ask them
    vocabulary: dict[int, Rows]  # by length, in the order that the words come to mind


def has_own_list(file: OpenFile) -> bool:
    """Whether it says that a user gave its words."""
    return bool(file.meta.provenance and not file.meta.provenance.built_in)


def vocabulary_of(file: OpenFile) -> Lexicon:
    """The file's words, weighed by how familiar they are. A user's own list stays as it is."""
    words = known_words(file)
    if not words or has_own_list(file):
        return words
    origin = file.meta.provenance or replace(words.provenance, language=file.meta.language)
    is_weighed = words.provenance.built_in and file.meta.weights == "chosen"
    words = replace(words, provenance=origin)
    if not is_weighed:
        words = weigh_chosen(replace(words, counted=False), load_prior(None), default=False)
    return words if origin.family_safe else less_blocked(words, tell=False)


def familiar_words(vocabulary: Lexicon, lengths: Collection[int] | None) -> Lexicon:
    """Those of the likeliest words that have the lengths."""
    if not vocabulary:
        raise TreegenError("there is no word in the trees")
    count = _FAMILIAR
    if vocabulary.provenance.built_in:  # of a few lengths, or pruned, it has fewer familiar ones
        least = min(likeliest(read_words(language=vocabulary.language), count).weights().values())
        held = sum(int((words.weights >= least).sum()) for words in vocabulary.by_length.values())
        count = min(count, max(held, _LEAST_FAMILIAR))
    familiar = likeliest(vocabulary, count)
    if lengths is None:
        lengths = [length for length in familiar.by_length if length >= _SHORTEST] or None
    lack = "the file has no familiar word of"
    return familiar.only(chosen_lengths(familiar.by_length, lengths, lack))


def likeliest(lexicon: Lexicon, count: int) -> Lexicon:
    """The heaviest words. Equal weights are chosen among evenly, and the same way each time."""
    if count >= len(lexicon):
        return lexicon
    chance, groups = np.random.RandomState(0), lexicon.by_length.items()  # its stream is fixed
    jittered = {n: words.weights + chance.random(len(words.weights)) for n, words in groups}
    least = np.partition(np.concatenate([*jittered.values()]), -count)[-count]
    kept = {n: words.take(jittered[n] >= least) for n, words in groups}
    return replace(lexicon, by_length={n: w for n, w in kept.items() if len(w.weights)})


def modelled_people(lexicon: Lexicon) -> list[Person]:
    """The same ones for the same list."""
    chance, letters = np.random.RandomState(0), len(lexicon.alphabet.letters)
    groups = likeliest(lexicon, _HEARD_OF * VOCABULARY).by_length
    commonness = np.log1p(sum(_letter_weights(words, letters) for words in groups.values()))
    familiarity = np.log(np.concatenate([words.weights for words in groups.values()]))
    starts = np.cumsum([0, *(len(words.weights) for words in groups.values())])

    def person() -> Person:
        order = np.argsort(-chance.normal(commonness, _LETTER_NOISE))
        known = np.argsort(-chance.normal(familiarity, _WORD_NOISE))[:VOCABULARY]
        vocabulary = {
            length: words.letters[known[(start <= known) & (known < end)] - start]
            for (length, words), (start, end) in zip(groups.items(), pairwise(starts), strict=True)
        }
        return Person(order, vocabulary)

    return [person() for _ in range(PEOPLE)]


def _letter_weights(words: Words, letters: int) -> NDArray[np.float64]:
    cells = np.repeat(words.weights, words.letters.shape[1])
    return np.bincount(words.letters.ravel(), cells, letters).astype(np.float64)


def human_misses(lexicon: Lexicon, secrets: Iterable[str]) -> dict[str, Counts]:
    """Each person's misses, with unlimited lives, on each secret that is a single word."""
    letters, by_length = lexicon.alphabet.letters, dict[int, list[str]]()
    for secret in secrets:
        if secret and not secret.strip(letters):
            by_length.setdefault(len(secret), []).append(secret)
    people, found = modelled_people(lexicon), dict[str, Counts]()
    for length, words in by_length.items():
        rows = np.array([[*map(letters.index, word)] for word in words], np.uint8)
        misses = np.zeros((len(people), len(words)), np.int64)
        for person, own in zip(people, misses, strict=True):
            known = person.vocabulary.get(length, rows[:0])
            _play(person.letters, known, _letter_sets(known), rows, _letter_sets(rows), own)
        found.update(zip(words, misses.T, strict=True))
    return found


def _letter_sets(words: Rows) -> Counts:
    """A bit for each letter that a word holds."""
    sets: Counts = np.bitwise_or.reduce(1 << words.astype(np.int64), axis=1)
    return sets


@kernel
def _play(
    order: NDArray[np.intp], known: Rows, sets: Counts, secrets: Rows, held: Counts, misses: Counts
) -> None:
    """One person's games. A word that has stopped fitting never fits again, so one pass will do."""
    for game, secret in enumerate(secrets):
        asked = shown = in_mind = in_order = 0
        while shown < len(secret):
            recalls = 2 * shown >= len(secret)
            while recalls and in_mind < len(known):
                same_hits = not (sets[in_mind] ^ held[game]) & asked  # quick, and seldom true
                if same_hits and _fits(known[in_mind], secret, asked):
                    break
                in_mind += 1
            while asked >> order[in_order] & 1:
                in_order += 1
            guess = order[in_order]
            if recalls and in_mind < len(known):
                guess = _first_blank(known[in_mind], asked)
            asked |= 1 << guess
            misses[game] += not held[game] >> guess & 1
            for letter in secret:
                shown += letter == guess


@inlined
def _fits(word: Rows, secret: Rows, asked: int) -> bool:
    """Whether the two differ only in cells where neither has a letter that was asked."""
    differing = 0
    for cell, letter in enumerate(word):
        if letter != secret[cell]:
            differing |= 1 << wide(letter) | 1 << wide(secret[cell])
    return not differing & asked


@inlined
def _first_blank(word: Rows, asked: int) -> int:
    cell = 0
    while asked >> wide(word[cell]) & 1:
        cell += 1
    return wide(word[cell])
