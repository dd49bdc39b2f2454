"""Find where the titles and header of some rows end, and read what is below them."""

from collections.abc import Sequence

from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import headers
from treegen.wordlist.forms.columns import Row, Table, are_labels, cell, kinds, sample, transpose
from treegen.wordlist.forms.numbers import is_number
from treegen.wordlist.notes import quote, skipped

_TITLES = 5  # the most lines that are taken for a title on their looks alone
_NAMES = headers.WORD | headers.NOT_WORD
_WITHIN = 30  # the most lines above a header


def read_column(form: str, texts: Row, lines: Sequence[int], sheet: bool, titles: bool) -> Entries:
    """One entry a line. In a sheet, a first cell such as "word" is a header."""
    start = _title_lines(texts, lines) if titles else 0
    titled = texts[0].istitle() and not cell(texts, 2).istitle()
    tops = [at for at, text in enumerate(texts[:_TITLES]) if text.isalpha()][: 1 + titled]
    start = next((at for at in tops if sheet and headers.key(texts[at]) in headers.WORD), start)
    first, second, notes = texts[start], cell(texts, start + 1), []
    if headers.key(first) in headers.WORD:
        if sheet or (second and any(f(first) != f(second) for f in (str.istitle, str.isupper))):
            start += 1
        else:
            notes.append(f"read {quote(first)} as a word: for a header, pass it to --word-column")
    notes += skipped("line", "above the list", texts[:start])
    return Entries.of(texts[start:], None, [form, *notes])


def _title_lines(texts: Row, lines: Sequence[int]) -> int:
    """A title is underlined, or stands above an empty line with spaces or capitals of its own."""
    if len(texts) > 2 and len(texts[1]) > 2 and not texts[1].strip("=-"):
        return 2
    start = next((at for at, line in enumerate(lines[: _TITLES + 1]) if line > lines[0] + at), 0)
    rest = sample(texts[start:])
    few_spaces = 2 * sum(" " in text for text in rest) < len(rest)
    no_capitals = not any(map(str.istitle, rest))
    titles = (few_spaces if " " in t else t.istitle() and no_capitals for t in texts[:start])
    return start if all(titles) and len(rest) >= start else 0


def read_rows(form: str, rows: Sequence[Row], lines: Sequence[int], reading: Reading) -> Entries:
    unnamed = reading.word_columns in ([], ["1"]) and reading.weight_column is None
    if unnamed and all(sum(map(bool, row)) == 1 for row in rows):
        texts, sheet = list(map("".join, rows)), not reading.word_columns or len(rows[-1]) > 1
        return read_column(f"read {form}", texts, lines, sheet, reading.titles)
    header, start = _find_header(rows, lines, reading)
    titles = [" ".join(row).strip() for row in rows[: start - bool(header)]]
    kept = [at for at in range(start, len(rows)) if rows[at] != header or len(header) == 1]
    row_numbers = len(rows[-1]) == len(header) + 1 and is_number(rows[-1][0])
    if row_numbers and headers.key(cell(header, 0)) in headers.WORD:
        header = ("", *header)  # R writes no name for them
    columns = transpose([rows[at] for at in kept], len(header))
    table = Table(form, header, columns, [lines[at] for at in kept])
    return table.entries(reading).noting(skipped("line", "above the list", titles))


def _find_header(rows: Sequence[Row], lines: Sequence[int], reading: Reading) -> tuple[Row, int]:
    """The header, which may be empty, and the index of the first row of data."""
    top, below = rows[:_WITHIN], sample(rows[min(len(rows) // 2, _WITHIN) :])
    texts, counts = kinds(transpose(below))
    found = ([cell(row, c) for c in counts if cell(row, c)] for row in top)
    data = [at for at, cells in enumerate(found) if cells and all(map(is_number, cells))]
    given = {headers.key(str(name)) for name in (*reading.word_columns, reading.weight_column or 0)}
    for at, row in enumerate(top[: data[2] if len(data) > 2 else None]):  # "Top 9" looks like data
        keys = [headers.key(text) for text in row if text and not text.isdigit()]
        known = headers.WORD.intersection(keys) and headers.BESIDE_WORD.intersection(keys)
        fits = 1 < len(keys) <= max(map(len, below)) and at not in data if counts else True
        if fits and (given.intersection(keys) or (known and (counts or at <= _TITLES))):
            return row, at + 1
    if not counts:
        full = next((at for at, row in enumerate(top) if sum(map(bool, row)) >= len(texts)), 0)
        if full <= _TITLES and _is_header(rows[full:], reading.titles):
            return rows[full], full + 1
        usual = any(row[0].istitle() for row in top[full:])
        titles = [" " in text or (text.istitle() and not usual) for text in map("".join, top)]
        return (), [*titles[:full], False].index(False)
    words = [cell(row, texts[0]) if texts else "" for row in top]
    # A title such as "Top 500" has an empty line below it, and a capital that the words lack.
    capitals = [at for at, word in enumerate(words) if word.istitle()]
    first = len(top) > 2 and lines[1] > lines[0] + 1 and capitals == [0]
    at = next((at for at in data if at >= first), 0)
    while at and lines[at - 1] + 1 == lines[at] and _is_damaged(top[at - 1], words[at - 1], counts):
        at -= 1  # so that its missing weight is reported
    names_all = at and all(cell(top[at - 1], column) for column in (*texts, counts[-1]))
    return top[at - 1] if names_all and not any(map(is_number, top[at - 1])) else (), at


def _is_header(rows: Sequence[Row], by_looks: bool) -> bool:
    """Whether the first row has a known name, capitals of its own, or no label above labels."""
    columns = list(zip(rows[0], transpose(sample(rows[1:])), strict=False))
    labelled = [(name, list(map(str.lower, c))) for name, c in columns if name and are_labels(c)]
    if any(name.lower() in cells for name, cells in labelled):
        return False
    keys = set(map(headers.key, rows[0] if len(rows[0]) > 1 else ()))
    if " " in "".join(rows[0]):  # "Phrase" is then a puzzle's category, and "clue" a defined word
        return bool(keys & headers.WORD - {"phrase"})
    capitals = [n.istitle() and not any(map(str.istitle, cells)) for n, cells in columns if n]
    few = any(len(set(c)) < 5 and min(map(c.count, set(c))) > 2 for _, c in labelled)
    return bool(keys and (keys & _NAMES or (by_looks and (few or all(capitals)))))


def _is_damaged(row: Row, word: str, counts: Sequence[int]) -> bool:
    """Whether a row is a word with no weight or a bad one, such as "n/a", and so no header."""
    weight = cell(row, counts[-1])
    if not word.isalpha() or (weight and headers.key(word) in headers.WORD):
        return False
    bad = weight in ("", "-", "?") or headers.key(weight) in headers.NO_VALUE
    return bad or is_number(cell(row, counts[0])) or any(map(str.isdigit, weight))
