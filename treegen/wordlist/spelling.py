"""Which letters each character plays as: letter case, accents, and the alphabet that results."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Alphabet
from treegen.wordlist.entries import quote
from treegen.wordlist.languages import Language, usual_letters

APOSTROPHES = "'’ʼ"
_COMMON_ACCENTS = "àáâäçèéêëíîïñóôöùúûüœ"  # what a board may show in any language
_UNDECOMPOSED = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ß": "ss", "ĳ": "ij", "ŀ": "l"}
_SILENT = "\u200c\u200d·"  # the joiners of Persian and Indic scripts, and the dot of Catalan l·l
_CYRILLIC_LETTERS = "йїўѓќ"  # Unicode takes these apart, but no language that has them does
_TYPOGRAPHIC = range(0xFB00, 0xFB07), range(0xFF21, 0xFF5B)  # ligatures such as ﬁ; full width
_ACCENTS = range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x656)  # and Hebrew and Arabic


def is_letter(char: str) -> bool:
    """Letters, and the marks that scripts such as Devanagari write their vowels with."""
    if char.isalpha():
        return char not in APOSTROPHES
    return unicodedata.category(char)[0] == "M" and 0x370 <= ord(char) < 0x1AB0


def is_break(char: str) -> bool:
    """Whether this parts the words of a phrase. A digit, a stray accent or damage does not."""
    return char in APOSTROPHES or not (unicodedata.category(char)[0] in "LMN" or char == "\ufffd")


def is_accent(char: str) -> bool:
    return bool(unicodedata.combining(char)) and any(ord(char) in block for block in _ACCENTS)


class Rules(NamedTuple):
    """Spelling for a new tree, from the language and the options."""

    language: Language
    fold_accents: bool
    own: str = ""  # letters that are never folded
    folds: Mapping[str, str] = {}
    closed: bool = False  # whether only the language's accents fold, so that foreign words stay out
    silent: str = _SILENT  # characters within a word that take no cell

    def play(self, char: str) -> str | None:
        """The letters that a character stands for: maybe none or two. None if it is no letter."""
        if char in self.silent or (self.fold_accents and not self.closed and is_accent(char)):
            return ""
        if not is_letter(char):
            return None
        if not self.closed and any(ord(char) in block for block in _TYPOGRAPHIC):
            char = unicodedata.normalize("NFKC", char)
        return "".join(self._fold(self.lower(part)) for part in char)

    def lower(self, char: str) -> str:
        return "ı" if char == "I" and self.language.dotless_i else char.lower()[0]

    def capital(self, letter: str) -> str:
        """The character whose lower case this letter is, or else the letter."""
        capital = "İ" if letter == "i" and self.language.dotless_i else letter.upper()
        return capital if len(capital) == 1 and self.lower(capital) == letter else letter

    def _fold(self, letter: str) -> str:
        if letter in self.own:
            return letter
        if letter in self.folds or letter == "ς":
            return self.folds.get(letter, "σ")
        if letter in "ĳŀ" and not self.closed:
            return _UNDECOMPOSED[letter]
        foreign = self.closed and letter not in self.language.accented + _COMMON_ACCENTS
        return self._unaccented(letter) if self.fold_accents and not foreign else letter

    def _unaccented(self, letter: str) -> str:
        """The letter less its accents, but for any that make a letter: Vietnamese ậ is â."""
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if letter in _CYRILLIC_LETTERS or not all(map(is_accent, marks)):
            return letter
        for mark in marks:
            kept = unicodedata.normalize("NFC", base + mark)
            if len(kept) == 1 and kept in self.own:
                return kept
        return base if base in self.own else self.folds.get(base) or _UNDECOMPOSED.get(base, base)

    def completed(self, letters: str) -> str:
        """A list's letters with the rest of its language's, so that any secret can be played."""
        kept = self.language.letters + ("" if self.fold_accents else self.language.accented)
        whole = "".join(sorted({*letters, *(kept or usual_letters(letters))} - self.folds.keys()))
        return whole if len(whole) <= MAX_LETTERS else letters

    def alphabet(self, letters: Iterable[str], seen: Iterable[str]) -> Alphabet:
        """These letters, with folds for the characters `seen` and those the language implies."""
        ordered = "".join(sorted(set(letters)))
        capitals = "".join(map(self.capital, ordered))
        accents = (self.language.accented + _COMMON_ACCENTS) * self.fold_accents
        likely = {"ς", *self.folds, *accents, *seen}
        likely |= {self.lower(char) for char in likely}
        likely |= {self.capital(char) for char in likely}
        if "ß" in likely or "ß" in ordered:
            likely.add("ẞ")
        plays = {char: self.play(char) for char in sorted(likely - {*ordered, *capitals})}
        folds = {char: play for char, play in plays.items() if play and set(play) <= set(ordered)}
        return Alphabet(ordered, capitals, folds)


class AsPlayed(NamedTuple):
    """Spelling as the player of an existing tree file reads a board."""

    alphabet: Alphabet
    silent: str = _SILENT

    def play(self, char: str) -> str | None:
        letters, capitals = self.alphabet.letters, self.alphabet.capitals
        if char in letters or char in capitals:
            return char if char in letters else letters[capitals.index(char)]
        other = "" if char in self.silent else char if is_letter(char) else None
        return self.alphabet.folds.get(char, other)


Spelling = Rules | AsPlayed


def choose_spelling(
    language: Language, alphabet: str | Alphabet | None, fold_accents: bool | None, corpus: bool
) -> tuple[Spelling, str | None]:
    """The spelling that the options ask for, and its sorted letters unless the list decides."""
    silent = language.silent if corpus else _SILENT
    if isinstance(alphabet, Alphabet):
        return AsPlayed(alphabet, silent), alphabet.letters
    fold = language.fold_accents if fold_accents is None else fold_accents
    folds = {**language.folds, **(language.wordfreq_folds if corpus else {})}
    if alphabet is not None:
        letters = _given_letters(alphabet, Rules(language, False, "ĳŀ"))
        return Rules(language, fold, letters, folds, corpus, silent), letters
    rules = Rules(language, fold, language.letters, folds, corpus, silent)
    if not corpus:
        return rules, None
    if not (letters := rules.completed("")):
        raise TreegenError(
            f"with its accents {language.name} has more than the {MAX_LETTERS} letters that a tree "
            "holds: leave out --no-fold-accents"
        )
    return rules, letters


def as_played(texts: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Each text as a board shows it: in the alphabet, with single spaces and plain apostrophes."""
    text, spelling = "\n".join([*texts, ""]), AsPlayed(alphabet)
    plays = {char: play for char in set(text) if (play := spelling.play(char)) is not None}
    text = text.translate(str.maketrans(plays | dict.fromkeys(APOSTROPHES, "'")))
    return [" ".join(line.split()) for line in text.split("\n")[:-1]]


def _given_letters(text: str, rules: Rules) -> str:
    chars = [c for c in unicodedata.normalize("NFC", text) if not c.isspace() and c != ","]
    if wrong := [char for char in chars if not is_letter(char)]:
        raise TreegenError(f"--alphabet holds {quote(wrong[0])}, which is no letter: list each one")
    letters = "".join(sorted({letter for char in chars for letter in rules.play(char) or ""}))
    if not 1 <= len(letters) <= MAX_LETTERS:
        raise TreegenError(f"--alphabet needs 1 to {MAX_LETTERS} letters, not {len(letters)}")
    return letters
