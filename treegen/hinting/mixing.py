"""A user's own phrases join a model."""

import re
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from treegen.core.own_player import APOSTROPHE, MAX_LENGTH, PLACES, TreeFile, places_of
from treegen.hinting.model import Floats, Model, WordPairs, summed, within

_ELSEWHERE = 0.1  # the part of a word's weight that goes to places where it was not seen
_PAIRED = 10  # the odds that two of the user's words, side by side, are one of the user's pairs


def split_phrase(phrase: str, letters: str) -> list[str]:
    """Its words, with their apostrophes."""
    run = f"[{re.escape(letters)}]+"
    words = re.findall(f"{run}(?:{APOSTROPHE}{run})*", phrase)
    return [p for w in words for p in (w.split(APOSTROPHE) if len(w) > MAX_LENGTH else [w])]


def with_phrases(model: Model, phrases: Mapping[str, int], share: float) -> Model:
    """The phrases take `share` of the weight of each word length that they have."""
    letters = "".join(TreeFile(model.spelling).letters)
    index = {word: at for at, word in enumerate(model.words)}
    seen, neighbours = [], []
    for phrase, weight in phrases.items():
        words = [index.setdefault(word, len(index)) for word in split_phrase(phrase, letters)]
        places = map(PLACES.index, places_of(len(words)))
        seen += [(place, word, weight) for place, word in zip(places, words, strict=True)]
        neighbours += [(*pair, weight) for pair in pairwise(words)]
    old = np.pad(model.weights, ((0, 0), (0, len(index) - len(model.words))))
    model = model._replace(words=list(index))
    lengths, counts = model.lengths, np.zeros(old.shape)
    at_place, at_word, weights = np.array(seen, np.int64).T
    np.add.at(counts, (at_place, at_word), weights)

    def by_length(columns: Floats) -> Floats:
        return np.array([within(lengths, column) for column in columns])

    theirs = (1 - _ELSEWHERE) * by_length(counts) + _ELSEWHERE * within(lengths, counts.sum(axis=0))
    ours = (1 - share) * by_length(old)
    mixed = ours + share * theirs
    # Each word's weight before a neighbour, in the first or a middle place, and after one.
    before, after = mixed[1:3].mean(axis=0), mixed[2:].mean(axis=0)
    first, second, lift = model.lifts
    kept = ours[1:3].mean(axis=0)[first] * ours[2:].mean(axis=0)[second]
    first_seen, second_seen, times = np.array(neighbours, np.int64).reshape(-1, 3).T
    blocks = lengths[first_seen] * (MAX_LENGTH + 1) + lengths[second_seen]
    chances = within(blocks, times.astype(np.float64)) * share * (1 + (_PAIRED - 1) * share)
    joint = summed(
        WordPairs(first, second, lift * kept), WordPairs(first_seen, second_seen, chances)
    )
    joint = joint.take(joint.value > 0)
    return model._replace(
        weights=mixed,
        lifts=joint._replace(value=joint.value / (before[joint.first] * after[joint.second])),
        unlisted=tuple((1 - share) * odds for odds in model.unlisted),
    )
