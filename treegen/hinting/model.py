"""What a hint file holds, as arrays, and how a user's own phrases join it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.hints.vocabulary import APOSTROPHE, MIDDLE, PLACES, places_of
from player.treefile import MAX_LENGTH, TreeFile
from treegen.core.lexicon import Lexicon
from treegen.core.provenance import Origin, Provenance
from treegen.fallback.scores import Fallback
from treegen.format.container import spelling_file
from treegen.wordlist.languages import blocked_words

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]

_ELSEWHERE = 0.1  # the part of a word's weight that goes to places where it was not seen
_PAIRED = 10  # at a share of 1, the odds that two neighbours are one of the user's pairs
# The most that a step round a loop may weigh, against all others between those lengths.
_LOOP_OF_ONE, _LOOP_OF_TWO = 0.15, 0.5


class WordPairs(NamedTuple):
    """Distinct pairs of neighbours, as indices of words, each with a number."""

    first: Indices
    second: Indices
    value: Floats

    def keys(self) -> Indices:
        """Numbers that rise as the pairs do."""
        return self.first << 32 | self.second

    def blocks(self, lengths: Indices) -> Indices:
        """Numbers that are equal for pairs whose words have the same two lengths."""
        return lengths[self.first] * (MAX_LENGTH + 1) + lengths[self.second]

    def take(self, rows: NDArray[np.bool_] | Indices) -> "WordPairs":
        return WordPairs(self.first[rows], self.second[rows], self.value[rows])


NO_PAIRS = WordPairs(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


class PhraseModel(NamedTuple):
    """A phrase weighs the product of its words' weights, times 1 + lift for each listed pair."""

    spelling: bytes
    """A tree file with no trees: the alphabet, and the table for unlisted words."""
    words: list[str]
    weights: Floats
    """[place, word]. Only their ratios within a place and a length matter."""
    lifts: WordPairs = NO_PAIRS
    unlisted: tuple[float, ...] = (0.0,) * len(PLACES)
    """By place, the odds that a word is not listed."""
    credit: str = ""
    provenance: Provenance | None = None
    english_pairs: bool = False
    """Whether it holds the English file's pairs, whose sources have licences of their own."""
    blocked: tuple[str, ...] = ()
    """Runs of words that no suggested phrase may hold."""

    @property
    def lengths(self) -> Indices:
        return np.fromiter(map(len, self.words), np.int64, len(self.words))


def model_of(lexicon: Lexicon, fallback: Fallback) -> PhraseModel:
    """A list's words, with the same weight in every place, and no pairs."""
    spelling = spelling_file(lexicon.alphabet, fallback)
    weights = lexicon.weights()
    columns = np.tile(np.array(list(weights.values()), np.float64), (len(PLACES), 1))
    return PhraseModel(
        spelling,
        list(weights),
        columns,
        credit=lexicon.credit.full,
        provenance=lexicon.provenance,
        blocked=blocked_phrases(lexicon),
    )


def blocked_phrases(lexicon: Lexicon) -> tuple[str, ...]:
    """If the list is family-safe, its block list's entries of several words."""
    entries = blocked_words(lexicon.language) if lexicon.provenance.family_safe else []
    return tuple(lexicon.alphabet.play(entry) for entry in entries if " " in entry)


def summed(*parts: WordPairs) -> WordPairs:
    """The pairs of all the parts in order, with the numbers of a repeated pair added up."""
    pairs = WordPairs(*map(np.concatenate, zip(*parts, strict=True)))
    keys, rows = np.unique(pairs.keys(), return_inverse=True)
    return WordPairs(keys >> 32, keys & 0xFFFFFFFF, np.bincount(rows, pairs.value).astype(float))


def within(groups: Indices, weights: Floats) -> Floats:
    """Each weight as a share of its group's, or 0 if that has none."""
    totals = np.bincount(groups, weights)[groups]
    shares: Floats = weights / np.where(totals > 0, totals, 1)
    return shares


