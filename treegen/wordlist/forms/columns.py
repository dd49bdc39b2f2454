"""Find the words and the weights among a table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Counts, Entries, Reading
from treegen.wordlist.forms import headers, numbers
from treegen.wordlist.notes import quote, skipped
from treegen.wordlist.weights import zipf

MAX_COLUMNS = 1000
_NO_TABLE = "if every cell is a word, put each on a line of its own"
_SAMPLE = 500
_NO_ACCIDENT = 10  # counts are not consecutive by chance over this many rows

Row = Sequence[str]
_T = TypeVar("_T")


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """A few hundred items, evenly spread."""
    return items[:: len(items) // _SAMPLE + 1]


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def column_kinds(rows: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The columns that mostly hold text, and those that mostly hold numbers."""
    rows = sample(rows)
    width = max(map(len, rows), default=0)
    if width > MAX_COLUMNS:
        raise TreegenError(f"more than {MAX_COLUMNS:,} columns, which is the limit; {_NO_TABLE}")
    texts, counts = [], []
    for column in range(width):
        cells = [row[column] for row in rows if cell(row, column)]
        numeric = sum(map(numbers.is_number, cells))
        if 2 * numeric >= len(rows):
            counts.append(column)
        elif 2 * sum(any(map(str.isalpha, text)) for text in cells) > len(rows):
            texts.append(column)
    return texts, counts


def is_numbering(values: Counts | None) -> bool:
    """Whether these are consecutive integers, as ranks and ids are."""
    if values is None or len(values) < 2:
        return False
    if values.max() - values.min() != len(values) - 1:
        return False
    return bool((np.diff(np.sort(values) if len(values) >= _NO_ACCIDENT else values) == 1).all())


def is_rising(values: Counts) -> bool:
    """Counts are seldom sorted upwards with no tie; the ranks left in a filtered list are."""
    return len(values) > 2 and bool((np.diff(values) > 0).all())


def label(header: Row, column: int) -> str:
    name = cell(header, column)
    return f"column {column + 1}" + (f" ({quote(name)})" if name else "")


def describe(form: str, header: Row, word: int, weight: int | None) -> str:
    weights = "" if weight is None else f", weights in {label(header, weight)}"
    return f"read {form}: words in {label(header, word)}{weights}"


