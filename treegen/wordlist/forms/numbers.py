"""Read a column of numbers as people write them, and tell counts from other numbers."""

import re
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Literal

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Counts, quote
from treegen.wordlist.forms.text import GROUP_SPACE

MAX_WEIGHT = 1e300  # so that a sum of weights is still a finite float
MAX_DIGITS = 18  # what an int64 always holds
FEW = 10  # fewer rows than this can look like anything by chance
_FIRST_RANK = 720_720_000_000  # divisible by every rank up to 16

_GROUPS = f" '’_{GROUP_SPACE}"
NUMBER = re.compile(rf"[-+−]?[.,]?[0-9][0-9.,{_GROUPS}]{{0,400}}(?:[eE][-+]?[0-9]{{1,4}})? ?%?")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def whole_numbers(cells: Sequence[str]) -> Counts | None:
    """The cells' values, if all are plain digits."""
    joined = "".join(cells)
    if joined.isascii() and joined.isdigit() and all(0 < len(c) <= MAX_DIGITS for c in cells):
        return np.array(list(map(int, cells)), dtype=np.int64)
    return None


def zipf(ranks: Counts) -> Counts:
    """Weights in proportion to 1/rank."""
    return (_FIRST_RANK // ranks).astype(np.int64)


def meaning(values: Counts | None) -> Literal["counts", "numbering", "unsure"]:
    """What a column of integers looks like. Fractions, given as None, can only be weights."""
    if values is None or (np.diff(values) <= 0).all():  # the commonest word comes first
        return "counts"
    skewed = values.max() > 4 * np.median(values)  # a few words are far commoner than most
    spread = values.max() > 20 * max(values.min(), 1)  # as levels and years are not
    steps = np.diff(np.sort(values))
    dense = 1 <= np.median(steps) <= 3  # as ids, ranks and dice rolls are
    shuffled = steps.all() and not skewed and len(values) >= FEW
    if dense and (shuffled or (np.diff(values) >= 0).all()):
        return "numbering"
    return "counts" if skewed or spread or len(values) < FEW else "unsure"


def _style(mark: str, other: str) -> tuple[re.Pattern[str], dict[int, int | None]]:
    """Numbers with this decimal mark, where the other groups thousands, and how to simplify one."""
    thousands = f"[1-9][0-9]{{0,2}}(?:[{other}{_GROUPS}][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}}"
    fraction = f"(?:[{mark}][0-9]*)?"
    number = f"[0-9]*{fraction}(?:[eE][-+]?[0-9]+)?|(?:{thousands}|{lakhs}){fraction}"
    plain = str.maketrans(mark + "−", ".-", other + _GROUPS + "%")
    return re.compile(f"[-+−]?(?:{number}) ?%?"), plain


def parse_weights(cells: Sequence[str], place: Callable[[int], str]) -> Counts:
    """The values of cells that pass `is_number`. `place` names a cell's line, for errors."""
    if (whole := whole_numbers(cells)) is not None:
        return whole
    styles = [_style(".", ","), _style(",", ".")]
    for at, cell in enumerate(cells):
        if not (styles := [style for style in styles if style[0].fullmatch(cell)]):
            raise TreegenError(f"{place(at)}: {quote(cell)} is no number with that decimal mark")
    ways = [as_weights([float(c.translate(plain)) for c in cells], place) for _, plain in styles]
    # Two ways may differ by a common factor, as they do when every number has the mark.
    if (differ := ways[0] != ways[-1]).any() and ways[0][~differ].any():
        at = int(differ.argmax())
        raise TreegenError(
            f"{place(at)}: {quote(cells[at])} could be {ways[0][at]:g} or {ways[1][at]:g}: "
            "remove thousands separators, or give one number a fourth decimal place"
        )
    return ways[0]


def as_weights(values: Sequence[float], place: Callable[[int], str]) -> Counts:
    whole = all(isinstance(n, Integral) and abs(n) < 10**MAX_DIGITS for n in values)
    try:
        counts = np.fromiter(values, np.int64 if whole else np.float64)
    except (TypeError, ValueError, OverflowError):
        raise TreegenError("every weight must be a number that a float can hold") from None
    if (wrong := ~((counts >= 0) & (counts <= MAX_WEIGHT))).any():
        at, limit = int(wrong.argmax()), f"must be a number no greater than {MAX_WEIGHT}"
        problem = "cannot be negative" if counts[at] < 0 else limit
        raise TreegenError(f"{place(at)}: a weight {problem}")
    return counts
