"""From a file, or from Python values, to entries."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from numbers import Integral

import numpy as np

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading, Source
from treegen.wordlist.forms import read_file
from treegen.wordlist.forms.numbers import MAX_DIGITS, check_weights
from treegen.wordlist.forms.sheets import read_frame
from treegen.wordlist.forms.text import as_cell
from treegen.wordlist.notes import quote
from treegen.wordlist.weights import zipf


@contextmanager
def naming(source: Source | None) -> Iterator[None]:
    """Start any error with the name of the file that it is about."""
    try:
        yield
    except TreegenError as error:
        if not isinstance(source, str | os.PathLike):
            raise
        name = "standard input" if source == "-" else printable(os.fspath(source))
        raise TreegenError(f"{name}: {error}") from None


def read_entries(source: Source, reading: Reading) -> Entries:
    if reading.ranked and reading.weight_column is not None:
        raise TreegenError("--ranked and --weight-column both give the weights: pass one of them")
    if isinstance(source, str | os.PathLike):
        entries = read_file(os.fspath(source), reading)
    else:
        entries = (read_frame if hasattr(source, "to_csv") else _from_values)(source, reading)
    if reading.ranked and entries.counts is None:
        counts = zipf(np.arange(1, entries.text.count("\n") + 1))
        return entries._replace(counts=counts).noting(["took the order as a rank"])
    return entries


def _from_values(source: Iterable[str], reading: Reading) -> Entries:
    words = list(islice(source, limits.MAX_ENTRIES + 1))
    if others := [type(word).__name__ for word in words if not isinstance(word, str)]:
        raise TreegenError(f"a word must be a string, not {others[0]}")
    if not isinstance(source, Mapping) or reading.ranked:
        return Entries.of(list(map(as_cell, words)), None, ())
    whole = all(isinstance(n, Integral) and abs(n) < 10**MAX_DIGITS for n in source.values())
    try:
        counts = np.fromiter(source.values(), np.int64 if whole else np.float64)
    except (TypeError, ValueError, OverflowError):
        raise TreegenError("every weight must be a number that a float can hold") from None
    check_weights(counts, lambda index: quote(words[index]))
    return Entries.of(list(map(as_cell, words)), counts, ())
