"""A simple model of people who guess: common letters, with noise, and a limited vocabulary.

A person asks letters in an order of their own, roughly the commonest first. Once enough cells show
they name the secret, if they know it. Nothing here was fitted to real games.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.format.opened import OpenFile, chosen_lengths
from treegen.playing.lists import known_words
from treegen.weighing.chosen import load_prior, weigh_chosen
from treegen.weighing.reading import less_blocked, read_words

PEOPLE = 32
ENOUGH = np.linspace(0.3, 0.6, PEOPLE)  # the share of cells that each must see, and then one more
VOCABULARIES = np.random.RandomState(0).lognormal(np.log(10_000), 1, PEOPLE)  # a fixed stream
_LETTER_NOISE = 0.5  # the spread of a person's logarithm of each letter's commonness
_FAMILIAR, _LEAST_FAMILIAR = 6000, 100  # words
_SHORTEST = 3  # letters of a familiar word, unless a length is asked for


def letter_orders(uses: Mapping[str, float]) -> list[str]:
    """Each person's, from how much each letter is used."""
    letters = np.array(sorted(uses))
    commonness = np.log1p([uses[letter] for letter in letters])
    felt = np.random.RandomState(1).normal(commonness, _LETTER_NOISE, (PEOPLE, len(letters)))
    return ["".join(letters[order]) for order in np.argsort(-felt)]


def misses(secrets: Sequence[str], orders: list[str], ranks: Sequence[float]) -> NDArray[np.int8]:
    """[secret, person], with unlimited lives. A person knows a rank within their vocabulary."""
    letters, found = sorted(orders[0]), np.zeros((len(secrets), PEOPLE), np.int8)
    turns = np.array([[order.index(letter) for order in orders] for letter in letters], np.int8)
    lengths, knows = np.array([*map(len, secrets)]), np.less_equal.outer(ranks, VOCABULARIES)
    for length in set(lengths.tolist()):
        rows = np.flatnonzero(lengths == length).tolist()
        codes = np.array([secrets[row] for row in rows]).view(np.uint32).reshape(-1, length)
        hits = np.sort(turns[np.searchsorted([*map(ord, letters)], codes)], axis=1)
        missed = hits - np.cumsum(np.diff(hits, axis=1, prepend=hits[:, :1]) > 0, 1, np.int8)
        last = np.minimum(np.ceil(ENOUGH * length).astype(int), length - 1)
        found[rows] = np.where(knows[rows], missed[:, last, range(PEOPLE)], missed[:, -1])
    return found


def win_chances(vocabulary: Lexicon, secrets: Iterable[str], lives: int) -> dict[str, float]:
    """The share of people who win each secret that is a single word."""
    letters, weights = vocabulary.alphabet.letters, vocabulary.weights()
    words = [secret for secret in secrets if weights and not secret.strip(letters)]
    uses = Counter(letters + "".join(vocabulary.heaviest(_FAMILIAR).weights()))
    rising, own = np.sort([*weights.values()]), np.array([weights.get(word, 0) for word in words])
    ranks = np.where(own, len(rising) - np.searchsorted(rising, own), np.inf).tolist()
    won = (misses(words, letter_orders(uses), ranks) < lives).mean(axis=1)
    return dict(zip(words, won.tolist(), strict=True))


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
        least = min(read_words(language=vocabulary.language, top=count).weights().values())
        held = sum(int((words.weights >= least).sum()) for words in vocabulary.by_length.values())
        count = min(count, max(held, _LEAST_FAMILIAR))
    familiar = vocabulary.heaviest(count)
    if lengths is None:
        lengths = [length for length in familiar.by_length if length >= _SHORTEST] or None
    lack = "the file has no familiar word of"
    return familiar.only(chosen_lengths(familiar.by_length, lengths, lack))
