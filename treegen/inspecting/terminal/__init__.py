"""Results as lines of text within 80 columns, and as CSV. All text passes through `printable`.

rich takes a while to import, so only the views with tables ask for it.
"""

import csv
import io
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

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


def table(
    rows: Iterable[Sequence[object]], align: str, headers: int = 1, colours: Sequence[str] = ()
) -> list[str]:
    """Columns aligned by a < or > each, under some rows of headers. `colours` are the columns'."""
    texts = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*texts, strict=True)]

    def cell(text: str, width: int, side: str, colour: str | None) -> str:
        room = " " * (width - width_of(text))
        padded = text + room if side == "<" else room + text
        return click.style(padded, fg=colour) if colour else padded

    lines = ["  ".join(map(cell, row, widths, align, colours or repeat(None))) for row in texts]
    dimmed = [click.style(click.unstyle(line), dim=True) for line in lines[:headers]]
    return dimmed + lines[headers:]


def width_of(line: str) -> int:
    """How wide a terminal shows the line."""
    from rich.cells import cell_len  # rich's own tables cost a command 0.1 s

    return cell_len(click.unstyle(line))


def as_many_as_fit(items: Sequence[str], room: int) -> str:
    kept = list(map(printable, items))
    while kept and width_of(", ".join(kept)) > room:
        kept.pop()
    return ", ".join(kept)


def to_csv(fields: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    """CSV that a spreadsheet opens without running any of it."""
    text, columns = io.StringIO(), [_cells([row[field] for row in rows]) for field in fields]
    csv.writer(text, lineterminator="\n").writerows([fields, *zip(*columns, strict=True)])
    return text.getvalue()


def _cells(values: list[object]) -> list[object]:
    return values if {bool, str}.isdisjoint(map(type, values)) else [*map(_cell, values)]


def _cell(value: object) -> object:
    if isinstance(value, str):
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return "true" if value is True else "false" if value is False else value
