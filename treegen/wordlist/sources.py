"""From a file, or from Python values, to entries."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from numbers import Integral
from pathlib import PurePath

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.own_player import printable
from treegen.wordlist import limits
from treegen.wordlist.entries import Counts, Entries, Reading, Source
from treegen.wordlist.forms.clean import read_clean
from treegen.wordlist.forms.documents import is_json, read_json
from treegen.wordlist.forms.lines import read_lines
from treegen.wordlist.forms.numbers import MAX_DIGITS, check_weights
from treegen.wordlist.forms.text import read_text, tidy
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
        entries = _from_file(os.fspath(source), reading)
    else:
        entries = _from_values(source, reading)
    if reading.ranked and entries.counts is None:
        counts = zipf(np.arange(1, entries.text.count("\n") + 1))
        return Entries(entries.text, counts, (*entries.notes, "took the order as a rank"))
    return entries


def read_exclusions(
    exclude: Source | None, source: Source | None, encoding: str | None
) -> str | None:
    """The entries to leave out of `source`, a line each."""
    if exclude is None:
        return None
    if isinstance(exclude, str) and isinstance(source, str) and exclude == source == "-":
        raise TreegenError("the list and --exclude cannot both be standard input")
    with naming(exclude):
        return read_entries(exclude, Reading(encoding, counted=False, titles=False)).text


def _from_file(path: str, reading: Reading) -> Entries:
    text = read_text(path, reading.encoding)
    suffix = PurePath(path.lower().removesuffix(".gz")).suffix
    limits.check(text.count("\n"), limits.MAX_ENTRIES, "lines")
    if is_json(text, suffix):
        return read_json(text, reading)
    return read_clean(text, reading) or read_lines(text, suffix, reading)


def _from_values(source: Iterable[str], reading: Reading) -> Entries:
    words = list(islice(source, limits.MAX_ENTRIES + 1))
    for word in words:
        if not isinstance(word, str):
            raise TreegenError(f"a word must be a string, not {type(word).__name__}")
    counts = None
    if isinstance(source, Mapping) and not reading.ranked:
        counts = _counts(words, list(source.values()))
    texts = [word if word.isascii() and word.isalpha() else tidy(word).strip() for word in words]
    return Entries.of(texts, counts, ())


def _counts(words: list[str], values: list[float]) -> Counts:
    whole = all(isinstance(value, Integral) and abs(value) < 10**MAX_DIGITS for value in values)
    try:
        counts: Counts = np.fromiter(values, np.int64) if whole else np.fromiter(values, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise TreegenError("every weight must be a number that a float can hold") from None
    check_weights(counts, lambda index: quote(words[index]))
    return counts
