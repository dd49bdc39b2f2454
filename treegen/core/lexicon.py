"""A word list as the strategies see it: an alphabet, and flat arrays for each word length."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player import treefile
from treegen.core.credit import Credit
from treegen.core.provenance import Origin, Provenance

MAX_LENGTH = treefile.MAX_LENGTH
MAX_LETTERS = treefile.MAX_LETTERS
MAX_TOTAL_WEIGHT = 1 << 56  # times the most misses a game can have, this still fits an int64
APOSTROPHES = "'’ʼ"
_NO_CELL, _FOREIGN = -1, -2


@dataclass(frozen=True)
class Alphabet:
    """The letters that can be guessed, and the other characters that stand for them."""

    letters: str
    """In code point order, which is the order that breaks ties. A letter is its index here."""
    capitals: str
    """Each letter's capital, or the letter again where it has none of its own."""
    folds: Mapping[str, str] = field(default_factory=dict)
    """Other characters, of either case, and the letters they play as: É is e, and œ is oe."""

    def decode(self, rows: NDArray[np.uint8]) -> list[str]:
        """The words that rows of letter indices stand for."""
        codes = np.array([ord(letter) for letter in self.letters], dtype="<u4")
        words: list[str] = codes[rows].view(f"<U{rows.shape[1]}").ravel().tolist()
        return words

    def play(self, text: str) -> str:
        """The text as a board shows it: in these letters, and with plain apostrophes."""
        played = text.translate(self._plays)
        return "".join([c for c in played if c in self.letters or not treefile.is_silent(c)])

    @cached_property
    def _plays(self) -> dict[int, str]:
        cases = dict(zip(self.capitals, self.letters, strict=True))
        return str.maketrans({**dict.fromkeys(APOSTROPHES, "'"), **self.folds, **cases})

    @cached_property
    def finals(self) -> dict[str, str]:
        """The form that a letter takes at the end of a word, where it has one: σ is ς."""
        return {play: c for c, play in self.folds.items() if " FINAL " in unicodedata.name(c, "")}

    def written(self, text: str) -> str:
        """A word, phrase or board as people write it. A lone letter keeps its usual form."""
        if not self.finals:
            return text
        return re.sub(r"(?<=\w)\w\b", lambda last: self.finals.get(last[0], last[0]), text)

    def joined(self, other: "Alphabet") -> "Alphabet":
        """The letters of both, but for any that either plays as something else."""
        folds = {**self.folds, **other.folds}
        capitals = zip(self.letters + other.letters, self.capitals + other.capitals, strict=True)
        kept = {letter: capital for letter, capital in sorted(capitals) if letter not in folds}
        table = str.maketrans(folds)
        folded = {char: play.translate(table) for char, play in sorted(folds.items())}
        return Alphabet("".join(kept), "".join(kept.values()), folded)


