"""Read a column of numbers as people write them, and tell counts from other numbers."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Counts
from treegen.wordlist.forms.text import GROUP_SPACE
from treegen.wordlist.notes import quote

MAX_WEIGHT = 1e300  # so that a sum of weights is still a finite float
MAX_DIGITS = 18  # what an int64 always holds
CONSECUTIVE = "consecutive numbers"
CLIMBING = "climbing"  # ranks if another column has the counts, and otherwise counts
_NO_ACCIDENT = 10  # over this many rows, counts do not look like something else by chance

_GROUPS = f" '’_{GROUP_SPACE}"
_NUMBER = re.compile(rf"[-+−]?[.,]?[0-9][0-9.,{_GROUPS}]{{0,400}}(?:[eE][-+]?[0-9]{{1,4}})? ?[%)]?")


def _style(mark: str, other: str) -> tuple[re.Pattern[str], dict[int, int | None]]:
    """Numbers with this decimal mark, where the other groups thousands, and how to simplify one."""
    thousands = f"[1-9][0-9]{{0,2}}(?:[{other}{_GROUPS}][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}}"
    fraction = f"(?:[{mark}][0-9]*)?"
    number = f"[0-9]*{fraction}(?:[eE][-+]?[0-9]+)?|(?:{thousands}|{lakhs}){fraction}"
    plain = str.maketrans(mark + "−", ".-", other + _GROUPS + "%")
    return re.compile(f"[-+−]?(?:{number}) ?%?"), plain


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def whole_numbers(cells: Sequence[str]) -> Counts | None:
    """The cells' values, if all are plain digits."""
    joined = "".join(cells)
    if joined.isascii() and joined.isdigit() and all(0 < len(c) <= MAX_DIGITS for c in cells):
        return np.array(list(map(int, cells)), dtype=np.int64)
    return None


def ordinals(cells: Sequence[str]) -> Counts | None:
    """A column's integers, whether written 1, 1. or 1), leaving out any footer."""
    return whole_numbers([text.rstrip(".)") for text in cells if text[:1].isdigit()])


def other_meaning(values: Counts | None, words: Sequence[str], leading: bool) -> str | None:
    """What these integers show themselves to be, if not counts. `leading` ones precede words."""
    if values is None:
        return None
    size, low, high, steps = len(values), int(values.min()), int(values.max()), np.diff(values)
    same = [len(word) == value for word, value in zip(words, values[:100], strict=False)]
    if len(same) > 2 and low < high and 10 * sum(same) >= 9 * len(same):
        return "lengths"
    few, rising = size < _NO_ACCIDENT, (steps > 0).all()
    dense = rising if few else size <= high - low + 1 < 2 * size and len(set(values)) == size
    if dense and high - low + 1 == size > 1 and (leading or not few):
        return CONSECUTIVE
    if size > 4 and high < 7 * low > 7000 and set("".join(map(str, values[:100]))) <= {*"123456"}:
        return "dice rolls"
    if (steps <= 0).all() or size < 4:
        return None
    climbing = (steps >= 0).all() and high < 4 * np.median(values)  # sorted counts end steeply
    if climbing and rising and np.median(steps) <= 3 and (leading or not few):
        return "ids or ranks"
    if few:
        return CLIMBING if climbing else None
    if dense or (climbing and low <= 1 and size / 2 < high <= size):  # perhaps with ties
        return "ids or ranks"
    if high <= 5 and 2 * (values == low).sum() <= size:  # most small counts are the least one
        return "levels"
    if climbing:
        close = leading or np.median(steps) <= 10
        return "ranks" if rising and close and high < 3 * np.median(values) else CLIMBING
    return "years or ids" if 5 * high < 6 * low > 6000 else None


def parse_weights(cells: Sequence[str], place: Callable[[int], str]) -> Counts:
    """The values of cells that pass `is_number`. `place` names a cell's line, for errors."""
    if (whole := whole_numbers(cells)) is not None:
        return whole
    styles = both = [_style(".", ","), _style(",", ".")]
    for index, cell in enumerate(cells):
        if not (styles := [style for style in styles if style[0].fullmatch(cell)]):
            mixed = any(pattern.fullmatch(cell) for pattern, _ in both)
            problem = "has another decimal mark than the lines above" if mixed else "is no number"
            raise TreegenError(f"{place(index)}: the weight {quote(cell)} {problem}")
    values, *others = (np.array([float(c.translate(plain)) for c in cells]) for _, plain in styles)
    check_weights(values, place)
    # Two readings may differ by a common factor, as they do when every number has the mark.
    if others and (differ := values != others[0]).any() and values[~differ].any():
        index = int(differ.argmax())
        low, high = sorted((values[index], others[0][index]))
        raise TreegenError(
            f"{place(index)}: {quote(cells[index])} could be {low:g} or {high:g}, and no other "
            "number shows whether its mark is a decimal mark or a thousands separator: "
            "remove thousands separators, or give one number a fourth decimal place"
        )
    return values


def check_weights(values: Counts, place: Callable[[int], str]) -> None:
    if (wrong := ~((values >= 0) & (values <= MAX_WEIGHT))).any():
        at, limit = int(wrong.argmax()), f"must be a number no greater than {MAX_WEIGHT}"
        problem = "cannot be negative" if values[at] < 0 else limit
        raise TreegenError(f"{place(at)}: a weight {problem}")
