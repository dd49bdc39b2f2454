"""Read any list that is lines of text: plain, on one line, Hunspell stems, or a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from treegen.wordlist import cells, headers, limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.numbers import is_number
from treegen.wordlist.table import Row, Table, cell, column_kinds, missing_weight, sample
from treegen.wordlist.wording import quote, skipped

PLAIN = "read one entry a line"
_TITLES = 5  # the most lines that are taken for a title on their looks alone
_HEADER_WITHIN = 30
_COMMENT = re.compile(r"\s*(?:#(?![,;\t|])|//)")
_REMARK = re.compile(r"(?<=[^\W\d_]|[0-9])[ \t]{1,80}# [^0-9\"][^\"]*$")
_FILLER = ' \t,;|"'  # all that a spreadsheet's empty row holds
_STEM = re.compile(r"[^/\t]*?(?=/|\t| [a-z]{2}:|$)")


class _Lines(NamedTuple):
    texts: list[str]
    numbers: list[int]

    def gap_after(self, index: int) -> bool:
        return index + 1 < len(self.numbers) and self.numbers[index + 1] > self.numbers[index] + 1


def read_lines(text: str, suffix: str, reading: Reading) -> Entries:
    lines, comments = _content(text)
    entries = _read(lines, suffix, reading) if lines.texts else Entries("", None, ())
    notes = skipped(len(comments), "comment", "at the start of a line", comments)
    return entries._replace(notes=entries.notes + notes)


def _content(text: str) -> tuple[_Lines, list[str]]:
    """The lines that hold something, and the comments."""
    lines, comments = _Lines([], []), []
    commented = "#" in text or "//" in text
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.MAX_LINE:
            limits.check(len(line), limits.MAX_LINE, f"characters in line {number}")
        if commented and _COMMENT.match(line):
            comments.append(line.strip())
        elif line.strip(_FILLER):
            lines.texts.append(_REMARK.sub("", line) if commented and len(line) < 1000 else line)
            lines.numbers.append(number)
    return lines, comments


def _read(lines: _Lines, suffix: str, reading: Reading) -> Entries:
    texts = lines.texts
    if not reading.names_columns:
        if _is_hunspell(texts, suffix):
            return _stems(texts)
        if len(texts) == 1 and (words := _one_line(texts[0], reading)):
            return Entries.of(words, None, ["read one line of words"])
    mark = cells.find_separator(texts, reading)
    if mark is None and not reading.names_columns:
        return _plain(lines, suffix)
    return _table(lines, mark or "\t", reading)


def _is_hunspell(texts: Sequence[str], suffix: str) -> bool:
    counted = texts[0].strip().isdigit()
    return (counted or suffix == ".dic") and any("/" in line for line in sample(texts))


def _stems(texts: Sequence[str]) -> Entries:
    """Hunspell gives a count, then `stem/FLAGS` lines. An indented line is a comment."""
    body = texts[1:] if texts[0].strip().isdigit() else texts
    found = (_STEM.match(line) for line in body if not line.startswith("\t"))
    stems = [match[0].strip() for match in found if match and match[0].strip()]
    return Entries.of(stems, None, ["read Hunspell stems, without the forms that affixes make"])


def _one_line(line: str, reading: Reading) -> list[str]:
    """The words of a list that is kept on one line. None if it is one entry or one row."""
    for mark in "\t;|," if reading.phrases else "\t;|, ":
        row = [text for text in cells.split(line, mark, reading.phrases) if text]
        if len(row) > 1:
            counted = sum(is_number(text.rpartition(" ")[2]) for text in row)
            return row if 3 * counted < len(row) else []
    return []


def _plain(lines: _Lines, suffix: str) -> Entries:
    texts = [cells.unquote(text.strip(" \t").rstrip(",;")) for text in lines.texts]
    start = _plain_start(texts, lines)
    notes = [PLAIN, *skipped(start, "line", "above the list", texts[:start])]
    if headers.key(texts[start]) in headers.WORD and start + 1 < len(texts):
        first, second = texts[start : start + 2]
        if suffix in (".csv", ".tsv") or first.istitle() != second.istitle():
            notes.append(f"skipped the header {quote(first)}")
            start += 1
        else:
            notes.append(f"read {quote(first)} as a word: for a header, pass it to --word-column")
    return Entries.of(texts[start:], None, notes)


def _plain_start(texts: Sequence[str], lines: _Lines) -> int:
    """A title is a few lines of prose, then an empty line, above a list of single words."""
    for index in range(min(_TITLES, len(texts))):
        if " " not in texts[index]:
            break
        if lines.gap_after(index):
            rest = sample(texts[index + 1 :])
            return index + 1 if 2 * sum(" " in text for text in rest) < len(rest) else 0
    return 0


def _table(lines: _Lines, mark: str, reading: Reading) -> Entries:
    rows, numbers, total = [], [], 0
    for index, row in cells.split_lines(lines.texts, mark, reading):
        rows.append(row)
        numbers.append(lines.numbers[index])
        total += len(row)
        limits.check(total, limits.MAX_CELLS, "cells")
    header, start = _find_header(rows, _Lines(lines.texts, numbers), reading)
    titles = [" ".join(row).strip() for row in rows[: start - bool(header)]]
    repeated = header if header and column_kinds(rows[start:])[1] else None
    kept = [index for index in range(start, len(rows)) if rows[index] != repeated]
    if not kept:
        return Entries("", None, ())
    form = f"columns parted by {cells.SEPARATORS[mark]}"
    table = Table(form, header, [rows[i] for i in kept], [numbers[i] for i in kept])
    entries = table.entries(reading)
    notes = skipped(len(titles), "line", "above the list", titles)
    return entries._replace(notes=entries.notes + notes)


def _find_header(rows: Sequence[Row], lines: _Lines, reading: Reading) -> tuple[Row, int]:
    """The header, which may be empty, and the index of the first row of data."""
    texts, counts = column_kinds(rows[min(len(rows) // 2, _HEADER_WITHIN) :])
    data = [_is_data(row, counts) for row in rows[:_HEADER_WITHIN]]
    named = _named_header(rows, data, counts, reading)
    if named is not None:
        return rows[named], named + 1
    if not counts:
        prose = [sum(map(bool, row)) == 1 and " " in "".join(row) for row in rows[:_TITLES]]
        return (), prose.index(False) if len(texts) > 1 and False in prose else 0
    start = data.index(True) if True in data else 0
    above = rows[start - 1] if start else ()
    if above and all(cell(above, column) for column in (*texts, counts[-1])):
        return () if any(map(is_number, above)) else above, start
    word = cell(above, texts[0]) if texts else ""
    if word.isalpha() and not lines.gap_after(start - 1):
        if not reading.counted or reading.ranked:
            return (), 0
        raise missing_weight(f"line {lines.numbers[start - 1]}", word, "")
    return (), start


def _is_data(row: Row, counts: Sequence[int]) -> bool:
    found = [cell(row, column) for column in counts if cell(row, column)]
    return bool(found) and all(map(is_number, found))


def _named_header(
    rows: Sequence[Row], data: Sequence[bool], counts: Sequence[int], reading: Reading
) -> int | None:
    """The first row that holds a well-known column name, or one that the user gave."""
    options = (reading.word_column, reading.weight_column)
    given = {headers.key(name) for name in options if isinstance(name, str) and not name.isdigit()}
    width = max(map(len, sample(rows[len(rows) // 2 :])))
    for index, row in enumerate(rows[: _HEADER_WITHIN if counts or given else _TITLES]):
        if sum(data[:index]) > 2:  # a title such as "Top 500" can look like data, but not many
            break
        keys = {headers.key(text) for text in row if text}
        names_all = counts and all(cell(row, column) for column in counts[-1:])
        if data[index] or (counts and not names_all):
            continue
        if keys & given or (keys & headers.WORD and _can_head(rows, index, width, counts)):
            return index
    return None


def _can_head(rows: Sequence[Row], index: int, width: int, counts: Sequence[int]) -> bool:
    """Only titles stand above a header; "word" may also be an entry, or a word of a title."""
    if counts:
        both = {headers.key(text) for text in rows[index]} & headers.WEIGHT
        return bool(both) and len(rows[index]) <= width
    return width > 1 and all(" " in "".join(row) or not all(row) for row in rows[:index])
