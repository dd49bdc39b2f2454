"""Read any list that is lines of text: plain, on one line, Hunspell stems, or a table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import cells, headers
from treegen.wordlist.forms.columns import Table, column_kinds, sample
from treegen.wordlist.forms.numbers import is_number
from treegen.wordlist.forms.preamble import TITLES, find_header
from treegen.wordlist.notes import quote, skipped

PLAIN = "read one entry a line"
_SHEETS = ".csv", ".tsv"
_COMMENT = re.compile(r"\s*(?:#(?![,;\t|])|//)")
_REMARK = re.compile(r"(?<=[^\W\d_]|[0-9])[ \t]{1,80}# [^0-9\"][^\"]*$")
_FILLER = ' \t,;|"'  # all that a spreadsheet's empty row holds
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_STEM = re.compile(r"[^/\t]*?(?=/|\t| [a-z]{2}:|$)")


class _Lines(NamedTuple):
    texts: list[str]
    numbers: list[int]

    def gap_after(self, index: int) -> bool:
        return index + 1 < len(self.numbers) and self.numbers[index + 1] > self.numbers[index] + 1


def read_lines(text: str, suffix: str, reading: Reading) -> Entries:
    lines, comments = _content(text)
    entries = _read(lines, suffix, reading) if lines.texts else Entries("", None, ())
    notes = skipped(len(comments), "line", "of comment", comments)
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
            header_only = headers.are_column_names(words)
            return Entries.of([] if header_only else words, None, ["read one line of words"])
    mark = cells.find_separator(texts, reading)
    if mark is None and not reading.names_columns:
        return _plain(lines, suffix, reading)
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
        row = [text for text in cells.split(line, mark, reading.prose) if text]
        if len(row) > 1:
            counted = sum(is_number(text.rpartition(" ")[2]) for text in row)
            return row if 3 * counted < len(row) else []
    return []


def _plain(lines: _Lines, suffix: str, reading: Reading) -> Entries:
    texts = [cells.unquote(text.strip(" \t").rstrip(",;")) for text in lines.texts]
    start = _plain_start(texts, lines) if reading.titles else 0
    first_word = next((i for i, text in enumerate(texts[:TITLES]) if text.isalpha()), start)
    if suffix in _SHEETS and headers.key(texts[first_word]) in headers.WORD:
        start = first_word
    notes = [PLAIN, *skipped(start, "line", "above the list", texts[:start])]
    if headers.key(texts[start]) in headers.WORD and (suffix in _SHEETS or len(texts) > start + 1):
        first = texts[start]
        if suffix in _SHEETS or first.istitle() != texts[start + 1].istitle():
            notes.append(f"skipped the header {quote(first)}")
            start += 1
        else:
            notes.append(f"read {quote(first)} as a word: for a header, pass it to --word-column")
    return Entries.of(texts[start:], None, notes)


def _plain_start(texts: Sequence[str], lines: _Lines) -> int:
    """A title is underlined, or stands above an empty line with spaces or capitals of its own."""
    if len(texts) > 2 and _UNDERLINE.fullmatch(texts[1]):
        return 2
    start = next((index + 1 for index in range(TITLES) if lines.gap_after(index)), 0)
    rest = sample(texts[start:])
    few_spaces = 2 * sum(" " in text for text in rest) < len(rest)
    no_capitals = not any(map(str.istitle, rest))
    titles = (
        few_spaces if " " in text else text.istitle() and no_capitals for text in texts[:start]
    )
    return start if all(titles) else 0


def _table(lines: _Lines, mark: str, reading: Reading) -> Entries:
    if mark != " ":  # spaces may be padding, so those cells are counted as they are found
        limits.check(sum(line.count(mark) + 1 for line in lines.texts), limits.MAX_CELLS, "cells")
    rows, numbers, total = [], [], 0
    for index, row in cells.split_lines(lines.texts, mark, reading):
        rows.append(tuple(row))  # which the garbage collector need not follow
        numbers.append(lines.numbers[index])
        total += len(row)
        limits.check(total, limits.MAX_CELLS, "cells")
    header, start = find_header(rows, numbers, reading)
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
