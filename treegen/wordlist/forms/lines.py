"""Read any list that is lines of text: plain, on one line, or a table."""

import re

from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import cells, headers, sheets
from treegen.wordlist.forms.columns import most, sample
from treegen.wordlist.forms.numbers import is_number
from treegen.wordlist.forms.preamble import read_column, read_rows
from treegen.wordlist.notes import skipped

PLAIN = "read one entry a line"
_COMMENT = re.compile(r"\s*(?:#(?![,;\t|])|//|;;; )")
_REMARK = re.compile(r"(?<=[^\W\d_]|[0-9])[ \t]{1,80}# [^0-9\"][^\"]*$")
_FILLER = ' \t,;|"'  # all that a spreadsheet's empty row holds
_QUOTED_CELL = re.compile(r'(?m)(^|[,;\t|] ?)"(?:[^"]++|"")*+"(?= ?([,;\t|])|$)')
_COUNT_AT_END = re.compile(r"[,;\t|][0-9]+\n")  # so a quote before it was stray
Lines = dict[int, str]  # by number


def read_lines(text: str, suffix: str, reading: Reading) -> Entries:
    lines = _records(text, suffix in sheets.SUFFIXES)
    comments = {n: lines.pop(n) for n in [n for n in lines if _COMMENT.match(lines[n])]}
    if "# " in text:
        lines |= {n: _REMARK.sub("", line) for n, line in lines.items() if len(line) < 1000}
    entries = _read(lines, comments, suffix, reading) if lines else Entries()
    return entries.noting(skipped("line", "of comment", list(comments.values())))


def _records(text: str, sheet: bool) -> Lines:
    """The lines that hold something, by number. A quoted cell may run over several, as in CSV."""

    def joined(match: re.Match[str]) -> str:
        is_cell = (sheet or match[1] or match[2]) and not _COUNT_AT_END.search(match[0])
        return match[0].replace("\n", "\v") if is_cell else match[0]  # tidy text has no \v

    records, number = {}, 1
    for line in (_QUOTED_CELL.sub(joined, text) if '"' in text else text).split("\n"):
        limits.check(len(line), limits.MAX_LINE, f"characters in line {number}")
        if line.strip(_FILLER):
            records[number] = line.replace("\v", " ")
        number += 1 + line.count("\v")
    return records


def _one_line(line: str, reading: Reading) -> Entries | None:
    """The words of a list that is kept on one line. None if it is one entry or one row."""
    rows = (cells.split(line, mark, reading.prose) for mark in "\t;|, "[: 5 - reading.phrases])
    words = next((found for row in rows if len(found := list(filter(None, row))) > 1), [])
    if 3 * sum(is_number(text.rpartition(" ")[2]) for text in words) >= len(words):
        return None
    keys = set(map(headers.key, words[:5]))
    header_only = len(words) < 5 and keys & headers.WORD and keys & headers.BESIDE_WORD
    return Entries.of([] if header_only else words, None, ["read one line of words"])


def _read(lines: Lines, comments: Lines, suffix: str, reading: Reading) -> Entries:
    """What proves to be a row of a table is taken out of the comments."""
    texts = list(lines.values())
    one_line = len(texts) == 1 and not any(re.match(r"#.*[,;\t]\S", c) for c in comments.values())
    if one_line and not reading.names_columns and (found := _one_line(texts[0], reading)):
        return found
    if (mark := cells.find_separator(texts, reading)) is None:
        texts = [cells.unquote(text.strip(" \t").rstrip(",;")) for text in texts]
        found = read_column(PLAIN, texts, list(lines), suffix in sheets.SUFFIXES, reading.titles)
        advice = "--word-column 1 for only the first word of each, or "
        return found._replace(advice=advice * most(lambda text: " " in text, texts))
    split = cells.splitter(texts, mark, reading)
    if mark in "\t;|,":  # a row has as many cells as the others, and a comment has prose
        widths = {len(split(line)) for line in sample(texts)} - {1}
        is_row = re.compile(f"(?!# .*[{mark}] )#.*[{mark}]").match
        data = [n for n, line in comments.items() if is_row(line) and len(split(line)) in widths]
        lines |= {n: comments.pop(n) for n in data}
    numbers, rows, total = sorted(lines), [], 0
    for number in numbers:
        rows.append(tuple(split(lines[number])))  # which the garbage collector need not follow
        limits.check(total := total + len(rows[-1]), limits.MAX_CELLS, "cells")
    form = f"columns parted by {cells.SEPARATORS[mark]}" if len(mark) == 1 else "a glossary"
    return read_rows(form, rows, numbers, reading)
