"""What every form of list is reduced to, before any spelling is looked at."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from numpy.typing import NDArray

from player.terminal import printable
from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.limits import MAX_CELLS as MAX_CELLS
from treegen.wordlist.notes import EXAMPLES as EXAMPLES
from treegen.wordlist.notes import examples as examples
from treegen.wordlist.notes import quote as quote
from treegen.wordlist.notes import skipped as skipped

check_limit = limits.check

Source = str | os.PathLike[str] | Mapping[str, float] | Iterable[str]
Columns = str | int | Sequence[str | int] | None
Counts = NDArray[Any]  # of int64 or float64
CREDIT_LINE = "# Credit: "


class Reading(NamedTuple):
    """What the user said about a file's form."""

    encoding: str | None = None
    word_column: Columns = None
    weight_column: str | int | None = None
    ranked: bool = False
    counted: bool = True  # False where weights will not be used, so that doubts do not matter
    phrases: bool = False  # whether an entry is expected to hold spaces and punctuation
    titles: bool = True  # whether a first line that merely looks like a title may be skipped

    @property
    def word_columns(self) -> list[str]:
        given = [self.word_column] if isinstance(self.word_column, str | int) else self.word_column
        return [str(name).strip() for name in given or ()]

    @property
    def prose(self) -> bool:
        """Whether a comma and a space are more likely punctuation than the end of a cell."""
        return self.phrases and not self.word_columns

    @property
    def names_columns(self) -> bool:
        return bool(self.word_columns) or self.weight_column is not None


class Entries(NamedTuple):
    """A list's entries as they were written, in one string so that millions stay cheap."""

    text: str = ""  # in Unicode's composed form; each entry ends with a newline
    counts: Counts | None = None
    notes: tuple[str, ...] = ()
    advice: str = ""  # another option to offer if these are no words, ending in ", or "
    credit: str = ""
    about: Mapping[str, str] = {}  # the `# Key: value` lines that a file starts with

    @classmethod
    def of(cls, texts: Sequence[str], counts: Counts | None, notes: Iterable[str]) -> "Entries":
        limits.check(len(texts), limits.MAX_ENTRIES, "entries")
        return cls("\n".join([*texts, ""]), counts, tuple(notes))

    def noting(self, notes: Iterable[str]) -> "Entries":
        return self._replace(notes=(*self.notes, *notes))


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
