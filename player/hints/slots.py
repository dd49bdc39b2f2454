"""What each word of a board may be, taken by itself."""

import re
from typing import NamedTuple

from ..table import WHOLE, add_shares
from ..treefile import BLANK, BoardError
from .hintfile import HintFile
from .vocabulary import APOSTROPHE, Lazy, Vocabulary, places_of

MAX_BLANK_WORDS = 32  # every listed word fits each, so these take nearly all the time
_NEGLIGIBLE = 0.02  # odds of an unlisted word that are not worth asking the table about
_WORDLIKE = 1.4  # how much likelier a shown letter is in a word than among letters drawn at random


class Slot(NamedTuple):
    start: int  # on the board
    text: str
    vocabulary: Vocabulary
    words: list[int]  # those that fit
    weights: list[int]  # of all the vocabulary, in this slot's place
    unlisted: int  # the weight of all unlisted words that fit


class SlotReader:
    def __init__(self, file: HintFile) -> None:
        self._file = file
        self.vocabularies: Lazy[int, Vocabulary] = Lazy(lambda length: Vocabulary(file, length))
        cells = f"[{BLANK}{re.escape(''.join(file.spelling.letters))}]+"
        self._part, self._word = re.compile(cells), re.compile(f"{cells}(?:{APOSTROPHE}{cells})*")

    def read(self, board: str, known: str) -> list[Slot]:
        """An apostrophe stays inside its word if a listed word fits, and else parts two words."""
        board = board.replace("’", APOSTROPHE)
        fits: Lazy[str, list[int]] = Lazy(
            lambda text: self.vocabularies[len(text)].fitting(text, known)
        )
        found = []
        for word in self._word.finditer(board):
            parts = [word] if fits[word[0]] else self._part.finditer(board, *word.span())
            found += [(part.start(), part[0], fits[part[0]]) for part in parts]
        blank = sum(not text.strip(BLANK + APOSTROPHE) for _, text, _ in found)
        if blank > MAX_BLANK_WORDS:
            raise BoardError(
                f"hints take at most {MAX_BLANK_WORDS} words with no letter shown, not {blank}"
            )
        places = places_of(len(found))
        return [self._weigh(*found[at], place, known) for at, place in enumerate(places)]

    def _weigh(self, start: int, text: str, words: list[int], place: str, known: str) -> Slot:
        vocabulary = self.vocabularies[len(text)]
        weights = vocabulary.weights[place]
        unlisted = 0 if words else 1
        if words and BLANK in text and APOSTROPHE not in text:
            unlisted = self.unlisted(text, known, weights, sum(map(weights.__getitem__, words)))
        return Slot(start, text, vocabulary, words, weights, unlisted)

    def unlisted(self, text: str, known: str, weights: list[int], listed: int) -> int:
        """The weight of the unlisted words that would show so, unless the listed dwarf it."""
        shares, hidden, chance = self._file.shares, 1.0, 1.0
        for letter in known:
            hidden -= shares[letter]
        for char in text:
            chance *= hidden if char == BLANK else shares[char] * _WORDLIKE
        weight = int(weights[-1] * min(chance, 1.0))
        return 0 if weight < _NEGLIGIBLE * listed else weight

    def unlisted_misses(self, slot: Slot, unguessed: list[int]) -> list[float]:
        """By letter, the chance that an unlisted word in this slot lacks it."""
        spelling, blanks = self._file.spelling, slot.text.count(BLANK)
        if not (blanks and slot.unlisted):
            return [1.0] * len(spelling.letters)
        if spelling.table_rows:
            scores = [0] * len(spelling.letters)
            add_shares(spelling, slot.text, unguessed, scores)
            return [(1 - score / (WHOLE * blanks)) ** blanks for score in scores]
        shares = list(self._file.shares.values())
        total = sum(shares[letter] for letter in unguessed)
        return [max(0.0, 1 - share / total) ** blanks for share in shares]
