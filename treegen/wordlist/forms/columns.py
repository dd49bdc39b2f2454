"""The one rule that finds the words and the weights among columns, whatever form they came from.

The user's choice decides, then a column's name, then what it holds. If a choice is left, we ask.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import compress, zip_longest
from typing import Any, NamedTuple, TypeVar

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import headers, numbers
from treegen.wordlist.notes import examples, quote, skipped
from treegen.wordlist.weights import zipf

_GLOSS = re.compile(r"[^\s,;] [^\s,;]+ \S|^[/\[(]|\w[./]\w")  # prose, sounds or a file's name
_CHOOSE = "choose with --word-column, once for each"

Row = Sequence[str]
_T = TypeVar("_T")


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """A few hundred items, evenly spread."""
    return items[:: len(items) // 500 + 1]


def most(test: Callable[[_T], object], items: Sequence[_T]) -> bool:
    return 2 * sum(bool(test(item)) for item in sample(items)) > len(sample(items))


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def transpose(rows: Sequence[Row], width: int = 0) -> list[Row]:
    limits.check_table(width := max([width, *map(len, rows)]), len(rows))
    columns: list[Row] = list(zip_longest(*rows, fillvalue=""))
    return columns + [[""] * len(rows)] * (width - len(columns))


def kinds(columns: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The columns that mostly hold text, and those that mostly hold numbers."""
    counts = [at for at, c in enumerate(columns) if not most(lambda t: not numbers.is_number(t), c)]
    texts = [at for at, c in enumerate(columns) if most(lambda t: any(map(str.isalpha, t)), c)]
    return [at for at in texts if at not in counts], counts


def are_labels(cells: Iterable[str]) -> bool:
    """Whether a column repeats a few values, as categories and difficulties do."""
    some = sample(list(filter(None, cells)))
    return len(some) > 3 and 2 * len(set(some)) <= len(some)


def _labels(header: Row, columns: Iterable[int], between: str = " or ") -> str:
    names = ((at + 1, cell(header, at)) for at in list(columns)[:12])
    return between.join(f"column {n}" + (name and f" ({quote(name)})") for n, name in names)


def describe(form: str, header: Row, words: list[int], weight: int | None) -> str:
    weights = "" if weight is None else f", weights in {_labels(header, [weight])}"
    return f"read {form}: words in {_labels(header, words, ' and ')}{weights}"


