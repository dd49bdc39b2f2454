"""Options and output that several commands share."""

import json
import re
from typing import Any

import click

from treegen.strategies.settings import MAX_LIVES

lives_option = click.option(
    "--lives",
    type=click.IntRange(1, MAX_LIVES),
    metavar="N",
    help="The miss that loses a game. Default: 6, or what the file was built for.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
tree_file = click.Path(dir_okay=False)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def size_in_bytes(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> int | None:
    """A click callback that reads 900, 24K, 1.5M or 2GiB, in powers of 1024."""
    if text is None:
        return None
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMG])I?)?B?", text.strip().upper())
    if not match:
        raise click.BadParameter(f"{text!r} is not a size such as 900, 24K or 1M")
    return int(float(match[1]) * 1024 ** " KMG".index(match[2] or " "))