@dataclass(frozen=True)
class Table:
    """Rows of data, with no title or header among them."""

    form: str
    header: Row  # empty if there is none
    rows: Sequence[Row]
    places: Sequence[int]  # each row's number, for messages
    unit: str = "line"

    def entries(self, reading: Reading) -> Entries:
        word = self._word_column(reading)
        rows = [index for index, row in enumerate(self.rows) if cell(row, word)]
        blank = [" ".join(row).strip() for row in self.rows if not cell(row, word)]
        notes = skipped(len(blank), "row", "with no word", blank)
        weight = self._weight_column(word, reading)
        if weight is None:
            counts, more = self._without_weights(rows, reading)
        else:
            rows, counts, more = self._with_weights(rows, word, weight)
        summary = describe(self.form, self.header, word, weight)
        texts = [self.rows[index][word] for index in rows]
        return Entries.of(texts, counts, (summary, *notes, *more))

    @cached_property
    def _kinds(self) -> tuple[list[int], list[int]]:
        return column_kinds(self.rows)

    @cached_property
    def _width(self) -> int:
        return max(map(len, self.rows))

    def _named(self, names: frozenset[str]) -> list[int]:
        return [column for column, name in enumerate(self.header) if headers.key(name) in names]

    def _ranks(self) -> list[int]:
        return [column for column, name in enumerate(self.header) if headers.is_rank(name)]

    def _labels(self, columns: Sequence[int]) -> str:
        return " or ".join(label(self.header, column) for column in columns[:6])

    def _find(self, wanted: str | int, option: str) -> int:
        """The column that an option names or numbers."""
        text = str(wanted).strip()
        if text.isascii() and text.isdigit() and len(text) < 9 and 1 <= int(text) <= self._width:
            return int(text) - 1
        found = self._named(frozenset([headers.key(text)]))
        if len(found) != 1:
            problem = "names two columns" if found else "is no column"
            raise TreegenError(
                f"{option} {quote(text)} {problem}: choose {self._labels(range(self._width))}"
            )
        return found[0]

    def _word_column(self, reading: Reading) -> int:
        if reading.word_column is not None:
            return self._find(reading.word_column, "--word-column")
        texts = self._kinds[0]
        named = [column for column in self._named(headers.WORD) if column in texts]
        if texts and not self._kinds[1]:  # a sheet of words may have columns of unequal length
            found = {c for row in self.rows for c, text in enumerate(row) if text.isalpha()}
            texts = sorted(found.union(texts))
        choices = named or texts or self._named(headers.WORD)
        if not choices:
            raise TreegenError("no column holds mostly words: name one with --word-column")
        if len(choices) > 1:
            raise TreegenError(
                f"the words could be in {self._labels(choices)}: choose with --word-column"
                + ("" if self._kinds[1] else f"; {_NO_TABLE}")
            )
        return choices[0]

    def _weight_column(self, word: int, reading: Reading) -> int | None:
        if reading.weight_column is not None:
            column = self._find(reading.weight_column, "--weight-column")
            if column == word:
                raise TreegenError(f"{label(self.header, word)} cannot be both word and weight")
            return column
        if reading.ranked or not reading.counted:
            return None
        ruled_out = [word, *self._named(headers.NOT_WEIGHT), *self._ranks()]
        choices = [column for column in self._named(headers.WEIGHT) if column != word]
        if not choices:
            choices = self._unnumbered([c for c in self._kinds[1] if c not in ruled_out], word)
        if len(choices) > 1:
            raise TreegenError(
                f"the weights could be in {self._labels(choices)}: choose with --weight-column"
            )
        return choices[0] if choices else None

    def _unnumbered(self, columns: list[int], word: int) -> list[int]:
        """Those of the columns that do not merely number the rows."""
        others = [column for column in columns if not is_numbering(self._numbers(column))]
        after = [column for column in columns if column > word]
        if others or not after:
            return others
        if len(self.rows) >= _NO_ACCIDENT:
            raise TreegenError(
                f"{label(self.header, after[0])} holds consecutive numbers: pass --ranked if they "
                f"are ranks, --weights uniform if ids, or --weight-column {after[0] + 1} if counts"
            )
        return after

    def _numbers(self, column: int) -> Counts | None:
        """A column's integers, whether written 1, 1. or 1), leaving out any footer."""
        cells = (cell(row, column).rstrip(".)") for row in self.rows)
        return numbers.whole_numbers([text for text in cells if text[:1].isdigit()])

    def _place(self, index: int) -> str:
        return f"{self.unit} {self.places[index]}"

    def _without_weights(
        self, rows: list[int], reading: Reading
    ) -> tuple[Counts | None, tuple[str, ...]]:
        """No counts, unless the list is ranked and a column gives the ranks."""
        if reading.ranked:
            numbering = [c for c in self._kinds[1] if is_numbering(self._numbers(c))]
            for column in self._ranks() or numbering:
                ranks = numbers.whole_numbers([cell(self.rows[i], column) for i in rows])
                if ranks is not None:
                    note = f"took the ranks from {label(self.header, column)}"
                    return zipf(ranks - ranks.min() + 1), (note,)
        used = {c for row in sample(self.rows) for c, t in enumerate(row) if numbers.is_number(t)}
        if not used or not reading.counted:
            return None, ()
        note = f"took no weights from the numbers in {self._labels(sorted(used))}"
        return None, (note if reading.ranked else f"{note}: see --ranked and --weight-column",)

    def _with_weights(
        self, rows: list[int], word: int, weight: int
    ) -> tuple[list[int], Counts, tuple[str, ...]]:
        kept, remarks = [], []
        for index in rows:
            if numbers.is_number(cell(self.rows[index], weight)):
                kept.append(index)
            else:
                remarks.append(self._remark(index, word, weight))
        self._check_unbroken(kept, weight)
        cells = [self.rows[index][weight] for index in kept]
        counts = numbers.parse_weights(cells, lambda at: self._place(kept[at]))
        notes = skipped(len(remarks), self.unit, "with no weight", remarks)
        if kept and _is_total(self.rows[kept[-1]][word], counts):
            notes += (f"skipped the total on {self._place(kept.pop())}",)
            counts = counts[:-1]
        if is_rising(counts) and weight not in self._named(headers.WEIGHT):
            notes += ("the weights rise down the list: if they are ranks, pass --ranked",)
        if headers.is_logarithm(cell(self.header, weight)):
            notes += ("the weights look like logarithms, and are used as they stand",)
        return kept, counts, notes

    def _remark(self, index: int, word: int, weight: int) -> str:
        """The text of a row with no weight. It may be prose, but not a word whose count is lost."""
        row = self.rows[index]
        if row[word].isalpha():
            raise missing_weight(self._place(index), row[word], cell(row, weight))
        return " ".join(row).strip()

    def _check_unbroken(self, rows: list[int], weight: int) -> None:
        """Refuse `river,1,200`, where a number has run over into a column that is not there."""
        after = weight + 1
        if after < len(self.header) or (not self.header and after in self._kinds[1]):
            return
        for index in rows:
            row = self.rows[index]
            if after < len(row) and numbers.is_number(row[after]):
                raise TreegenError(
                    f"{self._place(index)}: the weight {quote(row[weight])} is followed by "
                    f"{quote(row[after])}: put quotes around a number that holds the separator"
                )


def missing_weight(place: str, word: str, found: str) -> TreegenError:
    problem = f"has the weight {quote(found)}, which is no number" if found else "has no weight"
    return TreegenError(
        f"{place}: {quote(word)} {problem}: give it one (0 will do), or pass --weights uniform"
    )


def _is_total(word: str, counts: Counts) -> bool:
    """Whether the last row is a spreadsheet's sum of the others."""
    if len(counts) < 3 or headers.key(word) not in headers.TOTAL:
        return False
    return bool(np.isclose(counts[:-1].sum(dtype=float), counts[-1], rtol=1e-3, atol=0))
