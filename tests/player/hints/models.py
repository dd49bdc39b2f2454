"""Small random models, and boards to try them on."""

import itertools
import random

import numpy as np
import pytest

import treegen
from player.hints.hintfile import LIFTS, UNLINKED
from tests import plain
from treegen.fallback.scores import Fallback, letter_order
from treegen.hinting import small_table
from treegen.hinting.model import WordPairs, model_of

LETTERS = "abcdef"


def random_model(seed, words=40, unlisted=0.0, table=False):
    """Its lifts are ones that a file holds exactly."""
    rng = random.Random(seed)
    lexicon = treegen.read_words(
        plain.random_list(seed, words, LETTERS, (1, 2, 3, 4)), alphabet=LETTERS
    )
    model = model_of(lexicon, small_table(lexicon) if table else Fallback(letter_order(lexicon)))
    listed = [*model.words, "a'b", "c'd", "ab'e"]
    every = list(itertools.product(range(len(listed)), repeat=2))
    first, second = np.array(sorted(rng.sample(every, len(every) // 3))).T
    lifts = np.array([rng.choice(LIFTS[:60]) / UNLINKED for _ in first])
    weights = np.array([[rng.uniform(1, 50) for _ in listed] for _ in range(4)])
    return model._replace(
        words=listed,
        weights=weights,
        lifts=WordPairs(first, second, lifts),
        unlisted=(unlisted,) * 4,
    )


def random_boards(seed, words, count, most_words=4):
    """(board, guessed) for phrases of these words."""
    rng = random.Random(seed)
    for _ in range(count):
        secret = rng.choice(" -").join(rng.choices(words, k=rng.randint(1, most_words)))
        guessed = "".join(rng.sample(LETTERS, rng.randint(0, 4)))
        yield plain.board_of(secret, guessed), guessed


def boards_with_free_letters(seed, words, count):
    """(board, guessed, free), where one or two places are shown without a guess."""
    rng = random.Random(seed)
    while count:
        secret = " ".join(rng.choices(words, k=rng.randint(1, 2)))
        guessed = "".join(rng.sample(LETTERS, rng.randint(0, 3)))
        cells, places = list(plain.board_of(secret, guessed)), rng.choices(range(len(secret)), k=2)
        for at in places:
            cells[at] = secret[at]
        if "_" in cells:
            yield "".join(cells), guessed, "".join(secret[at] for at in places)
            count -= 1


def close_to(value):
    """The same nested lists and dicts, with some latitude in each chance."""
    if isinstance(value, dict):
        return {key: close_to(item) for key, item in value.items()}
    if isinstance(value, list):
        return [close_to(item) for item in value]
    return pytest.approx(value, abs=3e-6) if isinstance(value, float) else value
