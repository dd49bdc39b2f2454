"""The listed words of one length, indexed so that Python's big integers do the searching.

A set of words is an integer with a bit for each. A number for each letter is an integer too, with
a lane of bits for each letter, so that one addition adds them all.
"""

import struct
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import and_, or_
from typing import TypeVar

from ..treefile import BLANK
from .hintfile import HintFile, damaged

APOSTROPHE = "'"
ALONE, FIRST, MIDDLE, LAST = PLACES = ("alone", "first", "middle", "last")
NARROW_LANE, WIDE_LANE = 32, 96  # in bits
_FEW = 250  # up to this many bits are quicker to pick off than to find in a numeral

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def places_of(count: int) -> list[str]:
    """The place of each word in a secret of this many."""
    return [ALONE] if count == 1 else [FIRST, *[MIDDLE] * (count - 2), LAST]


class Lazy(dict[_Key, _Value]):
    """Makes each value on first use. Later ones cost no Python call, unlike `functools.cache`."""

    def __init__(self, make: Callable[[_Key], _Value]) -> None:
        self._make = make

    def __missing__(self, key: _Key) -> _Value:
        value = self[key] = self._make(key)
        return value


class WordIndex:
    """Finds words by their pattern. `cells` has a row for each, of indices into `symbols`."""

    always_shown = ""

    def __init__(self, cells: bytes, length: int, symbols: Sequence[str]) -> None:
        self.cells, self._length, self._symbols = cells, length, symbols
        self._count = len(cells) // length
        self._all = (1 << self._count) - 1
        self._sets = Lazy(self._find)

    def spell(self, word: int) -> str:
        row = self.cells[word * self._length : (word + 1) * self._length]
        return "".join([self._symbols[cell] for cell in row])

    def fitting(self, slot: str, known: str) -> list[int]:
        """The words that show as this slot once the known letters have been guessed, in order."""
        if not self._count:
            return []
        kept, barred, sets = self._all, 0, self._sets
        blanks = []
        for at, char in enumerate(slot):
            if char == BLANK:
                blanks.append(at)
            else:
                kept &= sets[char][at]
        for char in known + self.always_shown if blanks else "":
            holding = sets[char]
            if char in slot:
                for at in blanks:
                    barred |= holding[at]
            else:
                barred |= holding[-1]
        kept ^= kept & barred
        return list(range(self._count)) if kept == self._all else _members(kept)

    @cached_property
    def _planes(self) -> list[list[tuple[int, int]]]:
        """By position and by bit, the words whose cell there has that bit clear, and set."""
        planes: list[list[tuple[int, int]]] = [[] for _ in range(self._length)]
        for bit in range((len(self._symbols) - 1).bit_length()):
            digits = (b"0" * (1 << bit) + b"1" * (1 << bit)) * (128 >> bit)
            numerals = self.cells.translate(digits)
            for at, plane in enumerate(planes):
                words = int(numerals[at - self._length :: -self._length], 2)
                plane.append((self._all ^ words, words))
        return planes

    def _find(self, char: str) -> list[int]:
        """The words with this character at each position, and then those with it anywhere."""
        cell = self._symbols.index(char)
        sets = [
            reduce(and_, [halves[cell >> bit & 1] for bit, halves in enumerate(plane)])
            for plane in self._planes
        ]
        return [*sets, reduce(or_, sets)]


class Vocabulary(WordIndex):
    """A word is its index. The index `unlisted`, one past the last, stands for all other words."""

    always_shown = APOSTROPHE

    def __init__(self, file: HintFile, length: int) -> None:
        cells, symbols = file.section(f"words {length}"), [*file.spelling.letters, APOSTROPHE]
        if len(cells) % length or cells.translate(None, bytes(range(len(symbols)))):
            raise damaged(f"its words of {length} letters are misspelt")
        super().__init__(cells, length, symbols)
        self._file, self.unlisted = file, self._count
        self.weights = Lazy(self._read_weights)
        """By place in the phrase, each word's weight."""

    @cached_property
    def weight_if_held(self) -> Lazy[int, int]:
        """By word, its weight alone in the narrow lanes of its letters, and in the last lane."""
        cells, length, weights = self.cells, self._length, self.weights[ALONE]
        ones = [1 << NARROW_LANE * lane for lane in range(len(self._symbols))]

        def make(word: int) -> int:
            lanes = ones[-1]
            for cell in cells[word * length : (word + 1) * length]:
                lanes |= ones[cell]
            return lanes * weights[word]

        return Lazy(make)

    @cached_property
    def mask_if_lacked(self) -> Lazy[int, int]:
        """By word, ones in the wide lanes of the letters that it lacks, and in the last lane."""
        cells, length, last = self.cells, self._length, len(self._symbols) - 1
        every = (1 << WIDE_LANE * (last + 1)) - 1
        but = [every ^ (1 << WIDE_LANE) - 1 << WIDE_LANE * lane for lane in range(last)] + [every]

        def make(word: int) -> int:
            mask = but[cells[start := word * length]]
            for cell in cells[start + 1 : start + length]:
                mask &= but[cell]
            return mask

        return Lazy(make)

    def weights_held(self, words: list[int]) -> tuple[int, ...]:
        """By letter, the weight of the lone words that hold it; and then that of them all."""
        sums, lanes = sum(map(self.weight_if_held.__getitem__, words)), len(self._symbols)
        return struct.unpack(f"<{lanes}I", sums.to_bytes(4 * lanes, "little"))

    def _read_weights(self, place: str) -> list[int]:
        if not self.unlisted:
            return [0]
        name = f"{place} {self._length}"
        weights = self._file.numbers(name).tolist()
        if len(weights) != self.unlisted + 1 or 0 in weights[:-1] or sum(weights) >> NARROW_LANE:
            raise damaged(f"its weights {name!r} do not suit its words")
        return weights


def _members(words: int) -> list[int]:
    if words.bit_count() > _FEW:
        runs = bin(words)[:1:-1].replace("1", "1,").split(",")
        return list(accumulate(map(len, runs), initial=-1))[1:-1]
    found = []
    while words:
        found.append(last := words.bit_length() - 1)
        words ^= 1 << last
    return found[::-1]
