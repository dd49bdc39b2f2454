"""Options and output that the commands for looking inside a tree share."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import click

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")


def is_plain() -> bool:
    """Whether to draw in ASCII: in a pipe, or on a terminal that may lack block characters."""
    return not (sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"))


def print_lines(lines: Iterable[str]) -> None:
    """Colours show only on a terminal, and not under NO_COLOR."""
    text = "\n".join(lines)
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        text = "\n".join(line.rstrip() for line in click.unstyle(text).split("\n"))
    click.echo(text)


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
