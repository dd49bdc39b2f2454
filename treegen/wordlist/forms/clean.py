"""Read `word` or `word count` lines as `lines` would, but with no object for a line."""

import numpy as np

from treegen.wordlist import limits
from treegen.wordlist.entries import Entries, Reading
from treegen.wordlist.forms import cells, columns, headers, lines, numbers


def read_clean(text: str, reading: Reading) -> Entries | None:
    block = limits.MAX_LINE // 2  # a line over the limit covers the whole of one of these
    long_line = any(text.find("\n", at, at + block) < 0 for at in range(0, len(text), block))
    if reading.names_columns or not text or long_line:
        return None
    marks = [mark for mark in (*cells.SEPARATORS, *'"#/') if mark in text]
    if marks in (["\t"], [" "], [","], [";"]) and reading.counted and not reading.ranked:
        return _two_columns(text, marks[0])
    first, titled = text[: text.index("\n")], "\n\n" in text[:1000].rstrip()
    if marks or titled or not first.isalpha() or headers.key(first) in headers.WORD:
        return None
    while "\n\n" in text:
        text = text.replace("\n\n", "\n")
    return Entries(text, None, (lines.PLAIN,))


def _two_columns(text: str, mark: str) -> Entries | None:
    first, _, rest = text.partition("\n")
    header = first.split(mark)
    if headers.key(header[0]) not in headers.WORD or headers.key(header[-1]) not in headers.WEIGHT:
        header, rest = [], text
    data = np.frombuffer(rest.encode(), dtype=np.uint8)
    ends = np.flatnonzero((data == ord("\n")) | (data == ord(mark)))
    rows, sizes = len(ends) // 2, np.diff(ends, prepend=-1)  # of the cells, each with its end
    if rows < 3 or len(header) > 2 or data[ends].tobytes() != f"{mark}\n".encode() * rows:
        return None
    in_word = np.repeat(np.tile([True, False], rows), sizes)
    digits = data[~in_word].tobytes()
    too_long = sizes[1::2].max() > numbers.MAX_DIGITS + 1
    if sizes.min() < 2 or too_long or digits.translate(None, b"0123456789\n"):
        return None
    counts = np.fromstring(digits, dtype=np.int64, sep="\n")
    words = data[in_word].tobytes().replace(mark.encode(), b"\n").decode()
    some, last = words[:2000].split("\n")[:-1], words[-100:].split("\n")[-2]
    if 4 * sum(map(str.isalpha, some)) <= 3 * len(some) or headers.key(last) in headers.TOTAL:
        return None
    if (np.diff(counts) > 0).all() or (not header and numbers.other_meaning(counts, some, False)):
        return None
    form = f"columns parted by {cells.SEPARATORS[mark]}"
    return Entries(words, counts, (columns.describe(form, header, [0], 1),))
