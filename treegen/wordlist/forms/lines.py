"""Cut lines of text into cells, and find where their titles and header end."""

import csv
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from treegen.wordlist.entries import Ambiguity, Entries, Reading, check_limit, placed, skipped
from treegen.wordlist.forms import table
from treegen.wordlist.forms.numbers import MAX_DIGITS, NUMBER, is_number, meaning
from treegen.wordlist.forms.table import NAMES, WORD, Row, cell, key, most, sample, transpose
from treegen.wordlist.listing import split_head

_TOP = 30  # the most lines that titles and a header take
_COMMENT = re.compile(
    r"\s*(?:#(?!\w*[,;\t|]\S)|//|/\*|(?:;+|%+|--+|==+) |\[[\w ]+\]$|\w[\w ]*:$|sep=.$)"
)
_BULLET = re.compile(r"(?:[-*•]|[0-9]+[.)]|[a-z]\)) +")
_REMARK = re.compile(r'(?<=\w)[ \t]{1,80}# [^0-9"][^"]*$')
_UNDERLINED = re.compile(r"(\A|\n\n)(.+\n)[=-]{3,}(?=\n)")
_QUOTED = re.compile(r'"((?>(?:[^"]++|"")+))"')
_QUOTED_CELL = re.compile(r'(?m)(?:^|[,;\t|] ?)"(?![,;\t][0-9])(?>(?:[^"]++|"")*)"(?= ?[,;\t|]|$)')

_PHRASE = re.compile(r"[^\W\d]\W* [^\W\d]")
_ODD = re.compile(rf" (?:\n|(?<=[\n*•.)%-] ))|{table.SENTENCE.pattern}")  # in a plain list
_NOT_PROSE = r"(?! [^\W\d])"  # where a mark has a space and a word after it
_COUNTED = rf"^(?:{NUMBER.pattern}) \S| {NUMBER.pattern}$"
_BESIDE_NUMBER = r"(?<=[0-9]) +|(?<! ) +(?=[-+−]?\.?[0-9])"
_BEFORE_COUNT = r"(?<=[^0-9 ]) +(?=[0-9][0-9 .,]{0,40}$)"  # which may have spaces in it
_GLOSS = r"^([^\s,;]{1,64}?)(?:: |#| [-–—] |  | (?=[(\[/])|(?<=[A-Z]{2}) (?=.?[a-z]))"
# The ways to cut a line: a name, what most lines must hold, and where to cut. The first that
# suits is taken, so marks that prose has too come late. Of its cuts, the evenest is taken.
_PLAIN = "one entry a line", "", [r"\t|(?<=\w)[,;|](?=[^\W\d])|[,;]+$"]
_CUTS = [
    ("columns parted by tabs", "\t", ["\t", "\t+"]),
    ("columns parted by semicolons", f";{_NOT_PROSE}", [";"]),
    ("columns parted by bars", r"\|", ["|"]),
    ("columns parted by commas", f"[^0-9],{_NOT_PROSE}|,[^0-9 ]|^[0-9]+, ", [","]),
    ("columns parted by colons", f"^[^ :]+ ?:{_NOT_PROSE}|: ?{NUMBER.pattern}$", [":"]),
    ("columns parted by equals signs", f"^[^ =]+ ?=|= ?{NUMBER.pattern}$", ["="]),
    ("columns parted by spaces", _COUNTED, [_BESIDE_NUMBER, " +", _BEFORE_COUNT]),
    ("a glossary", _GLOSS, [_GLOSS]),
    ("columns parted by semicolons", ";", [";"]),
    ("columns parted by commas", ",", [","]),
]


def read_lines(text: str, reading: Reading) -> Entries:
    about, text = split_head(text)
    return (_read_in_bulk(text, reading) or _read_each(text, reading))._replace(about=about)


def _read_each(text: str, reading: Reading) -> Entries:
    lines = _numbered(_UNDERLINED.sub(r"\1# \2", text) if reading.titles else text)
    bullets = {n: found.end() for n, line in lines.items() if (found := _BULLET.match(line))}
    listed = reading.titles and not reading.names_columns and 2 * len(bullets) > len(lines)
    lines |= {n: lines[n][end:] for n, end in bullets.items()}
    aside = [n for n in lines if (listed and n not in bullets) or _COMMENT.match(lines[n])]
    notes = skipped("line", "of comment or heading", [lines.pop(n) for n in aside])
    if len(lines) == 1 and not reading.names_columns and (words := _one_line(*lines.values())):
        return Entries.of(words, None, ["read one line of words: quote it if a phrase", *notes])
    some = [line[:10_000] for line in sample(list(lines.values()))]
    if most(lambda line: _QUOTED.fullmatch(line) and ", " not in line, some):  # rows saved as cells
        lines, some = {n: _unquote(line) for n, line in lines.items()}, list(map(_unquote, some))
    form, cut = _choose_cut(some, reading)
    check_limit(sum(map(text.count, {*"\t;|,:= \n", reading.separator or " "})), "cells")
    rows = {number: _split(line, cut) for number, line in lines.items()}
    if "line" in reading.word_columns:
        return read_rows(form, rows, reading._replace(word_column=1, sheet=False)).noting(notes)
    try:
        return read_rows(form, rows, reading).noting(notes)
    except Ambiguity as ambiguity:
        signs = [] if reading.separator else table.separators(some)
        more = [reading._replace(separator=sign) for sign in signs if sign != cut]
        more += [reading.taking("line")] if cut[1:] or most(_PHRASE.search, some) else []
        own = ambiguity.readings
        ambiguity.readings = more + own if form == _PLAIN[0] else own + more
        raise


