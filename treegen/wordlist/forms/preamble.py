"""Find where a table's titles and header end, and its data starts."""

from collections.abc import Sequence

from treegen.wordlist.entries import Reading
from treegen.wordlist.forms import headers
from treegen.wordlist.forms.columns import Row, cell, column_kinds
from treegen.wordlist.forms.numbers import is_number

TITLES = 5  # the most lines that are taken for a title on their looks alone
_HEADER_WITHIN = 30


def find_header(rows: Sequence[Row], lines: Sequence[int], reading: Reading) -> tuple[Row, int]:
    """The header, which may be empty, and the index of the first row of data."""
    texts, counts = column_kinds(rows[min(len(rows) // 2, _HEADER_WITHIN) :])
    top = rows[:_HEADER_WITHIN]
    named = _named_header(top, counts, reading)
    if named is not None:
        return _aligned(rows[named], rows[-1], counts), named + 1
    if not counts:
        prose = [_is_title(row) for row in top[:TITLES]]
        return (), prose.index(False) if len(texts) > 1 and False in prose else 0
    first = 1 if texts and _stands_apart(top, lines, texts[0]) else 0
    start = next((index for index in range(first, len(top)) if _is_data(top[index], counts)), 0)
    while (
        start
        and lines[start - 1] + 1 == lines[start]
        and _is_damaged(top[start - 1], texts, counts)
    ):
        start -= 1  # so that its missing weight is reported
    above = rows[start - 1] if start else ()
    names_all = all(cell(above, column) for column in (*texts, counts[-1]))
    return above if names_all and not any(map(is_number, above)) else (), start


def _aligned(header: Row, row: Row, counts: Sequence[int]) -> Row:
    """R writes a column of row numbers, and no name for it."""
    unnamed = len(row) == len(header) + 1 and 0 in counts and headers.key(header[0]) in headers.WORD
    return ("", *header) if unnamed else header


def _stands_apart(top: Sequence[Row], lines: Sequence[int], word: int) -> bool:
    """A title such as "Top 500" has an empty line below it, and a capital that the words lack."""
    capitals = [cell(row, word).istitle() for row in top]
    return len(top) > 2 and lines[1] > lines[0] + 1 and capitals[0] and not any(capitals[1:])


def _is_title(row: Row) -> bool:
    return sum(map(bool, row)) == 1 and " " in "".join(row)


def _is_data(row: Row, counts: Sequence[int]) -> bool:
    found = [cell(row, column) for column in counts if cell(row, column)]
    return bool(found) and all(map(is_number, found))


def _is_damaged(row: Row, texts: Sequence[int], counts: Sequence[int]) -> bool:
    """Whether a row is a word with no weight or a bad one, such as "n/a", and so no header."""
    word, weight = cell(row, texts[0]) if texts else "", cell(row, counts[-1])
    if not word.isalpha() or (weight and headers.key(word) in headers.WORD):
        return False
    return (
        is_number(cell(row, counts[0]))
        or weight in ("", "-", "?")
        or headers.key(weight) in headers.NO_VALUE
        or any(map(str.isdigit, weight))
    )


def _named_header(top: Sequence[Row], counts: Sequence[int], reading: Reading) -> int | None:
    """The first row that holds well-known column names, or one that the user gave."""
    options = (reading.word_column, reading.weight_column)
    given = {headers.key(name) for name in options if isinstance(name, str) and not name.isdigit()}
    data = 0
    for index, row in enumerate(top):
        data += _is_data(row, counts)
        if data > 2:  # a title such as "Top 500" can look like data, but not many do
            break
        if counts and (_is_data(row, counts) or not _fits_columns(row, top)):
            continue
        keys = {headers.key(text) for text in row if text}
        if keys & given:
            return index
        if counts and keys & headers.WORD and keys & (headers.WEIGHT | headers.NOT_WEIGHT):
            return index
        # With no numbers below it, "word" may be an entry: only titles stand above a header.
        if not counts and keys & headers.WORD and _below_titles(top, index):
            return index
    return None


def _below_titles(top: Sequence[Row], index: int) -> bool:
    return len(top[index]) > 1 and all(_is_title(row) or not all(row) for row in top[:index])


def _fits_columns(row: Row, top: Sequence[Row]) -> bool:
    """A title such as "word count per million" may hold a header's names, but in other places."""
    names = [text for text in row if text]
    return 1 < len(names) <= max(map(len, top[len(top) // 2 :]))
