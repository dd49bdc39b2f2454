"""A simple model of people who guess: common letters, with noise, and a limited vocabulary.

A person asks letters in an order of their own, roughly the commonest first. Once half of the cells
show, they think of the first word of their vocabulary that fits, and ask for its leftmost blank.
Nothing here was fitted to real games.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Lexicon, Words

PEOPLE = 32
VOCABULARY = 10_000  # words of all lengths
_LETTER_NOISE = 0.5  # the spread of a person's logarithm of each letter's commonness
_WORD_NOISE = 1.0  # and of each word's weight

Rows = NDArray[np.uint8]  # a row of letter indices for each word
Counts = NDArray[np.int64]


class Person(NamedTuple):
    letters: NDArray[np.intp]  # in the order that they ask them
    vocabulary: dict[int, Rows]  # by length, in the order that the words come to mind


def modelled_people(lexicon: Lexicon) -> list[Person]:
    """The same ones for the same list."""
    random = np.random.RandomState(0)  # numpy keeps this generator's stream fixed
    groups, letters = lexicon.by_length.values(), len(lexicon.alphabet.letters)
    commonness = np.log1p(sum(_letter_weights(words, letters) for words in groups))
    weights = np.concatenate([words.weights for words in groups])
    starts = np.cumsum([0, *(len(words.weights) for words in groups)])
    heard_of = np.argsort(-weights, kind="stable")[: 10 * VOCABULARY]

    def person() -> Person:
        order = np.argsort(-random.normal(commonness, _LETTER_NOISE))
        recall = random.normal(np.log(weights[heard_of]), _WORD_NOISE)
        known = heard_of[np.argsort(-recall)[:VOCABULARY]]
        vocabulary = {
            length: words.letters[known[(start <= known) & (known < end)] - start]
            for (length, words), start, end in zip(
                lexicon.by_length.items(), starts, starts[1:], strict=False
            )
        }
        return Person(order, vocabulary)

    return [person() for _ in range(PEOPLE)]


def _letter_weights(words: Words, letters: int) -> NDArray[np.float64]:
    cells = np.repeat(words.weights, words.letters.shape[1])
    return np.bincount(words.letters.ravel(), cells, letters).astype(np.float64)


def misses(person: Person, secrets: Rows) -> Counts:
    """Each secret's misses, with unlimited lives.

    The person's own words are played in step with the secrets, so the words that fit a board are
    those that have had the same answers.
    """
    length = secrets.shape[1]
    known = person.vocabulary.get(length, secrets[:0])
    words = np.concatenate([known, secrets])
    found = np.zeros(len(words), np.int64)
    playing, board = np.arange(len(words)), np.zeros(len(words), np.intp)
    shown = np.zeros(words.shape, np.bool_)
    asked = np.zeros((len(words), len(person.letters)), np.bool_)
    while len(playing):
        _, first, board = np.unique(board, return_index=True, return_inverse=True)
        in_mind = playing[first]  # for each board, the first word that fits it
        recalled = (in_mind < len(known)) & (2 * shown[in_mind].sum(axis=1) >= length)
        of_word = words[in_mind, shown[in_mind].argmin(axis=1)]
        of_order = person.letters[asked[in_mind][:, person.letters].argmin(axis=1)]
        guess = np.where(recalled, of_word, of_order)[board]
        hits = words[playing] == guess[:, None]
        asked[playing, guess] = True
        shown[playing] |= hits
        found[playing] += ~hits.any(axis=1)
        patterns = np.unique(hits @ (1 << np.arange(length)), return_inverse=True)[1]
        going_on = ~shown[playing].all(axis=1)
        playing, board = playing[going_on], (board * len(playing) + patterns)[going_on]
    return found[len(known) :]


def human_win_chance(lexicon: Lexicon, secrets: Iterable[str], lives: int) -> dict[str, float]:
    """The share of the modelled people who win each secret that is one word in the alphabet."""
    index = {letter: at for at, letter in enumerate(lexicon.alphabet.letters)}
    by_length: dict[int, list[str]] = {}
    for secret in secrets:
        if secret and index.keys() >= set(secret):
            by_length.setdefault(len(secret), []).append(secret)
    guessers, chances = modelled_people(lexicon), dict[str, float]()
    for words in by_length.values():
        rows = np.array([[index[letter] for letter in word] for word in words], np.uint8)
        wins = np.mean([misses(person, rows) < lives for person in guessers], axis=0)
        chances.update(zip(words, wins.tolist(), strict=True))
    return chances
