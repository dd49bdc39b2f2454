"""What every form of list is reduced to, before any spelling is looked at."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.wordlist import limits

Source = str | os.PathLike[str] | Mapping[str, float] | Iterable[str]
Counts = NDArray[np.int64] | NDArray[np.float64]


@dataclass(frozen=True)
class Reading:
    """What the user said about a file's form."""

    encoding: str | None = None
    word_column: str | int | None = None
    weight_column: str | int | None = None
    ranked: bool = False
    counted: bool = True
    """False where weights will not be used, so that doubts about them do not matter."""
    phrases: bool = False
    """Whether an entry is expected to hold spaces and punctuation."""
    titles: bool = True
    """Whether a first line that merely looks like a title may be skipped."""

    @property
    def prose(self) -> bool:
        """Whether a comma and a space are more likely punctuation than the end of a cell."""
        return self.phrases and self.word_column is None

    @property
    def names_columns(self) -> bool:
        return self.word_column is not None or self.weight_column is not None


class Entries(NamedTuple):
    """A list's entries as they were written, in one string so that millions stay cheap."""

    text: str  # in Unicode's composed form; each entry ends with a newline
    counts: Counts | None
    notes: tuple[str, ...]

    @classmethod
    def of(cls, texts: Sequence[str], counts: Counts | None, notes: Iterable[str]) -> "Entries":
        limits.check(len(texts), limits.MAX_ENTRIES, "entries")
        text = "\n".join(texts) + "\n" if texts else ""
        if text.count("\n") != len(texts):
            text = "".join(entry.replace("\n", " ") + "\n" for entry in texts)
        return cls(text, counts, tuple(notes))
