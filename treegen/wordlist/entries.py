"""What the reader is told, what it gives back, how much it takes, and how it quotes a list."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.core.wording import counted

Source = str | os.PathLike[str] | Mapping[str, float] | Iterable[str]
Columns = str | int | Sequence[str | int] | None
Counts = NDArray[Any]  # of int64 or float64

LIMITS = {
    "bytes": 256 << 20,  # after unzipping; Debian's Polish list, the largest we know, has 60 MB
    "entries": 10_000_000,  # the Polish list has 4.3 million
    "characters": 10_000_000,  # in a line or a source file: enough for a large list on one line
    "cells": 30_000_000,
    "columns": 1000,
    "variables": 10_000,
    "levels of nesting": 16,
}
EXAMPLES = 3


class Reading(NamedTuple):
    """What the user said about a file's form."""

    encoding: str | None = None
    word_column: Columns = None
    weight_column: str | int | None = None
    ranked: bool = False
    separator: str | None = None
    counted: bool = True  # False where weights will not be used, so that ambiguities do not matter
    titles: bool = True  # whether a first line that merely looks like a title may be skipped
    sheet: bool = False  # a spreadsheet or CSV file, where even a lone column may have a header
    alone: bool = True  # False where an option for this file would also apply to others
    parts: tuple[str, ...] = ()  # those of `word_column` that proved to be sheets, keys or such

    @property
    def word_columns(self) -> list[str]:
        given = [self.word_column] if isinstance(self.word_column, str | int) else self.word_column
        return [name for name in map(str, given or ()) if name not in self.parts]

    @property
    def names_columns(self) -> bool:
        return bool(self.word_columns or self.separator) or self.weight_column is not None

    def taking(self, *columns: str) -> "Reading":
        """This reading, with its words in these columns."""
        return self._replace(word_column=(*self.parts, *columns))


class Ambiguity(TreegenError):
    """No reading is plainly right. The user is shown those of `readings` that give words."""

    def __init__(self, cause: str, readings: Iterable[Reading]) -> None:
        super().__init__(cause)
        self.readings = list(readings)


class Entries(NamedTuple):
    """A list's entries as they were written, in one string so that millions stay cheap."""

    text: str = ""  # in Unicode's composed form; each entry ends with a newline
    counts: Counts | None = None
    notes: tuple[str, ...] = ()
    about: Mapping[str, str] = {}  # the `# Key: value` lines that a file starts with

    @classmethod
    def of(cls, texts: Sequence[str], counts: Counts | None, notes: Iterable[str]) -> "Entries":
        check_limit(len(texts), "entries")
        return cls("\n".join([*texts, ""]), counts, tuple(notes))

    def noting(self, notes: Iterable[str]) -> "Entries":
        return self._replace(notes=(*self.notes, *notes))

    def leaving_out(self, names: Iterable[str]) -> "Entries":
        """With a note that names these columns, keys, sheets or variables."""
        shown = examples(list(dict.fromkeys(names)), most=100)
        return self.noting([f"left out {shown}"] if shown else [])

    def without(self, places: Collection[int]) -> "Entries":
        kept = (text for at, text in enumerate(self.text.split("\n")) if at not in places)
        counts = None if self.counts is None else np.delete(self.counts, list(places))
        return self._replace(text="\n".join(kept), counts=counts)


def check_limit(amount: int, limit: str, what: str = "") -> None:
    if amount > LIMITS[limit]:
        raise TreegenError(f"more than {LIMITS[limit]:,} {what or limit}, which is the limit")


def check_table(width: int, height: int) -> None:
    check_limit(width, "columns")
    check_limit(width * height, "cells")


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


def quote(text: str) -> str:
    return f'"{printable(text[:40])}{"..." if len(text) > 40 else ""}"'


def examples(texts: Sequence[str], count: int = 0, most: int = EXAMPLES) -> str:
    """The first few texts. `count` is how many there are, if these are not all."""
    return ", ".join(map(quote, texts[:most])) + (", ..." if (count or len(texts)) > most else "")


def skipped(noun: str, reason: str, texts: Sequence[str], count: int = 0) -> tuple[str, ...]:
    """A note on what was skipped, if anything was."""
    note = f"skipped {counted(count or len(texts), noun)} {reason}: {examples(texts, count)}"
    return (note,) if texts else ()


def placed(what: str, unit: str, texts: Mapping[int, str]) -> tuple[str, ...]:
    """A note on what was done to some lines or rows, with the first few and their numbers."""
    shown = [f"{unit} {place} {quote(texts[place])}" for place in islice(texts, EXAMPLES)]
    return (f"{what}: {', '.join(shown)}{', ...' * (len(texts) > EXAMPLES)}",) if texts else ()
