"""Decide which entries are words, and which letters they need."""

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LENGTH, MAX_LETTERS
from treegen.wordlist.languages import Language
from treegen.wordlist.notes import EXAMPLES, examples, skipped
from treegen.wordlist.spans import Mask, Spans
from treegen.wordlist.spelling import APOSTROPHES, Rules, is_accent, is_letter

_STRAY_SHARE = 0.01  # the most words that may be given up to fit the alphabet
_LOOSE_ACCENT = "with an accent that would need a cell of its own (--fold-accents drops it)"


def only_words(spans: Spans, notes: list[str], insist: bool, advice: str) -> Spans:
    """Drop entries that are not just letters. With `insist`, most of them must be."""
    loose = spans.holding(lambda char: is_accent(char) and not is_letter(char))
    spans = drop(spans, loose, _LOOSE_ACCENT, notes)
    other = spans.holding(lambda char: not is_letter(char))
    if insist and 2 * other.sum() > len(spans):
        # A spelling dictionary lists "stone's" beside "stone", so skipping those loses nothing.
        ends = spans.starts + spans.sizes
        apostrophe = np.isin(spans.codes[ends - 2], [ord(char) for char in APOSTROPHES])
        lost = other & ~(apostrophe & (spans.codes[ends - 1] == ord("s")))
        if lost.sum() > (~other).sum():
            raise TreegenError(
                f"{other.sum():,} of {len(spans):,} entries would be skipped for digits, spaces or "
                f"punctuation ({examples(spans.texts(lost, EXAMPLES + 1))}): pass {advice}"
                "--split-phrases if they are phrases and you want their every word"
            )
    spans = drop(spans, other, "with digits, spaces or punctuation", notes)
    return drop(spans, spans.sizes > MAX_LENGTH, f"of more than {MAX_LENGTH} letters", notes)


def letters_of(spans: Spans) -> str:
    """The words' letters, less the rarest if there are too many and few words have those."""
    if spans.complete and len(spans.chars) <= MAX_LETTERS:
        return "".join(filter(is_letter, spans.chars))
    counts = spans.char_counts()
    letters = "".join(sorted(sorted(counts, key=lambda char: -counts[char])[:MAX_LETTERS]))
    rare = counts.keys() - set(letters)
    if spans.holding(rare.__contains__).sum() > _STRAY_SHARE * len(spans):
        plain = set(map(Rules(Language(), fold_accents=True).play, counts))
        way = "pass --fold-accents" if len(plain) <= MAX_LETTERS else "spell it in an alphabet"
        raise TreegenError(
            f"the list has {len(counts):,} different letters, and a tree holds {MAX_LETTERS}: "
            f"{way}, or keep only the words that the letters of --alphabet spell"
        )
    return letters


def drop(spans: Spans, dropped: Mask, reason: str, notes: list[str]) -> Spans:
    notes += skipped("entry", reason, spans.texts(dropped, EXAMPLES), int(dropped.sum()))
    return spans.take(~dropped)
