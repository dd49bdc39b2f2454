"""Work out what parts a file's columns, and split its lines there."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from treegen.wordlist.entries import Reading
from treegen.wordlist.forms.columns import Row, sample
from treegen.wordlist.forms.numbers import is_number

_NAMES = "tabs", "semicolons", "bars", "commas", "colons", "equals signs", "spaces"
SEPARATORS = dict(zip("\t;|,:= ", _NAMES, strict=True))
GLOSSARY = "glossary"
# A word ends at a colon, a dash, a wide gap or a bracket, or where its capitals do.
_GLOSSED = re.compile(
    r'^ *+(?:[0-9]+[.)] +|[-*] )?([^\t,;|:="]{1,64}?)(?: ?[:=] *|\b[#~*]| [-–—] |-(?=\w+ \w+ )'
    r"|  ++(?!.*  )| (?=[(\[/])|(?<=[A-Z]{2}) (?=[A-Z]?[a-z]))([^\t]*)$"
)
_SPACED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})*(?:[.,][0-9]+)?")
_NOT_IN_NUMBER = re.compile(r"(?<![0-9]),|,(?![0-9])")
_COUNTED_WORD = re.compile(r"[^\W\d]+([\t,;])[0-9]+")
_QUOTED = re.compile(r'"((?:[^"]|"")++)"')


def find_separator(lines: Sequence[str], reading: Reading) -> str | None:
    """The first separator that sets numbers apart in most lines, or else that most lines hold."""
    lines = [line[:10_000] for line in sample(lines)]
    rows = {mark: [split(line, mark, reading.prose) for line in lines] for mark in SEPARATORS}
    if not _mostly([bool(_NOT_IN_NUMBER.search(line)) for line in lines]):
        del rows[","]
    marks = [mark for mark in rows if _mostly([len(row) > 1 for row in rows[mark]])]
    plain = [mark for mark in marks if mark in "\t;|,"]
    if numbered := [mark for mark in marks if mark != " " and _has_numbers(rows[mark])]:
        return numbered[0]
    heads = [m[1].strip() for m in map(_GLOSSED.match, lines) if m and m[2].strip(" :=")]
    glossary = 2 * sum(" " not in head for head in heads) > max(2, len(lines))
    if glossary and not _has_numbers([["", *row[1:]] for row in rows[" "]]):
        return GLOSSARY
    table = plain and (reading.names_columns or _mostly([r[0].isalpha() for r in rows[plain[0]]]))
    if not table and _has_numbers(rows[" "], reading.phrases):
        return " "
    if reading.names_columns:
        return next(iter(plain + marks), "\t")
    # A table has as many cells in every row; phrases have commas where they happen to.
    even = plain and (plain[0] == "\t" or len({len(split(line, plain[0])) for line in lines}) == 1)
    if plain and (even or not reading.phrases):
        return plain[0]
    partly_counted = (_COUNTED_WORD.fullmatch(line) for line in lines if not reading.phrases)
    return next((match[1] for match in partly_counted if match), None)


def _mostly(lines: Sequence[bool]) -> bool:
    """Whether most lines pass, or in a short file most of those that follow its titles."""
    rest = lines[lines.index(True) :] if True in lines[:10] else []
    return 2 * sum(lines) > len(lines) or (sum(rest) > 1 and 3 * sum(rest) > 2 * len(rest))


def _has_numbers(rows: Sequence[Row], phrases: bool = False) -> bool:
    if phrases:  # "Apollo 13" is a phrase unless all have a number
        numbered = [len(row) > 1 and (is_number(row[0]) or is_number(row[-1])) for row in rows]
        return sum(numbered) > 1 and _mostly(numbered) and all(numbered[numbered.index(True) :])
    numbered = [len(row) > 1 and any(map(is_number, row)) for row in rows]
    return _mostly(numbered) or (len(rows) == 2 and numbered[1] and len(rows[0]) == len(rows[1]))


def split(line: str, mark: str, prose: bool = False) -> list[str]:
    """One line's cells. In prose, a comma and a space between two words are punctuation."""
    if mark == " ":
        return [unquote(text) for text in line.replace("\t", " ").split(" ") if text]
    if '"' in line:
        with suppress(csv.Error):  # then the quote is part of an entry
            tight = re.sub(rf'" +(?={re.escape(mark)}|$)', '"', line)
            row = next(csv.reader([tight], delimiter=mark, skipinitialspace=True, strict=True))
            return [text.strip() for text in row]
    pieces = line.split(mark)
    if prose and mark in ",;:":
        numeric = [is_number(text.strip()) for text in pieces]
        joins = (b[:1] == " " and not any(numeric[at : at + 2]) for at, b in enumerate(pieces[1:]))
        rest = ((mark if join else "\n") + b for join, b in zip(joins, pieces[1:], strict=True))
        pieces = (pieces[0] + "".join(rest)).split("\n")
    return [text.strip() for text in pieces]


def unquote(text: str) -> str:
    match = _QUOTED.fullmatch(text) if text.startswith('"') else None
    return match[1].replace('""', '"').strip() if match else text


def splitter(lines: Sequence[str], mark: str, reading: Reading) -> Callable[[str], Row]:
    if mark == GLOSSARY:
        return lambda line: list(map(str.strip, (_GLOSSED.findall(line) or [[line]])[0]))
    rows = [split(line[:10_000], mark) for line in sample(lines)]
    rows = [row for row in rows if any(map(is_number, row))]
    if rows and mark in " \t":
        return _spaced_splitter(rows, reading) if mark == " " else _tabbed_splitter(rows)
    return partial(split, mark=mark, prose=reading.prose)


def _tabbed_splitter(rows: Sequence[Row]) -> Callable[[str], Row]:
    """Typed files line their columns up with several tabs, and slip in spaces for a tab."""
    filled = {sum(map(bool, row)) for row in rows if len(row) > 1}
    padded = len(filled) == 1 and len({len(row) for row in rows if len(row) > 1}) > 1

    def cells(line: str) -> Row:
        row = split(line, "\t")
        if len(row) == 1 and len(spaced := split(line, " ")) in filled:
            return spaced
        return [text for text in row if text] if padded else row

    return cells


def _spaced_splitter(rows: Sequence[Row], reading: Reading) -> Callable[[str], Row]:
    """Numbers stand at a line's ends. What lies between is one cell, unless it is columns too."""
    ends = [(_numbers(row), _numbers(row[::-1])) for row in rows]
    before, after = Counter(ends).most_common(1)[0][0]
    tails = [row[-end:] for row, (_, end) in zip(rows, ends, strict=True) if end]
    grouped = all(_SPACED_THOUSANDS.fullmatch(" ".join(tail)) for tail in tails)
    thousands = grouped and len(set(map(len, tails))) > 1
    width, same = Counter(map(len, rows)).most_common(1)[0]
    if 4 * same > 3 * len(rows) and width - before - after > 1 and not (reading.prose or thousands):
        return lambda line: split(line, " ")

    def cells(line: str) -> Row:
        row = split(line, " ")
        if thousands and 0 < (size := _numbers(row[::-1])) < len(row):
            row[-size:] = [" ".join(row[-size:])]
        if (end := len(row) - (thousands or after)) - before > 1:
            row[before:end] = [unquote(" ".join(row[before:end]))]
        return row

    return cells


def _numbers(row: Row) -> int:
    return len(list(takewhile(is_number, row)))
