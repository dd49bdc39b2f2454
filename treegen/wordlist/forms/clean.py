"""Read the commonest files, `word` or `word count` on every line, with no object for a line.

Anything that is not plainly one of those is left to `lines`, which reads these files the same.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import cells, columns, headers
from treegen.wordlist.forms.lines import PLAIN
from treegen.wordlist.forms.numbers import MAX_DIGITS

_SPECIAL = [*cells.SEPARATORS, '"', "#", "/"]
_NEWLINE = ord("\n")

Places = NDArray[np.intp]


def read_clean(text: str, reading: Reading) -> Entries | None:
    if reading.names_columns or not text or _has_long_line(text):
        return None
    marks = [mark for mark in _SPECIAL if mark in text]
    if not marks:
        return _one_column(text)
    if marks in (["\t"], [" "], [","], [";"]) and reading.counted and not reading.ranked:
        return _two_columns(text, marks[0])
    return None


def _one_column(text: str) -> Entries | None:
    first = text[: text.index("\n")]
    if not first.isalpha() or headers.key(first) in headers.WORD:
        return None
    if "\n\n" in text[:1000].rstrip():  # there may be a title
        return None
    while "\n\n" in text:
        text = text.replace("\n\n", "\n")
    return Entries(text, None, (PLAIN,))


def _has_long_line(text: str) -> bool:
    """A line over the limit covers the whole of some block of half that size."""
    block = limits.MAX_LINE // 2
    return any(text.find("\n", at, at + block) < 0 for at in range(0, len(text), block))


def _two_columns(text: str, mark: str) -> Entries | None:
    first, _, rest = text.partition("\n")
    header = first.split(mark)
    if not headers.are_word_and_weight(header):
        header, rest = [], text
    raw = rest.encode()
    data = np.frombuffer(raw, dtype=np.uint8)
    ends, marks = np.flatnonzero(data == _NEWLINE), np.flatnonzero(data == ord(mark))
    if len(ends) != len(marks) or len(ends) < 3:
        return None
    starts = np.concatenate(([0], ends[:-1] + 1))
    counts = _integers(data, marks + 1, ends) if (starts < marks).all() else None
    if counts is None or columns.is_numbering(counts) or columns.is_rising(counts):
        return None
    words = _first_column(raw, starts, marks, ends)
    if not _look_like_words(words):
        return None
    form = f"columns parted by {cells.SEPARATORS[mark]}"
    return Entries(words, counts, (columns.describe(form, header, 0, 1),))


def _first_column(raw: bytes, starts: Places, marks: Places, ends: Places) -> str:
    """Each line up to its separator. Deleting the digits is quickest, if no word has one."""
    sizes = marks + 1 - starts
    mark = raw[marks[0] : marks[0] + 1]
    words = raw.translate(None, b"0123456789" + mark)
    if len(words) != sizes.sum():
        runs = np.stack((sizes, ends - marks), axis=1).ravel()
        in_word = np.repeat(np.tile([True, False], len(ends)), runs)
        words = np.frombuffer(raw, dtype=np.uint8)[in_word].tobytes().replace(mark, b"\n")
    return words.decode()


def _integers(data: NDArray[np.uint8], starts: Places, ends: Places) -> NDArray[np.int64] | None:
    """The number in each span of bytes, if each is plain digits."""
    sizes = ends - starts
    if sizes.min() < 1 or sizes.max() > MAX_DIGITS:
        return None
    values = np.zeros(len(sizes), dtype=np.int64)
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        chosen = np.flatnonzero(sizes == size)
        digits = sliding_window_view(data, size)[starts[chosen]] - np.uint8(ord("0"))
        if digits.max() > 9:  # bytes below "0" have wrapped round
            return None
        values[chosen] = np.einsum("ij,j", digits, 10 ** np.arange(size, dtype=np.int64)[::-1])
    return values


def _look_like_words(words: str) -> bool:
    """The first column starts with words and does not end with a spreadsheet's total."""
    first = words[:1000].split("\n")[:-1]
    last = words[-100:].split("\n")[-2]
    return 4 * sum(map(str.isalpha, first)) > 3 * len(first) and (
        headers.key(last) not in headers.TOTAL
    )
