"""What the prior knows of a word: its traits in the dictionaries, and the features made of them.

data/rebuild/ derives the table. For each length it holds one array, with a column for each word in
alphabetical order: the word's letters in ASCII, and under them its traits.
"""

import unicodedata
from collections.abc import Iterable
from itertools import compress, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.centibels import Integers
from treegen.core.lexicon import strings
from treegen.core.resources import DATA

TABLE = DATA / "english-traits.npz"
FULL = 100  # a trait or a feature runs from 0 to this
TRAITS = (
    *("scowl_20", "scowl_35", "scowl_50", "scowl_70", "scowl_80", "name"),
    *("lemma", "noun", "verb", "adj", "plural", "inflected"),
    *("animal", "plant", "food", "artifact"),
    *("place", "city", "english_city", "country_or_capital"),
    *("known", "familiar", "perceptible", "tangible"),
)
# A Zipf frequency is the logarithm of a word's uses in 10**9 words. Ours are in centibels.
_ZIPFS = (50, 150, 250, 350, 450, 550, 700)
_LENGTHS = (2, 3, 4, 6, 8, 11, 15, 25)

Bytes = NDArray[np.uint8]
Traits = dict[str, Bytes]


def features(length: int, zipfs: Integers, traits: Traits) -> dict[str, Integers | Bytes]:
    """Each feature's value for each word, or its one value for them all."""
    short, frequent = _ramp(np.array([-length]), -6, -3), _ramp(zipfs, 100, 400)
    found: dict[str, Integers | Bytes] = {}
    for low, high in pairwise(_ZIPFS):
        found[f"zipf_{low / 100:g}_to_{high / 100:g}"] = _ramp(zipfs, low, high)
    for low, high in pairwise(_LENGTHS):
        found[f"length_{low}_to_{high}"] = _ramp(np.array([length]), low, high)
    found["short_by_zipf"] = short * frequent // FULL
    if traits:
        unlisted = ~np.any(list(traits.values()), axis=0)
        found |= {**traits, "unlisted": unlisted * FULL, "unlisted_by_zipf": unlisted * frequent}
        found["name_by_zipf"] = (traits["name"] > 0) * frequent
        found["short_and_obscure"] = (traits["scowl_70"] == 0) * short
    return found


def _ramp(values: Integers, low: int, high: int) -> Integers:
    """0 up to `low` and FULL from `high`. A sum of these is any piecewise-linear function."""
    return (np.clip(values, low, high) - low) * FULL // (high - low)


class Listed(NamedTuple):
    """The table's words of one length."""

    letters: Bytes  # a row of ASCII for each word
    traits: Bytes  # a row for each trait

    def look_up(self, letters: Bytes) -> Traits:
        """The traits of these words, which are all 0 for one that the table lacks."""
        return dict(zip(TRAITS, values_of(letters, self.letters, self.traits), strict=True))


def listed(length: int) -> Listed:
    with np.load(TABLE) as table:
        rows = table.get(str(length), np.zeros((length + len(TRAITS), 0), np.uint8))
    return Listed(np.ascontiguousarray(rows[:length].T), rows[length:])


def values_of(rows: Bytes, among: Bytes, values: NDArray[Any]) -> NDArray[Any]:
    """Each row's values, given those of some sorted rows along the last axis; 0 if it is absent."""
    wanted, keys = strings(rows), strings(among)
    at = np.searchsorted(keys, wanted)
    at[np.append(keys, b"")[at] != wanted] = len(keys)
    return np.insert(values, len(keys), 0, axis=-1).take(at, axis=-1)


def unaccented(text: str) -> str:
    """In lower case, as the table spells words."""
    parts = unicodedata.normalize("NFD", text.lower())
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))


def ascii_of(letters: Iterable[str]) -> Bytes:
    """Each letter's code in the table, or that of a question mark."""
    return np.array([unaccented(c).encode("ascii", "replace")[:1] or b"?" for c in letters]).view(
        np.uint8
    )


def in_dictionary(words: Iterable[str]) -> set[str]:
    """Those that a large English dictionary holds, other than names and the likes of z and cs."""
    given = list(filter(None, words))
    found: set[str] = set()
    for length in set(map(len, given)):
        group = [word for word in given if len(word) == length]
        letters = ascii_of("".join(group)).reshape(-1, length)
        held = listed(length).look_up(letters)["scowl_70"] > 0
        found.update(compress(group, held & can_be_said(letters)))
    return found


def can_be_said(letters: Bytes) -> NDArray[np.bool_]:
    """Which rows of ASCII have a vowel, and no letter three times running."""
    vowels = np.zeros(256, np.bool_)
    vowels[list(b"aeiouy" if letters.shape[1] > 1 else b"ai")] = True
    doubled = letters[:, 1:] == letters[:, :-1]
    said: NDArray[np.bool_] = vowels[letters].any(1) & ~(doubled[:, 1:] & doubled[:, :-1]).any(1)
    return said
