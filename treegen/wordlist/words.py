"""A list's entries become a Lexicon: they are spelt, screened, and grouped by length."""

import math
import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.game import MAX_BOARD
from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS, MAX_TOTAL_WEIGHT, Alphabet, Lexicon, Words
from treegen.core.provenance import Origin, Provenance
from treegen.core.wording import counted, ranges
from treegen.wordlist.entries import EXAMPLES, Counts, Entries, examples, skipped
from treegen.wordlist.languages import find_language
from treegen.wordlist.spans import Mask, Spans, spell
from treegen.wordlist.spelling import (
    APOSTROPHES,
    Rules,
    as_played,
    choose_spelling,
    is_accent,
    is_break,
    is_letter,
)

_STRAY_SHARE = 0.01  # the most words that may be given up to fit the alphabet
_FOLDS_SHOWN = 12
_MOST_SHOWN = 128  # kinds of punctuation in secrets; with the letters, an index fits a byte
_ROOM = MAX_TOTAL_WEIGHT - (1 << 30)  # the rest is for rounding, and for raising each 0 to 1
_EXACT = 1 << 53  # floats hold every integer up to here


class Cleaning(NamedTuple):
    """How entries become words. The first four are options of `read_words`."""

    language: str | None = None
    alphabet: str | Alphabet | None = None
    fold_accents: bool | None = None
    split_phrases: bool = False
    ranked: bool = False  # a repeated word then keeps its best rank
    built_in: bool = False
    whole: bool = False  # for secrets: phrases stay whole, and their punctuation joins the alphabet


class _Sieve:
    """The entries that are still kept, and a note on each kind that was dropped."""

    def __init__(self, spans: Spans, notes: Iterable[str]) -> None:
        self.spans, self.notes = spans, list(notes)

    def drop(self, dropped: Mask, reason: str) -> None:
        texts = self.spans.texts(dropped, EXAMPLES)
        self.notes += skipped("entry", reason, texts, int(dropped.sum()))
        self.spans = self.spans.take(~dropped)


def clean(entries: Entries, how: Cleaning, lengths: Collection[int] | None = None) -> Lexicon:
    """The words of these lengths. A count of 0 is still a weight of 0."""
    language = find_language(how.language)
    spelling, letters = choose_spelling(language, how.alphabet, how.fold_accents, how.built_in)
    if how.whole and isinstance(how.alphabet, Alphabet):
        text = "\n".join([*as_played(entries.text.split("\n")[:-1], how.alphabet), ""])
        entries = entries._replace(text=text)
    spans, seen = spell(entries.text, spelling)
    sieve = _Sieve(spans, entries.notes)

    if how.whole and letters:
        letters = _keep_secrets(sieve, letters)
    else:
        _keep_words(sieve, how)
        spans = sieve.spans
        if letters is None and isinstance(spelling, Rules):
            letters = spelling.completed(_letters_of(spans))
    assert letters is not None
    sieve.drop(sieve.spans.holding(lambda c: c not in letters), "with letters outside the alphabet")
    if not len(sieve.spans) and not how.built_in:
        raise TreegenError("; ".join(["no words found", *sieve.notes]))

    if lengths and not how.built_in and not np.isin(sieve.spans.sizes, list(lengths)).any():
        sizes = ranges(np.unique(sieve.spans.sizes).tolist())
        raise TreegenError(f"no word has {ranges(lengths)} letters: the list's words have {sizes}")

    unspelt: list[str] = []
    if isinstance(spelling, Rules):
        seen = "" if how.built_in else seen
        sieve.notes += _spelling_notes(spelling, letters, seen, str(how.alphabet or ""))
        alphabet, folded = spelling.alphabet(letters, seen), spelling.fold_accents
    else:
        folds = spelling.alphabet.folds
        alphabet = Alphabet(letters, letters, folds) if how.whole else spelling.alphabet
        folded = bool(folds)
        if not how.built_in:
            unspelt = spans.texts(~np.isin(spans.starts, sieve.spans.starts), len(spans))
    has_counts = entries.counts is not None
    provenance = Provenance(
        language.code,
        (Origin(how.built_in, "frequency" if has_counts or how.split_phrases else "uniform"),),
        family_safe=False,
        fold_accents=folded,
        alphabet=None if how.alphabet is None else letters,
        split_phrases=how.split_phrases,
    )
    add = how.split_phrases or (has_counts and not how.ranked)
    by_length = _by_length(sieve.spans, entries.counts, letters, lengths, add)
    notes = tuple(sieve.notes)
    return Lexicon(
        alphabet, by_length, provenance, notes=notes, unspelt=tuple(unspelt), counted=has_counts
    )