class Table(NamedTuple):
    """Columns of equal length, with no title or header among their cells."""

    form: str
    header: Row  # a column's name may be empty or missing
    columns: Sequence[Row]
    places: Sequence[int]  # each row's number, for messages
    unit: str = "line"

    def entries(self, reading: Reading) -> Entries:
        if not any(map(any, self.columns)):
            return Entries()
        given = {self._find(name, "--word-column") for name in reading.word_columns}
        chosen = sorted(given) or [self._word_column(reading)]
        rows = [at for c in chosen for at, text in enumerate(self.columns[c]) if text]
        words = [text for c in chosen for text in self.columns[c] if text]
        blank = sorted(set(range(len(self.places))).difference(rows))
        notes = skipped("row", "with no word", list(map(self._text, blank[:3])), len(blank))
        limits.check_table(len(self.columns), len(rows))
        columns = [[column[at] for at in rows] for column in self.columns]
        table = self._replace(columns=columns, places=[self.places[at] for at in rows])
        weight = table._weight_column(words, chosen, reading) if words else None
        found = table._ranked(words, reading) if weight is None else table._weighed(words, weight)
        summary = describe(self.form, self.header, chosen, weight)
        return found._replace(notes=(summary, *notes, *found.notes))

    def question(self, choices: Iterable[int]) -> TreegenError:
        header = "" if self.header else ", by its name if the first row is a header"
        choice = _labels(self.header, choices)
        return TreegenError(f"the words could be in {choice}: {_CHOOSE}{header}")

    def _named(self, names: Container[str]) -> list[int]:
        return [at for at, name in enumerate(self.header) if headers.key(name) in names]

    def _text(self, row: int) -> str:
        return " ".join(filter(None, (column[row] for column in self.columns)))

    def _place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]}"

    def _find(self, wanted: str, option: str) -> int:
        """The column that an option names or numbers."""
        if re.fullmatch("[0-9]{1,8}", wanted) and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        if len(found := self._named([headers.key(wanted)])) != 1:
            problem = "names two columns" if found else "is no column"
            choices = _labels(self.header, range(len(self.columns)))
            raise TreegenError(f"{option} {quote(wanted)} {problem}: choose {choices}")
        return found[0]

    def _word_column(self, reading: Reading) -> int:
        columns, named = self.columns, self._named(headers.WORD)
        texts, counts = kinds(columns)
        if not counts:  # a sheet of words may have columns of unequal length
            texts = [at for at, c in enumerate(columns) if at in texts or any(map(str.isalpha, c))]
        if not (choices := [c for c in named if c in texts] or texts or named):
            raise TreegenError("no column holds mostly words: name one with --word-column")
        keys = {c: headers.key(cell(self.header, c)).rstrip("123456789") for c in choices}
        choices = [c for c in choices if keys[c] not in headers.NOT_WORD] or choices
        choices = [c for c in choices if not are_labels(columns[c])] or choices
        # Prose beside single words explains them, unless a header may make it a category too.
        plain = not reading.phrases and (self.unit == "entry" or not self.header)
        if plain and len(self.places) > 3 and any(most(str.isalpha, columns[c]) for c in choices):
            choices = [c for c in choices if not most(_GLOSS.search, columns[c])]
        if len(choices) > 1:
            raise self.question(choices)
        return choices[0]

    def _weight_column(self, words: Row, taken: list[int], reading: Reading) -> int | None:
        if reading.weight_column is not None:
            if (column := self._find(str(reading.weight_column), "--weight-column")) in taken:
                raise TreegenError(f"column {column + 1} cannot be both word and weight")
            return column
        if reading.ranked or not reading.counted:
            return None
        choices = [column for column in self._named(headers.WEIGHT) if column not in taken]
        meant = {} if choices else self._meanings(words, taken)
        for meaning in None, numbers.CLIMBING:
            choices = choices or [column for column in meant if meant[column] == meaning]
        if len(choices) > 1:
            labels = _labels(self.header, choices)
            raise TreegenError(f"the weights could be in {labels}: choose with --weight-column")
        for column, meaning in () if choices else meant.items():
            if meaning != "lengths" and (column > taken[0] or meaning in ("levels", "ranks")):
                raise TreegenError(
                    f"{_labels(self.header, [column])} seems to hold {meaning}, not counts: pass "
                    "--weights uniform to ignore it, --ranked if the list is in order of "
                    f"frequency, or --weight-column {column + 1} if it does hold counts"
                )
        return choices[0] if choices else None

    def _meanings(self, words: Row, taken: list[int]) -> dict[int, str | None]:
        """For each column of numbers that no name rules out, what they are if not counts."""
        out = {*taken, *(at for at, name in enumerate(self.header) if headers.is_no_weight(name))}
        found = ((c, numbers.ordinals(self.columns[c])) for c in kinds(self.columns)[1])
        return {c: numbers.other_meaning(n, words, c < taken[0]) for c, n in found if c not in out}

    def _ranked(self, words: Row, reading: Reading) -> Entries:
        """No counts, unless the list is ranked and a column gives the ranks."""
        if reading.ranked:
            named = [at for at, name in enumerate(self.header) if headers.is_rank(name)]
            meant = self._meanings(words, [len(self.columns)])
            for column in named or [c for c in meant if meant[c] == numbers.CONSECUTIVE]:
                if (ranks := numbers.whole_numbers(self.columns[column])) is not None:
                    note = f"took the ranks from {_labels(self.header, [column])}"
                    return Entries.of(words, zipf(ranks - ranks.min() + 1), [note])
        used = [at for at, c in enumerate(self.columns) if any(map(numbers.is_number, sample(c)))]
        note = f"took no weights from {_labels(self.header, used)}: see --weight-column"
        return Entries.of(words, None, [note] if used and reading.counted else [])

    def _weighed(self, words: Row, weight: int) -> Entries:
        """A row with no weight may be prose, but not a word whose count is lost or broken."""
        cells, after = self.columns[weight], weight + 1
        kept = list(compress(range(len(cells)), map(numbers.is_number, cells)))
        remarks = sorted(set(range(len(cells))).difference(kept))
        if lost := [at for at in remarks if words[at].isalpha()]:
            word, text = quote(words[lost[0]]), cells[lost[0]]
            problem = f"the weight {quote(text)}, which is no number" if text else "no weight"
            fix = "give it one (0 will do), or pass --weights uniform"
            raise TreegenError(f"{self._place(lost[0])}: {word} has {problem}: {fix}")
        unnamed = len(self.header) <= after if self.header else after not in kinds(self.columns)[1]
        for spill in self.columns[after : after + unnamed]:
            for at in (at for at in kept if numbers.is_number(spill[at])):
                raise TreegenError(
                    f"{self._place(at)}: the weight {quote(cells[at])} is followed by "
                    f"{quote(spill[at])}: put quotes around a number that holds the separator"
                )
        counts = numbers.parse_weights([cells[at] for at in kept], lambda n: self._place(kept[n]))
        notes = skipped(self.unit, "with no weight", list(map(self._text, remarks)))
        total = len(kept) > 2 and headers.key(words[kept[-1]]) in headers.TOTAL
        if total and np.isclose(counts[:-1].sum(dtype=float), counts[-1], rtol=1e-3, atol=0):
            notes += (f"skipped the total on {self._place(kept.pop())}",)
        name = headers.key(cell(self.header, weight))
        if len(kept) > 2 and (np.diff(counts) > 0).all() and name not in headers.WEIGHT:
            notes += ("the weights rise down the list: if they are ranks, pass --ranked",)
        if name.startswith(("zipf", "log", "lg")):
            notes += ("the weights look like logarithms, and are used as they stand",)
        return Entries.of([words[at] for at in kept], counts[: len(kept)], notes)


