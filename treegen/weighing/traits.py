"""What dictionaries and gazetteers say of English words: the table that data/rebuild/ derives.

For each length it holds one array, with a column for each word in alphabetical order: the word's
letters in ASCII, and under them its traits.
"""

import unicodedata
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from treegen.core.resources import DATA

TABLE = DATA / "english-traits.npz"
FULL = 100  # a trait runs from 0 to this
TRAITS = (
    *("scowl_20", "scowl_35", "scowl_50", "scowl_70", "scowl_80", "name"),
    *("lemma", "noun", "verb", "adj", "plural", "inflected"),
    *("animal", "plant", "food", "artifact"),
    *("place", "city", "english_city", "country_or_capital"),
    *("known", "familiar", "perceptible", "tangible"),
)

Bytes = NDArray[np.uint8]
_Integer = TypeVar("_Integer", np.uint8, np.int64)


class Listed(NamedTuple):
    """The table's words of one length."""

    letters: Bytes  # a row of ASCII for each word
    traits: Bytes  # a row for each trait

    def look_up(self, letters: Bytes) -> Bytes:
        """The traits of these words, which are all 0 for one that the table lacks."""
        return pick(self.traits, find(letters, self.letters))


def listed(length: int) -> Listed:
    with np.load(TABLE) as table:
        rows = table.get(str(length), np.zeros((length + len(TRAITS), 0), np.uint8))
    return Listed(np.ascontiguousarray(rows[:length].T), rows[length:])


def find(rows: Bytes, among: Bytes) -> NDArray[np.intp]:
    """The index of each row among sorted rows, or else their count."""
    wanted, keys = (
        np.ascontiguousarray(r + 1).view(f"S{r.shape[1]}").ravel() for r in (rows, among)
    )
    at = np.searchsorted(keys, wanted)
    return np.where(np.append(keys, b"")[at] == wanted, at, len(keys))


def pick(values: NDArray[_Integer], at: NDArray[np.intp]) -> NDArray[_Integer]:
    """The values at what `find` gave, along the last axis, with 0 for a row that was not found."""
    return np.insert(values, values.shape[-1], 0, axis=-1).take(at, axis=-1)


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
        held = listed(length).look_up(letters)[TRAITS.index("scowl_70")] > 0
        found.update(compress(group, held & can_be_said(letters)))
    return found


def can_be_said(letters: Bytes) -> NDArray[np.bool_]:
    """Which rows of ASCII have a vowel, and no letter three times running."""
    vowels = np.zeros(256, np.bool_)
    vowels[list(b"aeiouy" if letters.shape[1] > 1 else b"ai")] = True
    doubled = letters[:, 1:] == letters[:, :-1]
    said: NDArray[np.bool_] = vowels[letters].any(1) & ~(doubled[:, 1:] & doubled[:, :-1]).any(1)
    return said
