"""Which letters each character plays as: letter case, accents, and the alphabet that results."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from player.terminal import printable
from player.treefile import is_silent
from treegen.core.errors import TreegenError
from treegen.core.lexicon import APOSTROPHES, MAX_LETTERS, Alphabet
from treegen.wordlist.entries import examples, quote
from treegen.wordlist.languages import Language, usual_letters

_COMMON_ACCENTS = "àáâäçèéêëíîïñóôöùúûüœ"  # what a board may show in any language
_UNDECOMPOSED = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ß": "ss", "ĳ": "ij", "ŀ": "l"}
_FOLDS_SHOWN = 12


def is_letter(char: str) -> bool:
    """Letters, and the marks that scripts such as Devanagari write their vowels with."""
    if char.isalpha():
        return char not in APOSTROPHES
    return unicodedata.category(char)[0] == "M" and 0x370 <= ord(char) < 0x1AB0


def is_break(char: str) -> bool:
    """Whether this parts the words of a phrase. A digit, a stray mark or damage does not."""
    return char in APOSTROPHES or not (unicodedata.category(char)[0] in "LMN" or char == "\ufffd")


class Spelling(NamedTuple):
    """The rules for a new tree. An existing one has an `Alphabet`, which plays text likewise."""

    language: Language
    fold_accents: bool
    given: str = ""  # the letters of --alphabet
    built_in: bool = False  # only the usual accents then fold, so that foreign words stay out

    def play(self, char: str) -> str:
        """The letters that a character stands for: maybe none or two. Others stay as they are."""
        silent = char in self.language.silent if self.built_in else is_silent(char)
        if silent and char not in self.given:
            return ""
        return "".join(self._fold(self.lower(c)) if is_letter(c) else c for c in char)

    def lower(self, char: str) -> str:
        return "ı" if char == "I" and self.language.dotless_i else char.lower()[0]

    def capital(self, letter: str) -> str:
        """The character whose lower case this letter is, or else the letter."""
        capital = "İ" if letter == "i" and self.language.dotless_i else letter.upper()
        return capital if len(capital) == 1 and self.lower(capital) == letter else letter

    @property
    def _folds(self) -> dict[str, str]:
        return {**self.language.folds, **(self.language.wordfreq_folds if self.built_in else {})}

    def _fold(self, letter: str) -> str:
        own = self.given or self.language.letters
        if letter in own:
            return letter
        if letter in self._folds:
            return self._folds[letter]
        if letter in "ĳŀ" and not self.built_in:
            return _UNDECOMPOSED[letter]
        foreign = self.built_in and letter not in self.language.accented + _COMMON_ACCENTS
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if foreign or not self.fold_accents or not all(map(is_silent, marks)):
            return letter
        for kept in [unicodedata.normalize("NFC", base + mark) for mark in marks] + [base]:
            if len(kept) == 1 and kept in own:  # Vietnamese ậ is â
                return kept
        return self._folds.get(base) or _UNDECOMPOSED.get(base, base)

    def completed(self, letters: str) -> str:
        """A list's letters with the rest of its language's, so that any secret can be played."""
        kept = self.language.letters + ("" if self.fold_accents else self.language.accented)
        rest = kept if self.language.code else usual_letters(letters)
        whole = "".join(sorted({*letters, *rest} - self._folds.keys()))
        if len(whole) > MAX_LETTERS and not letters:
            raise TreegenError(
                f"{self.language.name} has {len(whole)} letters with its accents, and a tree "
                f"holds {MAX_LETTERS}: leave out --no-fold-accents"
            )
        return whole if len(whole) <= MAX_LETTERS else letters

    def alphabet(self, letters: str, seen: Iterable[str]) -> Alphabet:
        """These letters, with folds for the characters `seen` and those the language implies."""
        capitals = "".join(map(self.capital, letters))
        accents = (self.language.accented + _COMMON_ACCENTS) * self.fold_accents
        likely = {*self._folds, *accents, *seen}
        likely |= {self.lower(char) for char in likely}
        likely |= {self.capital(char) for char in likely}
        if "ß" in likely or "ß" in letters:
            likely.add("ẞ")
        plays = {char: self.play(char) for char in sorted(likely - {*letters, *capitals})}
        folds = {char: play for char, play in plays.items() if play and set(play) <= set(letters)}
        return Alphabet(letters, capitals, folds)

    def notes(self, letters: str, seen: str, typed: str) -> Iterator[str]:
        """Where a word will not have the cells that its reader expects."""
        plays = {
            self.lower(c): self.play(c) for c in seen if self.play(c) not in (c, self.lower(c))
        }
        if changes := [f"{printable(c)} as {plays[c] or 'nothing'}" for c in sorted(plays)]:
            more = ", ..." if len(changes) > _FOLDS_SHOWN else ""
            yield f"played {', '.join(changes[:_FOLDS_SHOWN])}{more}"
        if marks := [f"◌{letter}" for letter in letters if not letter.isalpha()]:
            yield f"each mark ({examples(marks)}) takes a cell and a guess, like a letter"
        names = typed.replace(",", " ").split()
        digraphs = [name for name in names if sum(map(str.isalpha, name)) > 1]
        if 0 < 2 * len(digraphs) <= len(names):  # or else the letters were only typed in groups
            yield f"a cell holds one character, so each of {examples(digraphs)} takes several"
        if self.language.code is None and "ß" in letters:
            yield "ß is a letter of its own: --language de plays it as ss, as most games do"
        if self.language.code is None and ("İ" in seen or ("ı" in seen and "I" in seen)):
            yield "read I and İ as i: for Turkish casing, pass --language tr"


def given_letters(typed: str, language: Language) -> str:
    """The letters of --alphabet, in lower case and in order."""
    chars = [c for c in unicodedata.normalize("NFC", typed) if not c.isspace() and c != ","]
    if wrong := [char for char in chars if not is_letter(char)]:
        raise TreegenError(f"--alphabet holds {quote(wrong[0])}, which is no letter: list each one")
    letters = "".join(sorted(set(map(Spelling(language, False).lower, chars))))
    if not 1 <= len(letters) <= MAX_LETTERS:
        raise TreegenError(f"--alphabet needs 1 to {MAX_LETTERS} letters, not {len(letters)}")
    return letters
