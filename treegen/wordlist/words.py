"""A list's entries become a Lexicon: they are folded, screened, and grouped by length."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.game import MAX_BOARD
from treegen.core.credit import Credit
from treegen.core.errors import TreegenError, flag
from treegen.core.lexicon import (
    APOSTROPHES,
    MAX_LENGTH,
    MAX_LETTERS,
    MAX_TOTAL_WEIGHT,
    Alphabet,
    Lexicon,
    Words,
)
from treegen.core.provenance import Origin, Provenance
from treegen.core.wording import counted, ranges
from treegen.wordlist.entries import EXAMPLES, Counts, Entries, examples, skipped
from treegen.wordlist.languages import find_language
from treegen.wordlist.spans import Mask, Spans, played_lines
from treegen.wordlist.spelling import Spelling, given_letters, is_break, is_letter

OUTSIDE = "with letters outside the alphabet"
_MARKUP = "<>[]{}\\\x1b"  # as in a corpus's <unk>, which holds no word
_STRAY_SHARE = 0.01  # the most words that may be given up to fit the alphabet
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
    language, unplayable = find_language(how.language), list[str]()
    fold = language.fold_accents
    if how.fold_accents is not None:
        fold = flag(how.fold_accents, "--fold-accents")
    if isinstance(how.alphabet, Alphabet):
        sieve, alphabet, unplayable = _in_alphabet(entries, how, how.alphabet)
        fold = bool(alphabet.folds)
    else:
        given = "" if how.alphabet is None else given_letters(how.alphabet, language)
        spelling = Spelling(language, fold, given, how.built_in)
        sieve, alphabet = _in_new_alphabet(entries, how, spelling)
    if not len(sieve.spans) and not how.built_in:
        raise TreegenError("; ".join(["no words found", *sieve.notes]))

    has_counts = entries.counts is not None
    add = how.split_phrases or (has_counts and not how.ranked)
    by_length = _by_length(sieve.spans, entries.counts, alphabet.letters, lengths, add)
    if lengths and not by_length and not how.built_in:
        sizes = ranges(np.unique(sieve.spans.sizes).tolist())
        raise TreegenError(f"no word has {ranges(lengths)} letters: the list's words have {sizes}")
    provenance = Provenance(
        language.code,
        (Origin(how.built_in, "frequency" if has_counts or how.split_phrases else "uniform"),),
        family_safe=False,
        fold_accents=fold,
        alphabet=None if how.alphabet is None else alphabet.letters,
        split_phrases=how.split_phrases,
    )
    notes = tuple(sieve.notes)
    return Lexicon(alphabet, by_length, provenance, Credit(), notes, tuple(unplayable), has_counts)


def _in_new_alphabet(
    entries: Entries, how: Cleaning, spelling: Spelling
) -> tuple[_Sieve, Alphabet]:
    spans, seen = played_lines(entries.text, spelling.play)
    sieve, seen = _Sieve(spans, entries.notes), "" if how.built_in else seen
    _keep_words(sieve, how)
    letters = spelling.given or spelling.completed("" if how.built_in else _letters_of(sieve.spans))
    sieve.drop(sieve.spans.holding(lambda char: char not in letters), OUTSIDE)
    sieve.notes += spelling.notes(letters, seen, str(how.alphabet or ""))
    return sieve, spelling.alphabet(letters, seen)


def _in_alphabet(
    entries: Entries, how: Cleaning, alphabet: Alphabet
) -> tuple[_Sieve, Alphabet, list[str]]:
    """As a tree file's player reads them. Also gives those that it cannot play."""
    text = re.sub(r"[^\S\n]+", " ", entries.text) if how.whole else entries.text
    sieve = _Sieve(played_lines(text, alphabet.play)[0], entries.notes)
    if how.whole:
        spans, alphabet = sieve.spans, _keep_secrets(sieve, alphabet)
    else:
        _keep_words(sieve, how)
        spans = sieve.spans
        sieve.drop(spans.holding(lambda char: char not in alphabet.letters), OUTSIDE)
    lost = ~np.isin(spans.starts, sieve.spans.starts)
    return sieve, alphabet, spans.texts(lost, 0 if how.built_in else len(spans))


def _keep_words(sieve: _Sieve, how: Cleaning) -> None:
    """Take the words of phrases, such as polar bear and yo-yo, and drop what is not letters."""
    if how.built_in and how.split_phrases:
        sieve.spans = sieve.spans.split(APOSTROPHES.__contains__)
    elif not how.built_in and (phrases := sieve.spans.holding(is_break)).any():
        markup = sieve.spans.holding(_MARKUP.__contains__) & ~sieve.spans.holding(str.isspace)
        if count := int((phrases := phrases & ~markup).sum()):
            shown = examples(sieve.spans.texts(phrases, EXAMPLES), count)
            sieve.notes.append(f"took the words of {counted(count, 'phrase')}: {shown}")
        sieve.drop(markup, "of markup")
        sieve.spans = sieve.spans.split(is_break)
    sieve.drop(sieve.spans.holding(lambda char: not is_letter(char)), "with digits or other signs")
    sieve.drop(sieve.spans.sizes > MAX_LENGTH, f"of more than {MAX_LENGTH} letters")


def _keep_secrets(sieve: _Sieve, alphabet: Alphabet) -> Alphabet:
    """Drop what no board can show, and give the letters with the punctuation that one can."""
    letters = alphabet.letters
    others = sorted(set(sieve.spans.chars) - {*letters, "_"})
    shown = [c for c in others if c.isprintable() and unicodedata.category(c)[0] not in "LM"]
    signs = "".join(shown[:_MOST_SHOWN])
    sieve.drop(sieve.spans.holding(lambda char: char not in letters + signs), OUTSIDE)
    sieve.drop(~sieve.spans.holding(letters.__contains__), "with no letters")
    sieve.drop(sieve.spans.sizes > MAX_BOARD, f"of more than {MAX_BOARD:,} characters")
    words = sieve.spans.split(lambda char: char not in letters)
    too_long = np.isin(sieve.spans.origins, words.origins[words.sizes > MAX_LENGTH])
    sieve.drop(too_long, f"with a word of more than {MAX_LENGTH} letters")
    return alphabet.joined(Alphabet(signs, signs))


def _letters_of(spans: Spans) -> str:
    """The words' letters, less the rarest if there are too many and few words have those."""
    if spans.complete and len(spans.chars) <= MAX_LETTERS:
        return "".join(filter(is_letter, spans.chars))
    counts = spans.char_counts()
    letters = "".join(sorted(sorted(counts, key=lambda char: -counts[char])[:MAX_LETTERS]))
    rare = counts.keys() - set(letters)
    if spans.holding(rare.__contains__).sum() > _STRAY_SHARE * len(spans):
        plain = set(map(Spelling(find_language(None), fold_accents=True).play, counts))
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
    weights = _to_integers(np.ones(len(spans), "i8") if counts is None else counts[spans.origins])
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