def _keep_words(sieve: _Sieve, how: Cleaning) -> None:
    """Take the words of phrases, and drop what is not just letters."""
    if not how.built_in:
        _split_phrases(sieve, how.split_phrases)
    elif how.split_phrases:
        sieve.spans = sieve.spans.split(APOSTROPHES.__contains__)
    loose = sieve.spans.holding(lambda char: is_accent(char) and not is_letter(char))
    sieve.drop(loose, "with an accent that would need a cell of its own (--fold-accents drops it)")
    sieve.drop(sieve.spans.holding(lambda char: not is_letter(char)), "with digits or other signs")
    sieve.drop(sieve.spans.sizes > MAX_LENGTH, f"of more than {MAX_LENGTH} letters")


def _split_phrases(sieve: _Sieve, every: bool) -> None:
    """An entry with a space is a phrase. One such as yo-yo is split only if `every` one is."""
    spans = sieve.spans
    broken = spans.holding(is_break)
    if not every and broken.any():
        phrases = spans.holding(str.isspace)
        joined = broken & ~phrases & spans.holding(is_letter) & ~spans.holding(str.isnumeric)
        _refuse_if_most(spans, joined)
        sieve.drop(joined, "with punctuation (--split-phrases takes the words)")
        sieve.drop((broken & ~phrases)[~joined], "with digits or other signs")
        if count := int(phrases.sum()):
            shown = examples(spans.texts(phrases, EXAMPLES), count)
            sieve.notes.append(f"took the words of {counted(count, 'phrase')}: {shown}")
        broken = phrases
    if broken.any():
        sieve.spans = sieve.spans.split(is_break)


def _refuse_if_most(spans: Spans, dropped: Mask) -> None:
    # A spelling dictionary lists "stone's" beside "stone", so skipping those loses nothing.
    ends = spans.starts + spans.sizes
    apostrophe = np.isin(spans.codes[ends - 2], [ord(char) for char in APOSTROPHES])
    lost = dropped & ~(apostrophe & (spans.codes[ends - 1] == ord("s")))
    if lost.sum() > (~dropped).sum():
        raise TreegenError(
            f"{dropped.sum():,} of {len(spans):,} entries would be skipped for their punctuation "
            f"({examples(spans.texts(lost, EXAMPLES + 1))}): --split-phrases takes their every word"
        )


def _keep_secrets(sieve: _Sieve, letters: str) -> str:
    """Drop what no board can show, and give the letters with the punctuation that one can."""
    others = sorted(set(sieve.spans.chars) - {*letters, "_"})
    shown = [c for c in others if c.isprintable() and unicodedata.category(c)[0] not in "LM"]
    chars = "".join(sorted([*letters, *shown[:_MOST_SHOWN]]))
    sieve.drop(
        sieve.spans.holding(lambda c: c not in chars), "with characters outside the alphabet"
    )
    sieve.drop(~sieve.spans.holding(letters.__contains__), "with no letters")
    sieve.drop(sieve.spans.sizes > MAX_BOARD, f"of more than {MAX_BOARD:,} characters")
    words = sieve.spans.split(lambda char: char not in letters)
    too_long = np.isin(sieve.spans.origins, words.origins[words.sizes > MAX_LENGTH])
    sieve.drop(too_long, f"with a word of more than {MAX_LENGTH} letters")
    return chars


