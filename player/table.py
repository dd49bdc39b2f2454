"""The fallback table: what the cells around each blank say about its letter."""

from .treefile import BLANK, TreeFile

WHOLE = 4096  # the shares of one blank add up to this
FALLS = (WHOLE, 3444, 2896, 2435)  # a score is a logarithm, in quarters of a bit
WINDOW_KINDS = 25
_BY_GAP = [FALLS[gap & 3] >> (gap >> 2) for gap in range(15 * 15 + 1)]


def add_shares(file: TreeFile, word: str, unguessed: list[int], scores: list[int]) -> None:
    """Add to each unguessed letter's score its share of each blank in the word."""
    letters, span = len(file.letters), file.table_span
    places = [(letter >> 1) + (letter & 1) * file.row_bytes for letter in unguessed]
    edge = [letters + 1] * span
    cells = edge + [letters if char == BLANK else file.index[char] for char in word] + edge
    for at in range(span, span + len(word)):
        if cells[at] == letters:
            halves = _add_rows(file, _windows(cells, at, span, letters + 2, len(word)))
            sums = [halves[place] for place in places]
            top = max(sums)
            weights = [_BY_GAP[top - total] for total in sums]
            scale = (1 << 28) // sum(weights)
            for place, letter in enumerate(unguessed):
                scores[letter] += weights[place] * scale >> 16


def _windows(cells: list[int], at: int, span: int, base: int, length: int) -> list[int]:
    """A number for each window of at most `span` neighbours around a blank."""
    keys = []
    before = 0
    for left in range(span + 1):
        code = before = before * base + cells[at - left] if left else 0
        for right in range(span + 1 - left):
            if right:
                code = code * base + cells[at + right]
            keys.append((code if left or right else length) * WINDOW_KINDS + 5 * left + right)
    return keys


def _add_rows(file: TreeFile, keys: list[int]) -> bytes:
    """The sums over the windows' rows: the even letters', and then the odd ones'.

    A row is one integer with a score in each half byte. Adding the odd and the even scores
    apart gives every score a byte of its own, and 15 of them cannot overflow it.
    """
    size, data, rows, start = file.row_bytes, file.data, file.table_rows, file.table_at
    mask = int.from_bytes(b"\x0f" * size, "little")
    even = odd = 0
    for key in keys:
        at = start + key % rows * size
        row = int.from_bytes(data[at : at + size], "little")
        even += row & mask
        odd += row >> 4 & mask
    return even.to_bytes(size, "little") + odd.to_bytes(size, "little")
