"""Decide which entries are words, and which letters they need."""

from collections.abc import Callable

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.wordlist.notes import EXAMPLES, examples, skipped
from treegen.wordlist.spans import Mask, Spans
from treegen.wordlist.spelling import APOSTROPHES, is_letter

_STRAY_SHARE = 0.01  # the most words that may be given up to fit the alphabet

Notes = list[str]


def only_words(spans: Spans, notes: Notes, insist: bool) -> Spans:
    """Drop entries that are not just letters. With `insist`, most of them must be."""
    other = spans.holding(lambda char: not is_letter(char))
    if insist and 2 * other.sum() > len(spans):
        _check_mostly_possessives(spans, other)
    spans = _drop(spans, other, "with digits, spaces or punctuation", notes)
    return _drop(spans, spans.sizes > MAX_LENGTH, f"of more than {MAX_LENGTH} letters", notes)


def _check_mostly_possessives(spans: Spans, other: Mask) -> None:
    """A spelling dictionary lists "stone's" beside "stone", so skipping those loses nothing."""
    ends = spans.starts + spans.sizes
    apostrophe = np.isin(spans.codes[ends - 2], [ord(char) for char in APOSTROPHES])
    lost = other & ~(apostrophe & (spans.codes[ends - 1] == ord("s")))
    if lost.sum() > (~other).sum():
        shown = examples(spans.texts(lost, EXAMPLES), int(lost.sum()))
        raise TreegenError(
            f"{other.sum():,} of {len(spans):,} entries would be skipped for digits, spaces or "
            f"punctuation ({shown}): pass --split-phrases to take their words"
        )


def only_letters(spans: Spans, letters: str, notes: Notes) -> Spans:
    foreign = spans.holding(_outside(letters))
    return _drop(spans, foreign, "with letters outside the alphabet", notes)


def unspelt(spans: Spans, letters: str) -> tuple[str, ...]:
    """The words that `only_letters` drops."""
    return tuple(spans.texts(spans.holding(_outside(letters)), len(spans)))


def letters_of(spans: Spans) -> str:
    """The words' letters, less the rarest if there are too many and few words have those."""
    if spans.complete and len(spans.chars) <= MAX_LETTERS:
        return "".join(filter(is_letter, spans.chars))
    counts = spans.char_counts()
    letters = "".join(sorted(sorted(counts, key=lambda char: -counts[char])[:MAX_LETTERS]))
    if len(counts) > MAX_LETTERS:
        lost = int(spans.holding(_outside(letters)).sum())
        if lost > _STRAY_SHARE * len(spans):
            raise TreegenError(
                f"the list has {len(counts):,} different letters, and a tree holds {MAX_LETTERS}: "
                "pass --fold-accents, or choose the letters with --alphabet"
            )
    return letters


def _outside(letters: str) -> Callable[[str], bool]:
    return lambda char: char not in letters


def _drop(spans: Spans, dropped: Mask, reason: str, notes: Notes) -> Spans:
    shown = spans.texts(dropped, EXAMPLES)
    notes.extend(skipped(int(dropped.sum()), "entry", reason, shown))
    return spans.take(~dropped)