class Words(NamedTuple):
    """Words of one length: in a Lexicon, distinct and in alphabetical order, and C-contiguous."""

    letters: NDArray[np.uint8]  # a row of letter indices for each word
    weights: NDArray[np.int64]  # each at least 1

    def take(self, rows: NDArray[np.bool_] | NDArray[np.integer]) -> "Words":
        return Words(self.letters[rows], self.weights[rows])

    def distinct(self, add: bool) -> "Words":
        """In alphabetical order. A repeated word adds its weights, or else keeps the greatest."""
        count, length = self.letters.shape
        padded = np.zeros((count, -(-length // 8) * 8), dtype=np.uint8)
        padded[:, :length] = self.letters
        # Eight letters to an integer, which sorts much faster than a string.
        keys = np.ascontiguousarray(padded.view(">u8").T, dtype=np.uint64)
        order = np.argsort(keys[0]) if len(keys) == 1 else np.lexsort(keys[::-1])
        keys = keys[:, order]
        firsts = np.flatnonzero(np.concatenate(([True], (keys[:, 1:] != keys[:, :-1]).any(axis=0))))
        weights = (np.add if add else np.maximum).reduceat(self.weights[order], firsts)
        return Words(self.letters.take(order[firsts], 0), weights)


def strings(rows: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    """Rows as byte strings. Indices are raised by one, since numpy pads strings with zeros."""
    return np.ravel((rows + np.uint8(1)).view(f"S{rows.shape[1]}"))


def merged(groups: Iterable[Words], add: bool = True) -> dict[int, Words]:
    """Groups of words as a Lexicon holds them: by rising length, with each word once."""
    by_length: dict[int, list[Words]] = {}
    for words in groups:
        if words.letters.size:
            by_length.setdefault(words.letters.shape[1], []).append(words)
    return {
        length: Words(*map(np.concatenate, zip(*found, strict=True))).distinct(add)
        for length, found in sorted(by_length.items())
    }


@dataclass(frozen=True)
class Lexicon:
    """A word list, read and ready to build from."""

    alphabet: Alphabet
    by_length: Mapping[int, Words]
    """Rising lengths, none of them empty."""
    provenance: Provenance = Provenance(None, (Origin(False, "frequency"),), False, False)
    credit: Credit = Credit()
    notes: tuple[str, ...] = ()
    """How the list was read and what was skipped, a line each."""
    unplayable: tuple[str, ...] = ()
    """The entries left out because a tree file's alphabet cannot play them."""
    counted: bool = True
    """False if the list gave neither counts nor ranks."""
    typed: tuple[tuple[float, str, NDArray[np.generic] | None], ...] = ()
    """Each own list's share, its entries as typed, one a line, and any counts."""

    @property
    def language(self) -> str | None:
        return self.provenance.language

    def __len__(self) -> int:
        return sum(len(words.weights) for words in self.by_length.values())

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
            texts = self.alphabet.decode(words.letters)
            found.update(zip(texts, words.weights.tolist(), strict=True))
        return found

    def noting(self, *notes: str) -> "Lexicon":
        return replace(self, notes=self.notes + notes)

    def only(self, lengths: Container[int]) -> "Lexicon":
        return replace(self, by_length={n: w for n, w in self.by_length.items() if n in lengths})

    def without(self, unwanted: Callable[[str], bool]) -> "Lexicon":
        decode = self.alphabet.decode
        return self._keeping(lambda some: ~np.fromiter(map(unwanted, decode(some.letters)), bool))

    def heaviest(self, count: int) -> "Lexicon":
        """The `count` heaviest words of all the lengths, with ties broken alphabetically."""
        if count >= len(self):
            return self
        weights = np.concatenate([words.weights for words in self.by_length.values()])
        least = np.partition(weights, -count)[-count]
        tied = [strings(rows[own == least]) for rows, own in self.by_length.values()]
        last = np.sort(np.concatenate(tied))[count - (weights > least).sum() - 1]
        return self._keeping(lambda words: words.weights >= least + (strings(words.letters) > last))

    def _keeping(self, choose: Callable[[Words], NDArray[np.bool_]]) -> "Lexicon":
        kept = {length: words.take(choose(words)) for length, words in self.by_length.items()}
        return replace(self, by_length={n: w for n, w in kept.items() if len(w.weights)})

    def in_alphabet(self, alphabet: Alphabet) -> "Lexicon":
        """In another alphabet, where a letter may take two cells, or be lacking."""
        if alphabet.letters == self.alphabet.letters:
            return replace(self, alphabet=alphabet)
        plays = list(map(alphabet.play, self.alphabet.letters))
        table = np.full((len(plays), max(map(len, plays))), _NO_CELL, np.int16)
        index = {letter: at for at, letter in enumerate(alphabet.letters)}
        for row, play in zip(table, plays, strict=True):
            row[: len(play)] = [index.get(letter, _FOREIGN) for letter in play]
        groups, unplayable = [], list(self.unplayable)
        for letters, weights in self.by_length.values():
            cells = table[letters].reshape(len(letters), -1)
            sizes = (cells != _NO_CELL).sum(axis=1)
            playable = (cells != _FOREIGN).all(axis=1) & (sizes <= MAX_LENGTH)
            unplayable += self.alphabet.decode(letters[~playable])
            for size in np.unique(sizes[playable]):
                chosen = playable & (sizes == size)
                rows = cells[chosen][cells[chosen] != _NO_CELL].reshape(-1, size)
                groups.append(Words(rows.astype(np.uint8), weights[chosen]))
        by_length = merged(groups, add=self.counted)
        return replace(self, alphabet=alphabet, by_length=by_length, unplayable=tuple(unplayable))
