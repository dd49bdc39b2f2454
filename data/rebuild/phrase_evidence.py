"""What the sources say of each word and each pair, as the features of the phrase model."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np
import phrase_sources
import sphinx
import wordfreq
from english_traits import TRAITS
from phrase_sources import Phrases, words_of
from wordnet import WordNet

from treegen.core.lexicon import Alphabet, Lexicon
from treegen.core.provenance import Provenance
from treegen.hinting.model import Floats, Indices, WordPairs, summed
from treegen.weighing import reread
from treegen.weighing.traits import FULL, Dictionary
from treegen.wordlist.languages import blocked_words, find_language

_CHOSEN_WORDS = 110_000
_RUNNING_WORDS = 75_000
_LONGEST = 30
_RAREST = 1e-8  # the frequency of a word that a source lacks
_USUAL = 1e-5  # the frequency at which its logarithm, as a feature, is 0
_STRONG = 20  # the lift of a spoken pair that is worth inflecting
_NO_PAIRS = ("given", "family")


class Evidence(NamedTuple):
    lexicon: Lexicon  # of chosen secrets
    words: list[str]
    alone: Floats
    of_words: dict[str, Floats]
    of_pairs: dict[str, WordPairs]  # by source, each pair's count or lift
    frequency: Floats  # as a feature

    @property
    def lengths(self) -> Indices:
        return np.array([len(word) for word in self.words])


def gather(node_modules: Path) -> Evidence:
    lexicon = reread(Provenance("en"))  # the model is fitted without meanings
    chosen, speech = lexicon.weights(), sphinx.read()
    sources = phrase_sources.read(node_modules)
    sources["compounds"].update(words_of(word) for word in speech.words if "-" in word)
    running: Counter[str] = Counter()
    for word, frequency in wordfreq.get_frequency_dict("en", "large").items():
        if len(parts := words_of(word)) == 1 and len(parts[0]) == len(word):
            running[parts[0]] += frequency
    named = [word for kind in ("titles", "things") for phrase in sources[kind] for word in phrase]
    words = _vocabulary(chosen, running, [*speech.words, *named])
    index = {word: at for at, word in enumerate(words)}

    def column(values: Mapping[str, float], default: float = 0) -> Floats:
        return np.array([values.get(word, default) for word in words], np.float64)

    frequency = np.log((column(running) + _RAREST) / _USUAL)
    alone = column(chosen) / sum(chosen.values())
    alone = np.where(alone > 0, alone, column(running) / 100 + _RAREST / 100)
    of_words = {"frequency": frequency, "chosen": np.log(alone / _USUAL)}
    for name, knot in ("rare", -4), ("frequent", 0), ("common", 3), ("commonest", 5.5):
        of_words[name] = np.maximum(frequency - knot, 0)
    of_words |= _spelling(words) | _traits(words)
    lifts, spoken = _speech(speech, index)
    of_words |= {name: column(*values) for name, values in spoken.items()}
    of_pairs = {"speech": lifts}
    for kind, phrases in sources.items():
        for place, counts in _places(phrases, kind).items():
            of_words[f"{kind}{place}"] = np.log1p(column(counts))
        if kind not in _NO_PAIRS:
            of_pairs[kind] = _pairs(phrases, index)
    forms = _forms(index)
    of_pairs["compounds_inflected"] = _inflected(
        summed(*(of_pairs[kind] for kind in ("compounds", "things", "idioms"))), *forms
    )
    of_pairs["speech_inflected"] = _inflected(lifts.take(lifts.value > _STRONG), *forms)
    offensive = _pairs(Counter(phrase_sources.offensive_pairs(node_modules)), index)
    of_pairs = {
        kind: pairs.take(~np.isin(pairs.keys(), offensive.keys()))
        for kind, pairs in of_pairs.items()
    }
    return Evidence(lexicon, words, alone, of_words, of_pairs, frequency)


def _vocabulary(chosen: dict[str, int], running: Counter[str], more: list[str]) -> list[str]:
    found = {*sorted(chosen, key=lambda word: -chosen[word])[:_CHOSEN_WORDS], *more}
    found.update(word for word, _ in running.most_common(_RUNNING_WORDS))
    blocked = set(blocked_words("en"))
    return sorted(
        word
        for word in found
        if words_of(word) == (word,) and len(word) <= _LONGEST
        if blocked.isdisjoint([word.replace("'", ""), word.partition("'")[0]])
    )


def _spelling(words: list[str]) -> dict[str, Floats]:
    endings = {f"ends_in_{end}": end for end in ("ing", "s", "'s", "ed", "ly")}
    return {name: np.char.endswith(words, end).astype(float) for name, end in endings.items()}


def _traits(words: list[str]) -> dict[str, Floats]:
    """A possessive has those of its owner."""
    stems = [word.partition("'")[0] for word in words]
    dictionary = Dictionary(find_language("en"), Alphabet(ascii_lowercase, ascii_uppercase))
    table = np.zeros((len(TRAITS), len(words)))
    lengths = np.array([len(stem) for stem in stems])
    for length in np.unique(lengths).tolist():
        rows = np.flatnonzero(lengths == length)
        letters = np.frombuffer("".join(stems[row] for row in rows).encode(), np.uint8)
        found = dictionary.look_up(letters.reshape(-1, length) - np.uint8(ord("a")))
        table[:, rows] = [found[name] for name in TRAITS]
    return dict(zip(TRAITS, table / FULL, strict=True))


def _speech(
    speech: sphinx.Bigrams, index: dict[str, int]
) -> tuple[WordPairs, dict[str, tuple[dict[str, float], float]]]:
    """The pairs' lifts, and features of the words, each with its value for a word not spoken."""
    first, second, chance = speech.pairs
    ratio = chance / (speech.backoffs[first] * speech.chances[second])
    ours = np.array([index.get(word, -1) for word in speech.words])
    lifts = WordPairs(ours[first], ours[second], ratio - 1)
    values = {"backoff": np.log(speech.backoffs), "spoken": np.log1p(speech.chances / _RAREST)}
    for name, neighbour, side, other in (
        ("opens", "<s>", first, second),
        ("closes", "</s>", second, first),
        ("after_the", "the", first, second),
        ("after_a", "a", first, second),
        ("before_of", "of", second, first),
    ):
        rows = side == speech.words.index(neighbour)
        values[name] = np.bincount(other[rows], np.log(ratio[rows]), len(ours)).astype(float)
    return summed(lifts.take((lifts.first >= 0) & (lifts.second >= 0) & (ratio > 1.05))), {
        name: (dict(zip(speech.words, column.tolist(), strict=True)), 0.0)
        for name, column in values.items()
    }


