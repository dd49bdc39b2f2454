"""A word list as the strategies see it: an alphabet, and flat arrays for each word length."""

import zlib
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player import treefile
from treegen.core.credit import Credit

MAX_LENGTH = treefile.MAX_LENGTH
MAX_LETTERS = treefile.MAX_LETTERS
MAX_TOTAL_WEIGHT = 1 << 56  # times the most misses a game can have, this still fits an int64
OWN_LIST = " (own list)"  # in a weighting, marks a list that is not the default one


def letter_bits(letters: int) -> int:
    """The width of a letter's index in an alphabet of this size."""
    return max(1, (letters - 1).bit_length())


@dataclass(frozen=True)
class Alphabet:
    """The letters that can be guessed, and the other characters that stand for them."""

    letters: str
    """In code point order, which is the order that breaks ties. A letter is its index here."""
    capitals: str
    """Each letter's capital, or the letter again where it has none of its own."""
    folds: Mapping[str, str] = field(default_factory=dict)
    """Other characters, of either case, and the letters they play as: É is e, and œ is oe."""

    def spell(self, rows: NDArray[np.uint8]) -> list[str]:
        """The words that rows of letter indices stand for."""
        codes = np.array([ord(letter) for letter in self.letters], dtype="<u4")
        words: list[str] = codes[rows].view(f"<U{rows.shape[1]}").ravel().tolist()
        return words


class Words(NamedTuple):
    """Distinct words of one length, in alphabetical order. Both arrays are C-contiguous."""

    letters: NDArray[np.uint8]  # a row of letter indices for each word
    weights: NDArray[np.int64]  # each at least 1

    def take(self, rows: NDArray[np.bool_] | NDArray[np.integer]) -> "Words":
        return Words(self.letters[rows], self.weights[rows])


@dataclass(frozen=True)
class Lexicon:
    """A word list, read and ready to build from."""

    alphabet: Alphabet
    by_length: Mapping[int, Words]
    """Rising lengths, none of them empty."""
    language: str | None = None
    credit: Credit = Credit()
    notes: tuple[str, ...] = ()
    """How the list was read and what was skipped, a line each."""
    unspelt: tuple[str, ...] = ()
    """The words left out because a tree file's alphabet lacks some of their letters."""
    weighting: str = ""
    """What the weights stand for, if not one list's counts: `chosen`, or a mix with its shares."""
    counted: bool = True
    """False if the list gave neither counts nor ranks."""

    def __len__(self) -> int:
        return sum(len(words.weights) for words in self.by_length.values())

    def only(self, lengths: Container[int]) -> "Lexicon":
        return replace(self, by_length={n: w for n, w in self.by_length.items() if n in lengths})

    def fingerprint(self) -> bytes:
        """Four bytes that tell one list of words and weights from another."""
        crc = zlib.crc32(self.alphabet.letters.encode())
        for words in self.by_length.values():
            crc = zlib.crc32(words.weights.astype("<i8").data, zlib.crc32(words.letters.data, crc))
        return crc.to_bytes(4, "big")

    def weights(self) -> dict[str, int]:
        """Every word with its weight, by length and then alphabetically."""
        found: dict[str, int] = {}
        for words in self.by_length.values():
            spelt = self.alphabet.spell(words.letters)
            found.update(zip(spelt, words.weights.tolist(), strict=True))
        return found
