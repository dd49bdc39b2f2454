"""Tables, bars and paragraphs within 80 columns. All text passes through `printable` here."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

import click

from player.terminal import printable

WIDTH = 80
_EIGHTHS = " ▏▎▍▌▋▊▉"
_ASCII = str.maketrans("▏▎▍▌▋▊▉█├└│─", "   #####+`|-")


def as_text(lines: Iterable[str], blocks: bool = False, colour: bool = False) -> str:
    """Without `blocks`, bars and rules are drawn in ASCII."""
    lines = (line if blocks else line.translate(_ASCII) for line in lines)
    return "\n".join(line if colour else click.unstyle(line).rstrip() for line in lines)


def heading(text: str) -> list[str]:
    return ["", click.style(printable(text), bold=True)]


def paragraph(text: str, label: str = "", indent: int = 0) -> list[str]:
    return textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=label.ljust(indent),
        subsequent_indent=" " * indent,
        break_on_hyphens=False,
    )


def bar(share: float, width: int) -> str:
    """A bar padded to the width, of which it fills a share."""
    whole, part = divmod(int(8 * share * width), 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(width)


def table(rows: Iterable[Sequence[object]], align: str, headers: int = 1) -> list[str]:
    """Columns aligned by a < or > each, under some rows of headers."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(_pad, row, widths, align)).rstrip() for row in cells]
    return [click.style(line, dim=True) for line in lines[:headers]] + lines[headers:]


def columns(text: str) -> int:
    """How wide a terminal shows the text."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if unicodedata.category(char) != "Mn")
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def as_many_as_fit(items: Sequence[str], room: int) -> str:
    kept = list(map(printable, items))
    while kept and columns(", ".join(kept)) > room:
        kept.pop()
    return ", ".join(kept)


def _pad(text: str, width: int, side: str) -> str:
    space = " " * (width - columns(text))
    return text + space if side == "<" else space + text
