"""Read a word list into a Lexicon."""

import math
import os
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from treegen.errors import TreegenError
from treegen.lexicon import MAX_LENGTH, Alphabet, Credit, Lexicon, Words

Source = str | os.PathLike[str] | Mapping[str, float] | Iterable[str] | None


def read_words(
    source: Source = None,
    *,
    lengths: Iterable[int] | None = None,
    top: int | None = None,
    **options: Any,
) -> Lexicon:
    """Read `word` or `word count` lines, or wordfreq's English list."""
    wanted = set(range(1, MAX_LENGTH + 1) if lengths is None else lengths)
    found = {w: n for w, n in _pairs(source).items() if w.isalpha() and len(w) in wanted}
    if not found:
        raise TreegenError("the list has no word of the lengths asked for")
    kept = sorted(sorted(found), key=lambda word: -found[word])[:top]
    letters = "".join(sorted(set("".join(kept))))
    codes = np.array([ord(letter) for letter in letters])
    by_length = {}
    for length in sorted({len(word) for word in kept}):
        words = sorted(word for word in kept if len(word) == length)
        rows = np.searchsorted(codes, np.array(words).view("<u4").reshape(-1, length))
        weights = np.array([max(1, math.ceil(found[word])) for word in words], dtype=np.int64)
        by_length[length] = Words(rows.astype(np.uint8), weights)
    capitals = "".join(c.upper() if len(c.upper()) == 1 else c for c in letters)
    if source is not None:
        return Lexicon(Alphabet(letters, capitals), by_length)
    short = "wordfreq by Robyn Speer, CC BY-SA 4.0"
    return Lexicon(Alphabet(letters, capitals), by_length, "en", Credit(short, short))


def _pairs(source: Source) -> Mapping[str, float]:
    if source is None:
        import wordfreq

        return {
            word: weight
            for index, bucket in enumerate(wordfreq.get_frequency_list("en"))
            for weight in [round(10 ** (12 - Decimal(index) / 100))]
            for word in bucket
            if word.isascii()
        }
    if isinstance(source, Mapping):
        return source
    if not isinstance(source, str | os.PathLike):
        return dict.fromkeys(source, 1)
    text = sys.stdin.read() if source == "-" else Path(source).read_text("utf-8")
    rows = [line.split() for line in text.lower().splitlines()]
    return {row[0]: int(row[1]) if row[1:] else 1 for row in rows if row}