def _letters_of(spans: Spans) -> str:
    """The words' letters, less the rarest if there are too many and few words have those."""
    if spans.complete and len(spans.chars) <= MAX_LETTERS:
        return "".join(filter(is_letter, spans.chars))
    counts = spans.char_counts()
    letters = "".join(sorted(sorted(counts, key=lambda char: -counts[char])[:MAX_LETTERS]))
    rare = counts.keys() - set(letters)
    if spans.holding(rare.__contains__).sum() > _STRAY_SHARE * len(spans):
        plain = set(map(Rules(find_language(None), fold_accents=True).play, counts))
        way = "pass --fold-accents" if len(plain) <= MAX_LETTERS else "spell it in an alphabet"
        raise TreegenError(
            f"the list has {len(counts):,} different letters, and a tree holds {MAX_LETTERS}: "
            f"{way}, or keep only the words that the letters of --alphabet spell"
        )
    return letters


def _by_length(
    spans: Spans, counts: Counts | None, letters: str, lengths: Collection[int] | None, add: bool
) -> dict[int, Words]:
    # Weights are scaled before lengths are chosen, so that a word weighs the same in any build.
    weights = (
        np.ones(len(spans), np.int64) if counts is None else _to_integers(counts[spans.origins])
    )
    if lengths is not None:
        chosen = np.isin(spans.sizes, list(lengths))
        spans, weights = spans.take(chosen), weights[chosen]
    return {
        rows.shape[1]: Words(rows, weights[at]).distinct(add) for rows, at in spans.rows(letters)
    }


def _to_integers(counts: Counts) -> NDArray[np.int64]:
    """Counts as they are, or else times the least power of ten that makes them whole and fits."""
    if counts.dtype == np.int64 and counts.sum(dtype=np.float64) < _ROOM / 2:
        return counts.astype(np.int64, copy=False)
    total = math.fsum(counts.tolist())  # exact, so the same in any order
    if total <= _ROOM and (counts == np.rint(counts)).all():
        return counts.astype(np.int64)
    most = len(str(_EXACT)) - 2 - _exponent(total)  # the total then has 15 digits
    for power in range(min(most, max(0, -_exponent(counts.max()))), most + 1):
        scaled = counts * float(f"1e{power // 2}") * float(f"1e{power - power // 2}")
        if np.allclose(scaled, np.rint(scaled), rtol=1e-15, atol=0):
            break
    return np.rint(scaled).astype(np.int64)


def _exponent(value: float) -> int:
    return int(f"{value:e}".partition("e")[2])


def _spelling_notes(rules: Rules, letters: str, seen: str, given: str) -> Iterable[str]:
    """Where a word will not have the cells that its reader expects."""
    plays = {rules.lower(char): rules.play(char) for char in seen}
    changed = sorted(char for char, play in plays.items() if play not in (None, char))
    if changes := [f"{printable(char)} as {plays[char] or 'nothing'}" for char in changed]:
        yield f"played {', '.join(changes[:_FOLDS_SHOWN])}{', ...' * (len(changes) > _FOLDS_SHOWN)}"
    if marks := [f"◌{letter}" for letter in letters if not letter.isalpha()]:
        yield f"each mark ({examples(marks)}) takes a cell and a guess of its own, like a letter"
    names = given.replace(",", " ").split()
    digraphs = [name for name in names if sum(map(str.isalpha, name)) > 1]
    if 0 < 2 * len(digraphs) <= len(names):  # or else the letters were only typed in groups
        yield f"a cell holds one character, so each of {examples(digraphs)} is played as several"
    if rules.language.code is None and "ß" in letters:
        yield "ß is a letter of its own: --language de plays it as ss, as most games do"
    if rules.language.code is None and ("İ" in seen or ("ı" in seen and "I" in seen)):
        yield "read I and İ as i: for Turkish casing, pass --language tr"