def with_loops_damped(model: PhraseModel) -> PhraseModel:
    """Keep a phrase from gaining weight by going round and round. The pairs must be in order.

    A rare pair needs a huge lift, which is right once. But where "walla walla" outweighs all other
    steps from one word of five letters to the next, each repeat multiplies the error. Such a word
    is made rarer in the middle of a phrase; and of a pair and its reverse, the weaker is lowered.
    """
    pairs, lengths, middle = model.lifts, model.lengths, PLACES.index(MIDDLE)
    first, second, lifts = pairs
    shares, blocks = within(lengths, model.weights[middle]), pairs.blocks(lengths)
    repeats = first == second
    totals = 1 + np.bincount(blocks, shares[first] * shares[second] * lifts * ~repeats)
    # A phrase can gain the total at every other step at least, as a row of separate pairs.
    steps = shares[second] * lifts / np.sqrt(totals[blocks])

    weights = model.weights.copy()
    weights[middle, first[repeats]] /= np.maximum(1, steps[repeats] / _LOOP_OF_ONE)

    keys, reverse = pairs.keys(), WordPairs(second, first, lifts).keys()
    back = np.searchsorted(keys[:-1], reverse)
    loops = steps * steps[back] * ((keys[back] == reverse) & ~repeats)
    blame = (1 + np.sign(lifts[back] - lifts)) / 2  # equals share it
    lowered = lifts / np.maximum(1, loops / _LOOP_OF_TWO**2) ** blame
    return model._replace(weights=weights, lifts=pairs._replace(value=lowered))


def split_phrase(phrase: str, letters: str) -> list[str]:
    """Its words, with their apostrophes."""
    run = f"[{re.escape(letters)}]+"
    words = re.findall(f"{run}(?:{APOSTROPHE}{run})*", phrase)
    return [p for w in words for p in (w.split(APOSTROPHE) if len(w) > MAX_LENGTH else [w])]


def with_phrases(model: PhraseModel, phrases: Mapping[str, int], share: float) -> PhraseModel:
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
    ours, theirs = (np.array([within(lengths, row) for row in rows]) for rows in (old, counts))
    theirs = (1 - _ELSEWHERE) * theirs + _ELSEWHERE * within(lengths, counts.sum(axis=0))
    mixed = (1 - share) * ours + share * theirs

    # Pairs mix as joint weights. The user's take their share of all that two lengths weigh.
    listed = model.lifts._replace(value=model.lifts.value * _unlinked(ours, model.lifts))
    totals = 1 + np.bincount(listed.blocks(lengths), listed.value, (MAX_LENGTH + 1) ** 2)
    own = WordPairs(*np.array(neighbours, np.int64).reshape(-1, 3).T)
    blocks = own.blocks(lengths)
    chances = within(blocks, own.value) * np.maximum(totals[blocks], _PAIRED * share)
    joint = summed(
        listed._replace(value=listed.value * (1 - share)), own._replace(value=chances * share)
    )
    joint = joint.take(joint.value > 0)
    wanted = "".join(f" {' '.join(split_phrase(phrase, letters))} \n" for phrase in phrases)
    model = model._replace(
        blocked=tuple(run for run in model.blocked if f" {run} " not in wanted),
        provenance=model.provenance and _with_own_share(model.provenance, share),
        weights=mixed,
        lifts=joint._replace(value=joint.value / _unlinked(mixed, joint)),
        unlisted=tuple((1 - share) * odds for odds in model.unlisted),
    )
    return with_loops_damped(model)


def _with_own_share(provenance: Provenance, share: float) -> Provenance:
    others = [one._replace(share=one.share * (1 - share)) for one in provenance.lists if share < 1]
    return replace(provenance, lists=(*others, Origin(False, "frequency", share)))


def _unlinked(weights: Floats, pairs: WordPairs) -> Floats:
    """What the pairs weigh with no lift, on average over the places where they can stand."""
    _, first, middle, last = weights
    product: Floats = (first + middle)[pairs.first] * (middle + last)[pairs.second] / 4
    return product
