"""Work out what parts a file's columns, and split its lines there."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from treegen.wordlist.entries import Reading
from treegen.wordlist.forms.columns import Row, sample
from treegen.wordlist.forms.numbers import is_number

SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    ":": "colons",
    "=": "equals signs",
    " ": "spaces",
}
_QUOTED_LINES = 20  # the most lines that one quoted cell may run over
_SPACED = re.compile(r"[^ \t]+")
_SPACED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})*(?:[.,][0-9]+)?")
_NOT_IN_NUMBER = re.compile(r"(?<![0-9]),|,(?![0-9])")
_COUNTED_WORD = re.compile(r"[^\W\d]+([\t,;])[0-9]+")
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')


def find_separator(lines: Sequence[str], reading: Reading) -> str | None:
    """The first separator that sets numbers apart in most lines, or else that most lines hold."""
    lines = _glimpse(lines)
    marks = [
        mark
        for mark in SEPARATORS
        if _mostly([len(split(line, mark, reading.prose)) > 1 for line in lines])
    ]
    plain = [mark for mark in marks if mark in "\t;|,"]
    if "," in marks and not _mostly([bool(_NOT_IN_NUMBER.search(line)) for line in lines]):
        marks.remove(",")
        plain.remove(",")
    if reading.names_columns and plain:
        marks = [mark for mark in marks if mark != " "]
    for mark in marks:
        if _has_numbers(lines, mark, reading):
            return mark
    if reading.names_columns:
        return next(iter(plain + marks), None)
    if plain and not (reading.phrases and _is_punctuation(lines, plain[0])):
        return plain[0]
    partly_counted = (_COUNTED_WORD.fullmatch(line) for line in lines if not reading.phrases)
    return next((match[1] for match in partly_counted if match), None)


def _is_punctuation(lines: Sequence[str], mark: str) -> bool:
    """A table has as many cells in every row; phrases have commas where they happen to."""
    return mark != "\t" and len({len(split(line, mark)) for line in lines}) > 1


def _glimpse(lines: Sequence[str]) -> list[str]:
    return [line[:10_000] for line in sample(lines)]


def _mostly(lines: Sequence[bool]) -> bool:
    """Whether most lines pass, or in a short file most of those that follow its titles."""
    rest = lines[lines.index(True) :] if True in lines[:10] else []
    return 2 * sum(lines) > len(lines) or (sum(rest) > 1 and 3 * sum(rest) > 2 * len(rest))


def _has_numbers(lines: Sequence[str], mark: str, reading: Reading) -> bool:
    rows = [split(line, mark, reading.prose) for line in lines]
    numbered = [len(row) > 1 and any(map(is_number, row)) for row in rows]
    if mark == " " and reading.phrases:  # "Apollo 13" is a phrase unless all have a number
        numbered = [len(row) > 1 and (is_number(row[0]) or is_number(row[-1])) for row in rows]
        return sum(numbered) > 1 and _mostly(numbered) and all(numbered[numbered.index(True) :])
    return _mostly(numbered) or (len(rows) == 2 and numbered[1] and len(rows[0]) == len(rows[1]))


def split(line: str, mark: str, prose: bool = False) -> list[str]:
    """One line's cells. In prose, a comma and a space between two words are punctuation."""
    if mark == " ":
        return [unquote(text) for text in _SPACED.findall(line)]
    if '"' in line and (quoted := _quoted_row([line], mark)):
        return quoted[0]
    pieces = line.split(mark)
    return [text.strip() for text in (_rejoin(pieces, mark) if prose else pieces)]


def _rejoin(pieces: list[str], mark: str) -> list[str]:
    if mark not in ",;:":
        return pieces
    groups = [[pieces[0]]]
    for left, right in pairwise(pieces):
        if right.startswith(" ") and not (is_number(left.strip()) or is_number(right.strip())):
            groups[-1].append(right)
        else:
            groups.append([right])
    return [mark.join(group) for group in groups]


