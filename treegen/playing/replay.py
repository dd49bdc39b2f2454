"""Play whole word lists against a tree file, in compiled code, as the player would."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.lexicon import Lexicon, Words
from treegen.format.container import Contents
from treegen.format.decode import descend, survey


class Games(NamedTuple):
    """By word, with unlimited lives."""

    misses: NDArray[np.uint8]
    depth: NDArray[np.uint8]  # guesses to its own leaf; for a word with none, to the end
    in_tree: NDArray[np.bool_]


def replay(contents: Contents, words: NDArray[np.uint8]) -> Games:
    """Play words of one length, given as rows of letter indices."""
    packed = contents.trees.get(words.shape[1])
    guessed, misses, in_tree = descend(packed, words, len(contents.alphabet.letters))
    if not in_tree.all():
        from treegen.fallback import play

        out = ~in_tree
        guessed[out], added = play.finish(
            play.new_model(contents.fallback), words[out], guessed[out]
        )
        misses[out] += added
    return Games(misses, np.bitwise_count(guessed), in_tree)


def words_in(contents: Contents) -> Lexicon:
    """The words that the trees name. The file has no weights, so each weighs 1."""
    by_length = {}
    for length, packed in sorted(contents.trees.items()):
        rows = survey(packed, length, len(contents.alphabet.letters)).words
        if len(rows):
            by_length[length] = Words(_sorted(rows), np.ones(len(rows), np.int64))
    return Lexicon(contents.alphabet, by_length)


def _sorted(rows: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return rows[np.argsort(rows.view(f"S{rows.shape[1]}")[:, 0])]