def read_parts(
    noun: str, parts: list[tuple[str, Any]], read: Callable[..., Entries], reading: Reading
) -> Entries:
    """The same rule for sheets or variables. One whose value is None cannot be read."""
    names = {headers.key(name): name for name, part in parts if part is not None}
    rest = [name for name in reading.word_columns if headers.key(name) not in names]
    given = names.keys() & map(headers.key, reading.word_columns)
    alone = len(names) == 1 and not any(headers.is_list(name) for name, _ in parts)
    wanted = given or set(filter(headers.is_list, names)) or set(names if alone or rest else ())
    if not wanted:
        choice = examples(list(names.values()), most=12)
        raise TreegenError(f"the words could be in the {noun} {choice}: {_CHOOSE}")
    chosen = [(name, part) for name, part in parts if headers.key(name) in wanted and part]
    reading = reading._replace(word_column=rest)
    found = [read(f"the {noun} {quote(name)}", part, reading) for name, part in chosen]
    counts = [part.counts for part in found if part.counts is not None]
    if 0 < len(counts) < len(found):
        raise TreegenError(f"not every {noun} has counts: pass --weights uniform, or {_CHOOSE}")
    notes = list(dict.fromkeys(note for part in found for note in part.notes))
    notes += skipped(noun, "(see --word-column)", [names[n] for n in names if n not in wanted])
    texts = "".join(part.text for part in found).split("\n")[:-1]
    joined = Entries.of(texts, np.concatenate(counts) if counts else None, notes)
    return joined._replace(advice=found[0].advice)