def unquote(text: str) -> str:
    match = _QUOTED.fullmatch(text) if text.startswith('"') else None
    return match[1].replace('""', '"').strip() if match else text


def _quoted_row(lines: Sequence[str], mark: str) -> tuple[list[str], int] | None:
    """The CSV row that starts these lines, and how many it takes. None if a quote is stray."""
    quoted = (re.sub(rf'" +(?={re.escape(mark)}|$)', '"', line) + "\n" for line in lines)
    reader = csv.reader(quoted, delimiter=mark, skipinitialspace=True, strict=True)
    try:
        row = next(reader)
    except csv.Error:
        return None
    return None if "\n" in row[0] else ([text.strip() for text in row], reader.line_num)


def split_lines(lines: Sequence[str], mark: str, reading: Reading) -> Iterator[tuple[int, Row]]:
    """Each row, with the index of the line that it starts on."""
    if mark == " ":
        return enumerate(map(_spaced_splitter(lines, reading), lines))
    if mark == "\t":
        return enumerate(map(_tabbed_splitter(lines), lines))
    return _csv_rows(lines, mark, reading.prose)


def _csv_rows(lines: Sequence[str], mark: str, prose: bool) -> Iterator[tuple[int, Row]]:
    index = 0
    while index < len(lines):
        line = lines[index]
        unclosed = line.count('"') % 2
        quoted = _quoted_row(lines[index : index + _QUOTED_LINES], mark) if unclosed else None
        row, taken = quoted or (split(line, mark, prose), 1)
        yield index, row
        index += taken


def _tabbed_splitter(lines: Sequence[str]) -> Callable[[str], Row]:
    """Typed files line their columns up with several tabs, and slip in spaces for a tab."""
    rows = [split(line, "\t") for line in _glimpse(lines)]
    rows = [row for row in rows if any(map(is_number, row))]
    filled = {sum(map(bool, row)) for row in rows if len(row) > 1}
    padded = len(filled) == 1 and len({len(row) for row in rows if len(row) > 1}) > 1

    def cells(line: str) -> Row:
        row = split(line, "\t")
        if len(row) == 1 and len(spaced := split(line, " ")) in filled:
            return spaced
        return [text for text in row if text] if padded else row

    return cells


def _spaced_splitter(lines: Sequence[str], reading: Reading) -> Callable[[str], Row]:
    """Numbers stand at a line's ends. What lies between is one cell, unless it is columns too."""
    rows = [row for line in _glimpse(lines) if any(map(is_number, row := split(line, " ")))]
    if not rows:
        return lambda line: split(line, " ")
    ends = [(_leading_numbers(row), _leading_numbers(row[::-1])) for row in rows]
    before, after = Counter(ends).most_common(1)[0][0]
    tails = [row[len(row) - end[1] :] for row, end in zip(rows, ends, strict=True) if end[1]]
    if len(set(map(len, tails))) > 1 and all(
        _SPACED_THOUSANDS.fullmatch(" ".join(tail)) for tail in tails
    ):
        return lambda line: _join_middle(_join_thousands(split(line, " ")), before, 1)
    width, same = Counter(map(len, rows)).most_common(1)[0]
    columns = 4 * same > 3 * len(rows) and (reading.word_column is not None or not reading.phrases)
    if columns and width - before - after > 1:
        return lambda line: split(line, " ")
    return lambda line: _join_middle(split(line, " "), before, after)


def _leading_numbers(row: Row) -> int:
    return len(list(takewhile(is_number, row)))


def _join_thousands(row: list[str]) -> list[str]:
    start = len(row) - _leading_numbers(row[::-1])
    return [*row[:start], " ".join(row[start:])] if 0 < start < len(row) else row


def _join_middle(row: list[str], before: int, after: int) -> Row:
    end = len(row) - after
    if end - before <= 1:
        return row
    return [*row[:before], unquote(" ".join(row[before:end])), *row[end:]]
