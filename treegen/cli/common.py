"""Options and output that several commands share."""

import json
import re
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from treegen.strategies.catalogue import MAX_LIVES

Command = TypeVar("Command", bound=Callable[..., Any])


class TaskOption(click.Option):
    """An option with its heading in the help of a `ByTask` command."""

    def __init__(self, *names: Any, task: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.task = task


class ByTask(click.Command):
    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        tasks: dict[str, list[tuple[str, str]]] = {}
        for option in self.get_params(context):
            if row := option.get_help_record(context):
                tasks.setdefault(getattr(option, "task", "Output"), []).append(row)
        for task, rows in tasks.items():
            with formatter.section(task):
                formatter.write_dl(rows)


task_option = partial(click.option, cls=TaskOption)
lives_option = click.option(
    "--lives",
    type=click.IntRange(1, MAX_LIVES),
    metavar="N",
    help="The miss that loses a game. Default: 6, or what the file was built for.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace a file that is not this command's own kind of output."
)
tree_file = click.Path()  # may be a short name such as `en`, which a folder must not hide
list_file = click.Path(readable=False)  # for completion; the reader names what is wrong with one


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


def out_options(help: str, **how: Any) -> Callable[[Command], Command]:
    """--out FILE, with --force."""
    kind = click.Path(dir_okay=False, path_type=Path)
    return together(
        click.option("--out", type=kind, show_default=True, help=help, **how), force_option
    )


def hints_option(help: str) -> Callable[[Command], Command]:
    """--hints [FILE]. Its value is the path, True with no FILE, or None without the option."""
    return click.option(
        "--hints",
        type=click.Path(dir_okay=False),
        is_flag=False,
        flag_value="",
        metavar="[FILE]",
        callback=lambda _context, _option, path: path == "" or path,
        help=help,
    )


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def size_in_bytes(text: str) -> int:
    """900, 24K, 1.5M or 2GiB, in powers of 1024."""
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMG])I?)?B?", text.strip().upper())
    if not match:
        raise click.BadParameter(f"{text!r} is not a size such as 900, 24K or 1M")
    return int(float(match[1]) * 1024 ** " KMG".index(match[2] or " "))