def _numbered(text: str) -> dict[int, str]:
    """The lines that hold something, by number. A quoted cell may run over several, as in CSV."""
    if '"' in text:
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\v"), text)  # tidy has no \v
    lines, number = {}, 1
    for line in text.split("\n"):
        check_limit(len(line), "characters", f"characters in line {number}")
        if line.strip(' \t,;|"-='):
            whole = line.replace("\v", " ")
            lines[number] = (_REMARK.sub("", whole) if "#" in whole else whole).strip(" ")
        number += 1 + line.count("\v")
    return lines


def _one_line(line: str) -> list[str]:
    """The words of a list that is kept on one line, but not of a single row or header."""
    label, colon, rest = line.partition(": ")
    line = (rest if colon and table.names_words(label) else line).removesuffix(".")
    rows = (list(filter(None, _split(line, mark))) for mark in "\t;|, ")
    words = next((row for row in rows if len(row) > 1), [])
    if words[3:] and max(map(len, words)) == 1:
        raise Ambiguity("every entry is one letter: write each word whole, one a line", [])
    is_row = 3 * sum(is_number(word.rpartition(" ")[2]) for word in words) >= len(words)
    return [] if is_row or (len(words) < 5 and _names_columns(words)) else words


def _choose_cut(lines: Row, reading: Reading) -> tuple[str, str]:
    def evenness(cut: str) -> tuple[int, int]:
        widths = Counter(len(_split(line, cut)) for line in lines)
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    if "line" in reading.word_columns:
        ends = [line.rpartition(" ")[2] for line in lines if reading.weight_column != "none"]
        return "whole lines", " (?=[^ ]+$)" if ends[1:] and all(map(is_number, ends)) else "(?!)"
    if (mark := reading.separator) and any(mark in line for line in lines):
        cut = " +" if mark == " " else re.escape(mark) if mark[1:] else mark
        return f"columns parted by {mark!r}", cut
    below = lines[min(len(lines) // 3, _TOP) :]  # any titles
    numbered = any(name[:1].isdigit() for name in reading.word_columns)
    ways = [*_CUTS, ("columns parted by spaces", " ", [" +"])] if numbered else _CUTS
    suits = (w for w in ways for some in (lines, below) if most(re.compile(w[1]).search, some))
    form, _, cuts = next(suits, _PLAIN)
    return form, max(cuts, key=evenness)


def _split(line: str, cut: str) -> Row:
    """At a mark, which quotes may hide as in CSV, or else at a pattern."""
    if line.isalpha():
        return (line,)
    if cut == _BESIDE_NUMBER and not any(map(str.isdigit, line)):  # as in a header
        return tuple(line.split())
    if cut in ("\t", "\t+") and "\t" not in line and line.islower():  # a space was typed for it
        cut = _BEFORE_COUNT
    if len(cut) > 1:
        cells = map(str.strip, filter(None, re.split(cut, line)))
        return tuple(map(_unquote, cells) if '"' in line else cells)
    if '"' in line:
        with suppress(csv.Error, ValueError):  # then the quote is part of an entry
            tight = re.sub(rf'" +(?={re.escape(cut)})', '"', line)
            row = next(csv.reader([tight], delimiter=cut, skipinitialspace=True, strict=True))
            return tuple(map(str.strip, row))
    return tuple(map(str.strip, line.split(cut)))


def _unquote(text: str) -> str:
    return match[1].replace('""', '"').strip() if (match := _QUOTED.fullmatch(text)) else text


def read_rows(form: str, rows: Mapping[int, Row], reading: Reading) -> Entries:
    """Read rows, given by their numbers, that may start with titles and a header."""
    if not rows:
        return Entries()
    headings = _headings(rows) if reading.titles and not reading.word_columns else {}
    rows = {n: row for n, row in rows.items() if n not in headings} if headings else rows
    places, cells = list(rows), list(rows.values())
    header, start = _find_header(cells, places, reading)
    notes = skipped("line", "above the list", [" ".join(r) for r in cells[: start - bool(header)]])
    notes += placed("skipped what looks like a title or heading", "line", headings)
    body = {n: rows[n] for n in places[start:] if rows[n] != header or len(header) == 1}
    if header and key(header[0]) in WORD and most(lambda row: row[1:] and row[0].isdigit(), cells):
        header = ("", *header)  # R writes no name for its row numbers
    widths = Counter(map(len, sample(cells[start:] or cells)))
    width, count = max(widths.items(), key=lambda item: (item[1], -item[0]))
    columns = transpose(list(body.values()))
    header = header if any(map(any, columns[: len(header)])) else ()  # above an indented list
    width = len(header) or (width if 2 * count > widths.total() else max(widths))
    names = [cell(header, at) for at in range(min(width, len(columns)))]
    entries = table.Table(form, names, columns, list(body)).entries(reading)
    first = cells[start] if body and not header and not any(map(is_number, cells[start])) else ()
    if first and (reading.sheet or width > 1 or key(first[0]) in WORD):
        notes += (f"line {places[start]} is no header, unless --word-column names its cells",)
    return entries.noting(notes)


def _headings(rows: Mapping[int, Row]) -> dict[int, str]:
    """In one column of single words, the lines that start a paragraph and look unlike the rest."""
    firsts = [n for n in rows if n - 1 not in rows]
    if 2 * len(firsts) > len(rows):
        return {}
    tops = {n: "".join(rows[n]) for n in firsts}
    for n in (first + down for first in firsts for down in (1, 2, 3)):  # a title may run on
        if " " in tops.get(n - 1, "") and " " in (text := "".join(rows.get(n, ()))):
            tops[n] = text
    some = sample(list(rows))
    others = ["".join(rows[n]) for n in some if n not in tops]
    is_column = all(sum(map(bool, rows[n])) == 1 for n in [*some, *tops])
    # In a single paragraph, nothing but the rarity of phrases tells a title from a first entry.
    if not is_column or (2 if firsts[1:] else 5) * sum(" " in t for t in others) >= len(others):
        return {}
    usual = set(map(_looks, others))
    odd = {n for n, text in tops.items() if _looks(text) not in usual}
    odd |= {n for n, text in tops.items() if table.is_list(text) and text[0].isupper()}
    each = firsts[1:] and odd.issuperset(firsts)  # or else a lone word may be a name
    found = (n for n in sorted(odd) if n - 1 not in rows or n - 1 in odd)
    return {n: tops[n] for n in found if " " in tops[n] or (each and n + 1 in rows)}


def _looks(text: str) -> tuple[bool, ...]:
    return text[:1].isupper(), text.isupper(), any(map(str.isdigit, text))


def _names_columns(row: Row) -> bool:
    keys = set(map(key, row))
    return bool(keys & WORD and keys & table.BESIDE_WORD)


def _marks(row: Row) -> set[str]:
    """What can set a title apart from the words below it."""
    text = next((text for text in row if text and not is_number(text)), "")
    marks = {"space": " " in text, "capital": text[:1].isupper() and not text.isupper()}
    return {name for name, holds in marks.items() if holds}


def _find_header(rows: list[Row], places: list[int], reading: Reading) -> tuple[Row, int]:
    """The header, which may be empty, and the index of the first row of data."""
    top, below = rows[:_TOP], sample(rows[min(len(rows) // 2, _TOP) :])
    filled = [at for at, cells in enumerate(transpose(below)) if most(bool, cells)]
    numeric = [at for at in filled if most(is_number, [cell(row, at) for row in below])]
    marks = Counter(mark for row in below for mark in _marks(row))
    usual = {mark for mark, count in marks.items() if 2 * count >= len(below)}
    given = {key(name) for name in (*reading.word_columns, reading.weight_column or "none")}
    for at, row in enumerate(top):
        keys = {key(text) for text in row if text and not is_number(text)} - {"none"}
        titled = at and all(_marks(title) - usual for title in top[:at])
        alone = titled and keys and keys <= WORD and (reading.sheet or "" in row)
        is_prose = len(keys) > 2 * max(map(len, below))
        named = _names_columns(row) and (numeric or at < 6) and not is_prose
        if not (numeric and any(map(is_number, row))) and (given & keys or alone or named):
            return row, at + 1
    # Titles stand above an empty line and look unlike the words, or lack cells that the data has.
    start = next((at for at, place in enumerate(places[:6]) if place > places[0] + at), 0)
    unlike = all(_marks(row) - usual for row in top[:start]) and len(rows) >= 2 * start
    start = start if unlike and reading.titles else 0
    for at, row in enumerate(top[start:], start):
        if numeric and all(is_number(cell(row, column)) for column in numeric):
            above = rows[at - 1] if at > start else ()
            if numeric[0] == 0 and re.search(r"[^\W\d](?::$| [^\W\d])", cell(above, 0)):
                return (), at  # a label or prose stands where a row has a number
            lost = any(is_number(text) or key(text) in NAMES["no_value"] for text in above)
            is_word = cell(above, 0).isalpha() and key(above[0]) not in WORD
            lost |= is_word and bool(re.search(r"\b\d|^[-?]$", cell(above, numeric[-1])))
            if cell(above, filled[-1]) and not lost:
                return above, at
            return (), at - (lost or cell(above, 0).isalpha() and cell(above, 0).islower())
        if not numeric and (sum(map(bool, row)) >= len(filled) or not _marks(row)):
            return (row, at + 1) if _is_header(rows[at:], reading) else ((), at)
    return (), start


def _is_header(rows: list[Row], reading: Reading) -> bool:
    """Whether the first row has a known name, capitals of its own, or no label above labels."""
    columns = [(n, c) for n, c in zip(rows[0], transpose(sample(rows[1:])), strict=False) if n]
    labelled = [n.lower() in map(str.lower, c) for n, c in columns if table.are_labels(c)]
    named = [key(name) for name in rows[0] if table.names_words(name)]
    if len(columns) < 2:
        unlike = any(f(n) != f(c[0]) for n, c in columns for f in (str.istitle, str.isupper))
        return bool(named) and (reading.sheet or unlike or len(rows[0]) > 1)
    is_ragged = len(columns) < len(list(filter(None, rows[0])))
    if any(labelled) or is_ragged or " " in "".join(rows[0]):  # "Phrase" may be a category
        return not any(labelled) and any(name != "phrase" for name in named)
    capitals = all(name.istitle() and not any(map(str.istitle, cells)) for name, cells in columns)
    known = (WORD | NAMES["not_word"]).intersection(map(key, rows[0]))
    return bool(known or (reading.titles and (capitals or labelled)))


def _read_in_bulk(text: str, reading: Reading) -> Entries | None:
    """Read the top of a long list as any other, and its `word` or `word count` lines as arrays."""
    at = text.find("\n", 2000) + 1
    start, rest = text[:at], text[at:]
    marks = "".join(mark for mark in '\t ,;|:="#/[' if mark in rest).replace("\t ", "\t")
    if not (start and rest) or reading.names_columns or reading.ranked or marks[1:]:
        return None
    with suppress(Ambiguity):
        top = _read_each(start, reading._replace(counted=True))
        if top.counts is None:
            return _with_words(top, start, text[at - 1 :], marks)
        whole = _with_counts(top, rest, marks) if marks else None
        return whole._replace(counts=None) if whole and not reading.counted else whole
    return None


def _with_words(top: Entries, start: str, rest: str, marks: str) -> Entries | None:
    """If `start` was read as it stands, and `rest` has no bullet, heading or sentence."""
    lines = [f"{line}\n" for line in _numbered(start).values() if not _COMMENT.match(line)]
    as_written = top.text.endswith("".join(lines[len(lines) // 2 :]))
    odd = marks and (marks != " " or 4 * rest.count(" ") >= rest.count("\n") or _ODD.search(rest))
    may_head = marks or top.text.count("\n") < len(lines) or ("-" in rest and "\n---" in rest)
    if odd or not as_written or (may_head and "\n\n" in rest.rstrip()):
        return None
    rest = re.sub(r"(?m)^\n", "", rest) if "\n\n" in rest else rest[1:]
    return top._replace(text=top.text + rest)


def _with_counts(top: Entries, text: str, mark: str) -> Entries | None:
    data = np.frombuffer(text.encode(), dtype=np.uint8)
    ends = np.flatnonzero((data == ord("\n")) | (data == ord(mark)))
    rows, sizes = len(ends) // 2, np.diff(ends, prepend=-1)  # of the cells, each with its end
    if top.counts is None or data[ends].tobytes() != f"{mark}\n".encode() * rows:
        return None
    in_word = np.repeat(np.tile([True, False], rows), sizes)
    words = data[in_word].tobytes().replace(mark.encode(), b"\n").decode()
    digits = data[~in_word].tobytes()
    is_total = key(words[-100:].split("\n")[-2]) in NAMES["total"]
    fit = sizes.min() > 1 and sizes[1::2].max() <= MAX_DIGITS + 1
    if is_total or not fit or digits.translate(None, b"0123456789\n"):
        return None
    counts = np.append(top.counts, np.fromstring(digits, dtype=np.int64, sep="\n"))
    are_counts = counts.dtype == np.int64 and meaning(counts) == "counts"
    return top._replace(text=top.text + words, counts=counts) if are_counts else None
