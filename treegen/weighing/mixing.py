"""Combine lists, each with its share of the weight."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from player.terminal import printable
from treegen.core.credit import joint_credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, OWN_LIST, Alphabet, Lexicon, Words
from treegen.weighing.centibels import Integers
from treegen.wordlist import Secrets, Source, as_lexicon, grouping

_TOTAL = 10**13
_ROUNDING = 0.015  # three shares of 33% are taken as the whole


@dataclass(frozen=True)
class Part:
    """One of several lists. A source of None is the default list.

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
    if not all(0 < share <= 1 for share in given):
        raise TreegenError("a list's share is more than 0 and at most 1, such as 0.3 or 30%")
    total, others = math.fsum(given), len(parts) - len(given)
    if others and total >= 1:
        raise TreegenError(f"the shares add up to {total:.0%}, and leave none for the other lists")
    if not others and abs(total - 1) > _ROUNDING:
        raise TreegenError(
            f"the shares add up to {total:.0%}, not 100%: a list with no share, such as "
            "--words default, takes what the others leave"
        )
    return [(1 - total) / others if part.share is None else part.share for part in parts]


def mix_words(parts: Sequence[Part], lexicons: Sequence[Lexicon]) -> Lexicon:
    """One list, in which a word has the sum of its weights in each."""
    alphabet, shares = _joint_alphabet([lexicon.alphabet for lexicon in lexicons]), shares_of(parts)
    pieces: dict[int, list[Words]] = {}
    for lexicon, share in zip(lexicons, shares, strict=True):
        by_length = as_lexicon(lexicon, alphabet).by_length
        total = sum(int(words.weights.sum()) for words in by_length.values())
        for length, (letters, weights) in by_length.items():
            pieces.setdefault(length, []).append(Words(letters, _scaled(weights, share, total)))
    return Lexicon(
        alphabet,
        {
            length: grouping.distinct(Words(*map(np.concatenate, zip(*found, strict=True))), True)
            for length, found in sorted(pieces.items())
        },
        next((lexicon.language for lexicon in lexicons if lexicon.language), None),
        joint_credit(lexicon.credit for lexicon in lexicons),
        _notes(parts, [lexicon.notes for lexicon in lexicons]),
        tuple(dict.fromkeys(word for lexicon in lexicons for word in lexicon.unspelt)),
        weighting=", ".join(
            f"{part.weights}{OWN_LIST * (part.source is not None)} {_percent(share)}"
            for part, share in zip(parts, shares, strict=True)
        ),
    )


def mix_secrets(parts: Sequence[Part], sets: Sequence[Secrets]) -> Secrets:
    mixed: dict[str, int] = {}
    for secrets, share in zip(sets, shares_of(parts), strict=True):
        weights = np.array(list(secrets.weights.values()), np.int64)
        scaled = _scaled(weights, share, int(weights.sum())).tolist()
        for secret, weight in zip(secrets.weights, scaled, strict=True):
            mixed[secret] = mixed.get(secret, 0) + weight
    notes = _notes(parts, [secrets.notes for secrets in sets])
    return Secrets(dict(sorted(mixed.items())), notes, sum(secrets.skipped for secrets in sets))


def _scaled(weights: Integers, share: float, total: int) -> Integers:
    """Products and quotients of floats, unlike their powers, are the same on every machine."""
    scaled: Integers = np.rint(weights * (share * _TOTAL / total)).astype(np.int64)
    return np.maximum(scaled, 1)


def _joint_alphabet(alphabets: Sequence[Alphabet]) -> Alphabet:
    """Every list's letters, but for any that another list plays as something else."""
    folds: Mapping[str, str] = {c: play for a in alphabets for c, play in a.folds.items()}
    capitals = {c: big for a in alphabets for c, big in zip(a.letters, a.capitals, strict=True)}
    letters = sorted(capitals.keys() - folds.keys())
    if len(letters) > MAX_LETTERS:
        raise TreegenError(
            f"together the lists have {len(letters)} letters, and a tree holds {MAX_LETTERS}: "
            "pass --fold-accents or --alphabet"
        )
    folded = {
        c: "".join(folds.get(part, part) for part in play) for c, play in sorted(folds.items())
    }
    return Alphabet("".join(letters), "".join(map(capitals.__getitem__, letters)), folded)


def _notes(parts: Sequence[Part], notes: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(
        f"{printable(str(part))}: {note}"
        for part, share, own in zip(parts, shares_of(parts), notes, strict=True)
        for note in (*own, f"has {_percent(share)} of the weight")
    )


def _percent(share: float) -> str:
    return f"{100 * share:.3g}%"
