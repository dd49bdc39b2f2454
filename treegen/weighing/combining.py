"""Combine lists, each with its share of the weight."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from numbers import Real

import numpy as np

from player.terminal import printable
from treegen.core.credit import TRANSLATIONS, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Alphabet, Lexicon, Words, merged
from treegen.wordlist.entries import Source
from treegen.wordlist.spelling import is_letter

_TOTAL = 10**13
_ROUNDING = 0.015  # three shares of 33% are taken as the whole


@dataclass(frozen=True)
class Part:
    """One of several lists. A source of None is the built-in list.

    The lists with no `share` divide what the others leave. `weights` overrides the common choice.
    """

    source: Source | None = None
    share: float | None = None
    weights: str | None = None

    def __str__(self) -> str:
        if isinstance(self.source, str | os.PathLike):
            return os.fspath(self.source)
        return "default" if self.source is None else "words"


Lists = Source | Part | Sequence[Part]


def as_parts(lists: Lists | None) -> list[Part]:
    if isinstance(lists, Part):
        return [lists]
    if isinstance(lists, list | tuple) and lists and isinstance(lists[0], Part):
        if not all(isinstance(part, Part) for part in lists):
            raise TreegenError("to combine lists, make each one a Part")
        return list(lists)
    return [Part(lists)]  # type: ignore[arg-type]


def shares_of(parts: Sequence[Part]) -> list[float]:
    given = [part.share for part in parts if part.share is not None]
    if not all(isinstance(share, Real) and 0 < float(share) <= 1 for share in given):
        raise TreegenError("a list's share is more than 0 and at most 1, such as 0.3 or 30%")
    total, others = math.fsum(given), len(parts) - len(given)
    if others and total >= 1:
        raise TreegenError(f"the shares add up to {total:.0%}, and leave none for the other lists")
    if not others and abs(total - 1) > _ROUNDING:
        raise TreegenError(
            f"the shares add up to {total:.0%}, not 100%: a list with no share, such as "
            "--words default, takes what the others leave"
        )
    return [(1 - total) / others if part.share is None else float(part.share) for part in parts]


def combine(parts: Sequence[Part], lexicons: Sequence[Lexicon]) -> Lexicon:
    """One list, in which a word has the sum of its weights in each."""
    alphabet = reduce(Alphabet.joined, [lexicon.alphabet for lexicon in lexicons])
    letters = sum(map(is_letter, alphabet.letters))  # secrets have their punctuation there too
    if letters > MAX_LETTERS or len(alphabet.letters) > 255:
        raise TreegenError(
            f"together the lists have {letters} letters, and a tree holds {MAX_LETTERS}: "
            "pass --fold-accents or --alphabet"
        )
    groups, origins, notes, typed = [], [], [], []
    for part, share, lexicon in zip(parts, shares_of(parts), lexicons, strict=True):
        by_length = lexicon.in_alphabet(alphabet).by_length
        # Products and quotients of floats, unlike their powers, are the same on every machine.
        scale = share * _TOTAL / sum(int(words.weights.sum()) for words in by_length.values())
        for rows, weights in by_length.values():
            groups.append(Words(rows, np.maximum(np.rint(weights * scale).astype(np.int64), 1)))
        origins += [one._replace(share=one.share * share) for one in lexicon.provenance.lists]
        typed += [(own * share, text, counts) for own, text, counts in lexicon.typed]
        told = () if part.source is None else (f"has {100 * share:.3g}% of the weight",)
        notes += [f"{printable(str(part))}: {note}" for note in lexicon.notes + told]
    # A built-in list is the one that names a language.
    first = min(lexicons, key=lambda one: (not one.provenance.built_in, not one.language))
    # An export finds its dictionaries' licences by the language, and takes them all if it has none.
    drawn_on = {one.language for one in lexicons if TRANSLATIONS.full in one.credit.full}
    is_one_language = first.provenance.built_in or drawn_on <= {first.language}
    provenance = replace(
        first.provenance,
        language=first.language if is_one_language else None,
        lists=tuple(origins),
        family_safe=all(one.provenance.family_safe for one in lexicons),
        split_phrases=any(one.provenance.split_phrases for one in lexicons),
        meaning=any(one.provenance.meaning for one in lexicons),
        unmet=frozenset.intersection(*(one.provenance.unmet for one in lexicons)),
    )
    credit = joint_credit(lexicon.credit for lexicon in lexicons)
    unplayable = tuple(dict.fromkeys(word for lexicon in lexicons for word in lexicon.unplayable))
    whole = Lexicon(alphabet, merged(groups), provenance, credit, (), unplayable, typed=(*typed,))
    return whole.noting(*dict.fromkeys(notes))