def _places(phrases: Phrases, kind: str) -> dict[str, Counter[str]]:
    """How often each word is in the phrases: in each place, for those that are like secrets."""
    spans = {"_first": slice(1), "_middle": slice(1, -1), "_last": slice(-1, None)}
    counts: dict[str, Counter[str]] = {}
    for place, span in ({"": slice(None)} if kind in (*_NO_PAIRS, "glosses") else spans).items():
        counts[place] = Counter(word for phrase in phrases.elements() for word in phrase[span])
    return counts


def _pairs(phrases: Phrases, index: dict[str, int]) -> WordPairs:
    rows = [
        (index[first], index[second], count)
        for phrase, count in phrases.items()
        for first, second in pairwise(phrase)
        if first in index and second in index
    ]
    return summed(WordPairs(*np.array(rows).T))


def _forms(index: dict[str, int]) -> tuple[Indices, Indices]:
    """Each verb's form in -ing, and each noun's other number; or -1."""
    wordnet = WordNet()
    gerunds, numbers = np.full((2, len(index)), -1)

    def lemmas(word: str, part: str) -> Iterable[int]:
        return [index[lemma] for lemma in wordnet.lemmas(word, part)[:1] if lemma in index]

    for word, at in index.items():
        for lemma in lemmas(word, "verb") if word.endswith("ing") else ():
            gerunds[lemma] = at
        for lemma in lemmas(word, "noun"):
            numbers[lemma], numbers[at] = at, lemma
    return gerunds, numbers


def _inflected(pairs: WordPairs, gerunds: Indices, numbers: Indices) -> WordPairs:
    """As "ice cubes" from "ice cube", and "taking off" from "take off"."""
    forms = pairs._replace(first=gerunds[pairs.first]), pairs._replace(second=numbers[pairs.second])
    return summed(*(form.take((form.first >= 0) & (form.second >= 0)) for form in forms))
