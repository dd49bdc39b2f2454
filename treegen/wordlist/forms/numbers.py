"""Read a column of numbers as people write them."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from treegen.core.errors import TreegenError
from treegen.wordlist.entries import Counts
from treegen.wordlist.forms.text import GROUP_SPACE
from treegen.wordlist.notes import quote

MAX_WEIGHT = 1e300  # so that a sum of weights is still a finite float
MAX_DIGITS = 18  # what an int64 always holds

_GROUPS = f" '’_{GROUP_SPACE}"
_NUMBER = re.compile(rf"[-+−]?[.,]?[0-9][0-9.,{_GROUPS}]{{0,400}}(?:[eE][-+]?[0-9]{{1,4}})? ?[%)]?")


class _Style:
    """Numbers with a given decimal mark, where the other mark can only group thousands."""

    def __init__(self, mark: str, other: str) -> None:
        group = f"[{other}{_GROUPS}]"
        thousands = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
        lakhs = f"[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}}"
        fraction = f"(?:[{mark}][0-9]*)?"
        ungrouped = f"[0-9]*{fraction}(?:[eE][-+]?[0-9]+)?"
        self.fits = re.compile(
            f"[-+−]?(?:{ungrouped}|(?:{thousands}|{lakhs}){fraction}) ?%?"
        ).fullmatch
        self._plain = str.maketrans(mark + "−", ".-", other + _GROUPS + "%")

    def values(self, cells: Sequence[str]) -> Counts:
        return np.array([float(cell.translate(self._plain)) for cell in cells])


_POINT, _COMMA = _Style(".", ","), _Style(",", ".")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def whole_numbers(cells: Sequence[str]) -> Counts | None:
    """The cells' values, if all are plain digits."""
    joined = "".join(cells)
    if joined.isascii() and joined.isdigit() and all(0 < len(c) <= MAX_DIGITS for c in cells):
        return np.array(list(map(int, cells)), dtype=np.int64)
    return None


def parse_weights(cells: Sequence[str], place: Callable[[int], str]) -> Counts:
    """The values of cells that pass `is_number`. `place` names a cell's line, for errors."""
    whole = whole_numbers(cells)
    if whole is not None:
        return whole
    readings = [style.values(cells) for style in _styles(cells, place)]
    check_weights(readings[0], place)
    if len(readings) == 2:
        _check_same_shares(readings[0], readings[1], cells, place)
    return readings[0]


def check_weights(values: Counts, place: Callable[[int], str]) -> None:
    for wrong, problem in (
        (values < 0, "a weight cannot be negative"),
        (~(values <= MAX_WEIGHT), f"a weight must be a number no greater than {MAX_WEIGHT}"),
    ):
        if wrong.any():
            raise TreegenError(f"{place(int(wrong.argmax()))}: {problem}")


def _styles(cells: Sequence[str], place: Callable[[int], str]) -> list[_Style]:
    """The styles in which every cell can be read."""
    styles = [_POINT, _COMMA]
    for index, cell in enumerate(cells):
        styles = [style for style in styles if style.fits(cell)]
        if not styles:
            mixed = _POINT.fits(cell) or _COMMA.fits(cell)
            problem = "has another decimal mark than the lines above" if mixed else "is no number"
            raise TreegenError(f"{place(index)}: the weight {quote(cell)} {problem}")
    return styles


def _check_same_shares(
    first: Counts, second: Counts, cells: Sequence[str], place: Callable[[int], str]
) -> None:
    """Two readings may differ by a common factor, as they do when every number has the mark."""
    differ = first != second
    if differ.any() and (first[~differ] != 0).any():
        index = int(differ.argmax())
        low, high = sorted((first[index], second[index]))
        raise TreegenError(
            f"{place(index)}: {quote(cells[index])} could be {low:g} or {high:g}, and no other "
            "number shows whether its mark is a decimal mark or a thousands separator: "
            "remove thousands separators, or give one number a fourth decimal place"
        )
