"""The one rule that finds the words and the weights among cells, whatever form they came from.

The user's choice decides, then a column's name, then what it holds. If a choice is left, we ask.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np

from treegen.core.errors import TreegenError
from treegen.core.resources import DATA
from treegen.wordlist.entries import Ambiguity, Counts, Entries, Reading, check_table, placed, quote
from treegen.wordlist.forms import numbers
from treegen.wordlist.forms.numbers import is_number

_FILE = tomllib.loads((DATA / "column-names.toml").read_text(encoding="utf-8"))
NAMES = {kind: frozenset(names.split()) for kind, names in _FILE.items()}
WORD = NAMES["word"]
BESIDE_WORD = NAMES["not_word"] | NAMES["weight"] | NAMES["rank"] | NAMES["not_weight"]
MOST_OFFERED = 6  # columns or parts, each of which costs a run
_RANGE = re.compile("([0-9]{1,4})(-?)([0-9]{0,4})")
_PROSE = re.compile(r"[^\s,;] [^\s,;]+ \S|^[/\[(]|\w[./]\w")  # or sounds, or a file's name
SENTENCE = re.compile(r" (?:[^ \n]+ ){4}[^\W\dA-Z]{2,}\.(?!\S)")  # six words, then a full stop
_SIGN = re.compile(r"(?<=.)(?:-?[#$%(*+/:-@\[-_{-~–—•¦§←-⯿]{1,9}(?<!\?)| - )(?= ?\w)")

Row = Sequence[str]
_T = TypeVar("_T")


@lru_cache(typed=True)
def key(name: object) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", str(name).lower())


def name_words(name: str) -> list[str]:
    """The words of a name such as "Difficulty level" or "wordId"."""
    return re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [""]


def names_words(name: str) -> bool:
    """True of "term", and of "English word"."""
    return key(name) in WORD or name_words(name)[1:] == ["word"]


def sample(items: Sequence[_T]) -> Sequence[_T]:
    """A few hundred items, evenly spread."""
    return items[:: len(items) // 500 + 1]


def most(test: Callable[[_T], object], items: Sequence[_T]) -> bool:
    return 2 * sum(bool(test(item)) for item in sample(items)) > len(sample(items))


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def transpose(rows: Sequence[Row]) -> list[Row]:
    check_table(max(map(len, rows), default=0), len(rows))
    return list(zip_longest(*rows, fillvalue=""))


def are_labels(cells: Row) -> bool:
    """Whether a column repeats a few values, as categories and difficulties do."""
    some = sample(list(filter(None, cells)))
    return len(some) > 3 and 2 * len(set(some)) <= len(some)


def separators(texts: Row) -> list[str]:
    """The signs between words that most of these texts hold, and that phrases seldom do."""
    uses = Counter(sign for text in sample(texts) for sign in sorted({*_SIGN.findall(text)}))
    return [sign for sign, count in uses.most_common(2) if 2 * count > len(sample(texts))]


def _doubt(words: Row, skipped: int) -> str:
    """Why these may not be the entries, although no other column is a better choice."""
    if skipped > max(1, len(words) / 10):
        return f"{skipped:,} rows have no count, so the numbers in the others may be none"
    if signs := separators(words):
        return f"most entries hold {quote(signs[0])}, which may part columns"
    if most(lambda text: text.count(" ") > 8, words):
        return "most entries are as long as sentences"
    if most(str.isalpha, words) and (prose := [t for t in words if SENTENCE.search(t)]):
        return f"{quote(prose[0])} reads as a sentence, which a # before it would leave out"
    return ""


class Table(NamedTuple):
    """Columns of equal length, with no title or header among their cells."""

    form: str
    header: Row  # a name, which may be empty, for each cell of a usual row; a ragged row has more
    columns: Sequence[Row]
    places: Sequence[int]  # each row's number, for messages
    unit: str = "line"

    def entries(self, reading: Reading) -> Entries:
        if not (self.places and self.columns):
            return Entries()
        chosen = [at for name in reading.word_columns for at in self._find(name, reading)]
        chosen = list(dict.fromkeys(chosen)) or [self._word_column(reading)]
        weight = self._weight_column(chosen, reading)
        how = f"read {self.form}" + f": words in {self._labels(chosen)}" * (len(self.header) > 1)
        extra = self.columns[len(self.header) :] if max(chosen) < len(self.header) else ()
        ragged, counts = {row for cells in extra for row, text in enumerate(cells) if text}, None
        # Only a ragged row's first cell is surely in its column.
        kept = rows = [row for row in range(len(self.places)) if row not in ragged or chosen == [0]]
        notes = self._noted("left out cells of ragged rows", ragged)
        if weight is not None:
            how += f", {'ranks' if reading.ranked else 'weights'} in {self._labels([weight])}"
            kept, counts = self._weigh(rows, ragged, chosen[0], weight, reading)
            notes += self._noted("skipped what has no weight of its own", {*rows} - {*kept})
            if key(cell(self.header, weight)).startswith(("zipf", "log", "lg")):
                notes += ("the weights look like logarithms, and are used as they stand",)
        cells = [self.columns[column][row] for column in chosen for row in kept]
        counts = None if counts is None else np.tile(counts, len(chosen))[list(map(bool, cells))]
        words = list(filter(None, cells))
        is_named = reading.word_columns or names_words(cell(self.header, chosen[0]))
        if self.unit == "line" and not is_named and (cause := _doubt(words, len(rows) - len(kept))):
            raise Ambiguity(cause, [reading.taking(str(chosen[0] + 1))])
        unused = sorted({*self._texts(), *self._numeric()}.difference(chosen, [weight]))
        entries = Entries.of(words, counts, [how, *notes])
        return entries.leaving_out(self.header[at] or f"column {at + 1}" for at in unused)

    def _labels(self, columns: Sequence[int]) -> str:
        named = ((at + 1, cell(self.header, at)) for at in columns[:MOST_OFFERED])
        return " and ".join(f"column {n}" + (name and f" ({quote(name)})") for n, name in named)

    def _noted(self, what: str, rows: Iterable[int]) -> tuple[str, ...]:
        texts = {self.places[r]: " ".join(c[r] for c in self.columns).strip() for r in sorted(rows)}
        return placed(what, self.unit, texts)

    def _named(self, names: Container[str]) -> list[int]:
        return [at for at, name in enumerate(self.header) if name and key(name) in names]

    def _numeric(self) -> list[int]:
        filled = (list(filter(None, sample(cells))) for cells in self.columns[: len(self.header)])
        return [at for at, cells in enumerate(filled) if most(is_number, cells)]

    def _texts(self) -> list[int]:
        filled = [at for at in range(len(self.header)) if any(self.columns[at])]
        return sorted(set(filled).difference(self._numeric()))

    def _find(self, wanted: str, reading: Reading) -> Sequence[int]:
        """The columns that a name, a number or a range means."""
        if match := _RANGE.fullmatch(wanted):
            last = int(match[3] or (len(self.columns) if match[2] else match[1]))
            if 1 <= int(match[1]) <= last <= len(self.columns):
                return range(int(match[1]) - 1, last)
        elif len(found := self._named([key(wanted)])) == 1:
            return found
        ambiguity = self.ambiguity(reading._replace(weight_column=None))
        raise Ambiguity(f"{quote(wanted)} names no single column", ambiguity.readings)

    def ambiguity(self, reading: Reading, columns: Sequence[int] = ()) -> Ambiguity:
        """Offer each column, then all, then all but a first that may name each row's category."""
        columns = columns or self._texts()
        each = [str(at + 1) for at in columns[:MOST_OFFERED]]
        offers = map(reading.taking, each + [f"{first}-" for first in each[:-1][:2]])
        return Ambiguity(f"{self._labels(columns)} could hold the words", offers)

    def _word_column(self, reading: Reading) -> int:
        columns, choices = self.columns, self._texts()
        for test in (  # one that no column passes tells nothing
            lambda at: key(self.header[at]) in WORD,
            lambda at: names_words(self.header[at]),
            lambda at: key(self.header[at]).rstrip("123456789") not in NAMES["not_word"],
            lambda at: not are_labels(columns[at]),
        ):
            choices = list(filter(test, choices)) or choices
        # Prose beside single words explains them, unless a header may make it a category too.
        unnamed = self.unit == "entry" or not any(self.header)
        if unnamed and len(self.places) > 3 and any(most(str.isalpha, columns[c]) for c in choices):
            choices = [at for at in choices if not most(_PROSE.search, columns[at])]
        if len(choices) > 1:
            raise self.ambiguity(reading, choices)
        return choices[0] if choices else 0

    def _weight_column(self, taken: list[int], reading: Reading) -> int | None:
        if reading.weight_column not in (None, "none"):
            if (column := self._find(str(reading.weight_column), reading)[0]) in taken:
                raise TreegenError(f"column {column + 1} cannot be both word and weight")
            return column
        if reading.weight_column == "none" or not (reading.counted or reading.ranked):
            return None
        looks = {at: self._looks(at, taken[0]) for at in self._numeric() if at not in taken}
        if reading.ranked:
            return next((at for at in looks if looks[at] in ("ranks", "numbering")), None)
        counts = self._named(NAMES["weight"]) or [at for at in looks if looks[at] == "counts"]
        # Numbers before the words may just number them. After them, they may still be counts.
        after = [at for at in looks if looks[at] == "numbering" and at > taken[0]]
        choices = counts or [at for at in looks if looks[at] == "unsure"] or after
        if not choices or (len(choices) == 1 and (counts or len(self.places) < numbers.FEW)):
            return next((at for at in choices if at not in taken), None)
        weights = [*(str(at + 1) for at in choices[:MOST_OFFERED]), "none"]
        offers = [reading._replace(weight_column=weight) for weight in weights]
        cause = f"{self._labels(choices)} may or may not hold the counts"
        raise Ambiguity(cause, [*offers, reading._replace(ranked=True)])

    def _looks(self, column: int, words: int) -> str:
        """What a column of numbers holds, by its name or else by its values."""
        name, cells = name_words(self.header[column]), self.columns[column]
        if NAMES["rank"].intersection(name):
            return "ranks"
        if NAMES["not_weight"] & {"".join(name), name[-1]} and NAMES["weight"].isdisjoint(name):
            return "other"
        lengths = [str(len(word)) for word in sample(self.columns[words])]
        if len(lengths) > 2 and lengths == list(sample(cells)):
            return "other"
        plain = [c.removesuffix(".0").removesuffix(".") for c in cells if c[:1].isdigit()]
        return numbers.meaning(numbers.whole_numbers(plain))

    def _weigh(
        self, rows: list[int], ragged: set[int], word: int, weight: int, reading: Reading
    ) -> tuple[list[int], Counts]:
        """A row with no weight may be prose, but not a word whose count is lost or broken."""
        words, cells = self.columns[word], self.columns[weight]
        later = self.columns[weight + 1 :]
        shifted = {row for row in ragged if any(is_number(column[row]) for column in later)}
        kept = [row for row in rows if row not in shifted and is_number(cells[row])]
        for row in sorted(set(rows).difference(kept)):
            is_prose = row in ragged and not is_number(cells[row])
            if (words[row].isalpha() and not is_prose) or not kept:
                cause = f"{self.unit} {self.places[row]}: {quote(words[row])} has no clear weight"
                raise Ambiguity(cause, [reading._replace(weight_column="none")])
        texts = [cells[row] for row in kept]
        counts = numbers.parse_weights(texts, lambda at: f"{self.unit} {self.places[kept[at]]}")
        is_total = len(kept) > 2 and key(words[kept[-1]]) in NAMES["total"]
        if is_total and np.isclose(counts[:-1].sum(dtype=float), counts[-1], rtol=1e-3, atol=0):
            return kept[:-1], counts[:-1]
        return kept, numbers.zipf(counts - counts.min() + 1) if reading.ranked else counts


def choose_parts(
    cause: str, names: list[str], plain: list[str], reading: Reading
) -> tuple[list[str], Reading]:
    """The sheets, keys or variables that the user names, or else the `plain` ones, if any are."""
    given = [name for name in reading.word_columns if key(name) in map(key, names)]
    if given:
        chosen = [name for name in names if key(name) in map(key, given)]
        return chosen, reading._replace(parts=(*reading.parts, *given))
    languages = {word for name in plain for word in name_words(name)} & NAMES["language"]
    if plain and len(languages) < 2:
        return plain, reading
    keys = list(dict.fromkeys(map(key, plain or names)))
    ways = [[name] for name in keys[: 2 * MOST_OFFERED]] + [keys] * (len(keys) < 50)
    offers = (reading.taking(*way, *reading.word_columns) for way in ways)
    raise Ambiguity(cause, offers)


def is_list(name: str) -> bool:
    """True of a variable or a sheet such as `easy_words` or "Word list"."""
    found = {kind: re.search("|".join(NAMES[kind]), key(name)) for kind in ("list", "not_list")}
    return bool(found["list"] and not found["not_list"])
