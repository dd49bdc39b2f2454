"""Options and output that the commands for looking inside a tree share."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from treegen.core.errors import TreegenError

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")


def is_plain() -> bool:
    """Whether to draw in ASCII: in a pipe, or on a terminal that may lack block characters."""
    return not (sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"))


def print_lines(lines: Iterable[str]) -> None:
    """Colours show only on a terminal, and not under NO_COLOR."""
    text = "\n".join(lines)
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        text = "\n".join(line.rstrip() for line in click.unstyle(text).split("\n"))
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def print_utf8(text: str) -> None:
    """Output that another program reads is UTF-8 on any system."""
    click.echo(text.encode(), nl=False)


def at_most_one(**chosen: bool) -> None:
    if sum(chosen.values()) > 1:
        raise click.UsageError(f"choose one of {' and '.join(f'--{name}' for name in chosen)}")


def refuse_idle_options(reading: Mapping[str, Any], needed: str) -> None:
    """An option for reading a list does nothing without one, which should not pass in silence."""
    context = click.get_current_context()
    for name in reading:
        if context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} needs a list: give {needed}")


def refuse_to_replace(out: Path, *inputs: str | None) -> None:
    """Nor is another tree file replaced, which a shell's wildcard can put after --out."""
    from player.treefile import MAGIC

    if not out.is_file():
        return
    if any(path and Path(path).exists() and out.samefile(path) for path in inputs):
        raise TreegenError(f"--out {out} would overwrite an input")
    with out.open("rb") as file:
        if file.read(1 + len(MAGIC)).endswith(MAGIC):
            raise TreegenError(f"--out {out} would overwrite a tree file")
