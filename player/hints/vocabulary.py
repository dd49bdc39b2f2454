"""The listed words of one length, indexed so that Python's big integers do the searching.

A set of words is an integer with a bit for each. A number for each letter is an integer too, with
a lane of bits for each letter, so that one addition adds them all.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import TypeVar

from ..treefile import BLANK
from .hintfile import HintFile, damaged

APOSTROPHE = "'"
ALONE, FIRST, MIDDLE, LAST = PLACES = ("alone", "first", "middle", "last")
NARROW_LANE, WIDE_LANE = 32, 96  # in bits
_FEW = 40  # up to this many bits are quicker to pick off than to find in a numeral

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


class Vocabulary:
    """A word is its index. The index `unlisted`, one past the last, stands for all other words."""

    def __init__(self, file: HintFile, length: int) -> None:
        self._file, self._length = file, length
        self.cells = file.section(f"words {length}")
        self._symbols = [*file.spelling.letters, APOSTROPHE]
        self.unlisted, spare = divmod(len(self.cells), length)
        if spare or self.cells.translate(None, bytes(range(len(self._symbols)))):
            raise damaged(f"its words of {length} letters are misspelt")
        letters = len(file.spelling.letters)
        self._narrow = [1 << NARROW_LANE * lane for lane in range(letters + 1)]
        self._wide = [(1 << WIDE_LANE) - 1 << WIDE_LANE * lane for lane in range(letters + 1)]
        self._every_lane = sum(self._wide)
        self._wide[letters] = 0  # the last lane is for totals, and is no apostrophe's
        self._sets = Lazy(self._find)
        self.weights = Lazy(self._read_weights)
        """By place in the phrase, each word's weight."""
        self.weight_if_held = Lazy(self._weight_if_held)
        """By word, its weight alone in the narrow lanes of its letters, and in the last lane."""
        self.mask_if_lacked = Lazy(self._mask_if_lacked)
        """By word, ones in the wide lanes of the letters that it lacks, and in the last lane."""

    def spell(self, word: int) -> str:
        return "".join([self._symbols[cell] for cell in self._row(word)])

    def fitting(self, slot: str, known: str) -> list[int]:
        """The words that show as this slot once the known letters have been guessed, in order."""
        if not self.unlisted:
            return []
        kept, barred, sets = (1 << self.unlisted) - 1, 0, self._sets
        blanks = []
        for at, char in enumerate(slot):
            if char == BLANK:
                blanks.append(at)
            else:
                kept &= sets[char][at]
        for char in known + APOSTROPHE if blanks else "":
            holding = sets[char]
            if char in slot:
                for at in blanks:
                    barred |= holding[at]
            else:
                barred |= holding[-1]
        return _members(kept ^ kept & barred)

    def _row(self, word: int) -> bytes:
        return self.cells[word * self._length : (word + 1) * self._length]

    def _find(self, char: str) -> list[int]:
        """The words with this character at each position, and then those with it anywhere."""
        digits = bytearray(b"0" * 256)
        digits[self._symbols.index(char)] = ord("1")
        numerals = self.cells.translate(digits)
        sets, anywhere = [], 0
        for at in range(self._length):
            sets.append(int(numerals[at - self._length :: -self._length], 2))
            anywhere |= sets[-1]
        return [*sets, anywhere]

    def _read_weights(self, place: str) -> list[int]:
        if not self.unlisted:
            return [0]
        name = f"{place} {self._length}"
        weights = self._file.numbers(name).tolist()
        if len(weights) != self.unlisted + 1 or 0 in weights[:-1] or sum(weights) >> NARROW_LANE:
            raise damaged(f"its weights {name!r} do not suit its words")
        return weights

    def _weight_if_held(self, word: int) -> int:
        lanes = {*self._row(word), len(self._narrow) - 1}
        return sum(map(self._narrow.__getitem__, lanes)) * self.weights[ALONE][word]

    def _mask_if_lacked(self, word: int) -> int:
        mask, wide = self._every_lane, self._wide
        for cell in set(self._row(word)):
            mask ^= wide[cell]
        return mask


def _members(words: int) -> list[int]:
    if words.bit_count() > _FEW:
        runs = bin(words)[:1:-1].replace("1", "1,").split(",")
        return list(accumulate(map(len, runs), initial=-1))[1:-1]
    found = []
    while words:
        found.append(last := words.bit_length() - 1)
        words ^= 1 << last
    return found[::-1]
