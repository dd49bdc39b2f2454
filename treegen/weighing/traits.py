"""What the prior knows of a word: its traits in the dictionaries, and the features made of them.

data/rebuild/ derives a table for each language. It names its `letters` and its `traits`, and has
an array for each length, with a column for each word: its letters, and under them its traits.
A word that it lacks has the traits of its last letters, from a like array of `endings`.
ENGLISH_LIST is the plain build's list. For length 5, `5` has a column of letters for each word,
`5-meaning` its MEANING, which is a signed trait, and `5-weight` its final weight in centibels.
"""

from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.core.centibels import Integers
from treegen.core.lexicon import Alphabet, Words, strings
from treegen.core.resources import DATA
from treegen.wordlist.languages import Language
from treegen.wordlist.spelling import Spelling

TABLES, ENGLISH_LIST = DATA / "traits", DATA / "english.npz"
FULL = 100  # a trait or a feature runs from 0 to this
ENDING = 3  # letters
UNLISTED, MEANING = "unlisted", "meaning"
_FOREIGN = 254  # the index of a letter that an alphabet lacks
# A Zipf frequency is the logarithm of a word's uses in 10**9 words. Ours are in centibels.
_ZIPFS = (50, 150, 250, 350, 450, 550, 700)
_LENGTHS = (2, 3, 4, 6, 8, 11, 15, 25)

Bytes = NDArray[np.uint8]
Traits = dict[str, NDArray[Any]]


def features(length: int, zipfs: Integers, traits: Traits) -> Traits:
    """Each feature's value for each word, or its one value for them all."""
    short, frequent = _ramp(np.array([-length]), -6, -3), _ramp(zipfs, 100, 400)
    found = {}
    for low, high in pairwise(_ZIPFS):
        found[f"zipf_{low / 100:g}_to_{high / 100:g}"] = _ramp(zipfs, low, high)
    for low, high in pairwise(_LENGTHS):
        found[f"length_{low}_to_{high}"] = _ramp(np.array([length]), low, high)
    found |= {"short_by_zipf": short * frequent // FULL, **traits}
    if UNLISTED in traits:
        found["unlisted_by_zipf"] = (traits[UNLISTED] > 0) * frequent
    if "name" in traits:
        found["name_by_zipf"] = (traits["name"] > 0) * frequent
    if "scowl_70" in traits:
        found["short_and_obscure"] = (traits["scowl_70"] == 0) * short
    return found


def _ramp(values: Integers, low: int, high: int) -> Integers:
    """0 up to `low` and FULL from `high`. A sum of these is any piecewise-linear function."""
    return (np.clip(values, low, high) - low) * FULL // (high - low)


class Dictionary:
    """A language's table, for words in this alphabet. Accents make no difference to a look-up."""

    def __init__(self, language: Language, alphabet: Alphabet, meaning: bool = False) -> None:
        table = np.load(BytesIO((TABLES / f"{language.code}.npz").read_bytes()))
        self._meanings = np.load(BytesIO(ENGLISH_LIST.read_bytes())) if meaning else {}
        self._array = cache(table.get)
        self._names = table["traits"].tolist()
        played = list(map(alphabet.play, table["letters"].tolist()))
        self._spelt = _indices(played, list(alphabet.letters))
        plain = Spelling(language, fold_accents=True).play
        ours = ["".join(map(plain, letters)) for letters in played]
        theirs = list(map(plain, alphabet.letters))
        self._our_keys, self._their_keys = _indices(ours, ours), _indices(theirs, ours)
        self._vowels = np.array([key in language.vowels or not language.vowels for key in theirs])

    def added_to(self, words: Words) -> Words:
        """With its own words of their length that the alphabet can spell, at the least weight."""
        length = words.letters.shape[1]
        rows = self._spelt[self._columns(str(length), length)[:length].T]
        rows = rows[(rows != _FOREIGN).all(axis=1)]
        weights = np.concatenate([words.weights, np.ones(len(rows), np.int64)])
        return Words(np.concatenate([words.letters, rows]), weights).distinct(add=False)

    def look_up(self, rows: Bytes) -> Traits:
        """The traits of some words of one length."""
        found = self._traits(str(rows.shape[1]), rows)
        unlisted = ~found.any(axis=0)
        if rows.shape[1] >= ENDING:
            found[:, unlisted] = self._traits("endings", rows[unlisted, -ENDING:])
        traits = {**dict(zip(self._names, found, strict=True)), UNLISTED: unlisted * np.uint8(FULL)}
        if self._meanings:
            words = self._meanings.get(str(rows.shape[1]), rows[:0].T).T
            meanings = self._meanings.get(f"{rows.shape[1]}-{MEANING}", np.zeros(0, np.int8))
            traits[MEANING] = values_of(self._their_keys[rows], words, meanings)
        return traits

    def are_words(self, rows: Bytes, traits: Traits) -> NDArray[np.bool_]:
        """False for the likes of zzz and qwrt, of which running text is full."""
        doubled = rows[:, 1:] == rows[:, :-1]
        tripled = (doubled[:, 1:] & doubled[:, :-1]).any(axis=1)
        said: NDArray[np.bool_] = self._vowels[rows].any(axis=1) & ~tripled
        if "scowl_70" not in traits:  # Polish w and Russian в are words, with no vowel
            return said | (traits[UNLISTED] < FULL if rows.shape[1] > 1 else True)
        if rows.shape[1] > 3:
            return said | (traits["scowl_70"] > 0)  # psst
        if rows.shape[1] > 1:  # nearly every string of three letters is an abbreviation somewhere
            return said & ((traits["scowl_80"] | traits["name"]) > 0)
        return traits["known"] > 0  # SCOWL lists every letter

    def _columns(self, name: str, length: int) -> Bytes:
        found: Bytes | None = self._array(name)
        return np.zeros((length + len(self._names), 0), np.uint8) if found is None else found

    def _traits(self, name: str, rows: Bytes) -> Bytes:
        letters, traits = np.split(self._columns(name, rows.shape[1]), [rows.shape[1]])
        return values_of(self._their_keys[rows], self._our_keys[letters.T], traits)


def _indices(letters: list[str], among: list[str]) -> Bytes:
    return np.array([among.index(c) if c in among else _FOREIGN for c in letters], np.uint8)


def values_of(rows: Bytes, among: Bytes, values: NDArray[Any]) -> NDArray[Any]:
    """Each row's values, given those of some other rows along the last axis; 0 if it is absent."""
    wanted, keys = strings(np.ascontiguousarray(rows)), strings(np.ascontiguousarray(among))
    order = np.argsort(keys, kind="stable")
    at = np.append(order, len(keys))[np.searchsorted(keys[order], wanted)]
    at[np.append(keys, b"")[at] != wanted] = len(keys)
    return np.insert(values, len(keys), 0, axis=-1).take(at, axis=-1)
