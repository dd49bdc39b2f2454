"""`treegen compare`: strategies or budgets side by side."""

from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, list_file, lives_option, tree_file
from treegen.cli.list_options import length_option, lists_callback, reading_options


@click.command()
@click.argument("files", metavar="FILE FILE...", nargs=-1, required=True, type=tree_file)
@click.option(
    "--secrets",
    "source",
    type=list_file,
    multiple=True,
    callback=lists_callback,
    metavar="LIST",
    help="The words or phrases to play. Repeatable. Default: every word in the trees, once.",
)
@length_option
@lives_option
@json_option
@reading_options
def compare(
    files: tuple[str, ...],
    source: Any,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play several files on the same secrets.

    The first file is the one that the others are set against, and gives the default lives.

    \b
    Example:
      treegen compare en en-best --length 4-8
    """
    from treegen.format.opened import open_file
    from treegen.inspecting import comparison
    from treegen.inspecting.terminal.compare import compare_text
    from treegen.weighing import read_secrets

    opened = [open_file(file) for file in files]
    secrets = viewing.read_list(read_secrets, source, opened, "--secrets", **reading)
    found = comparison.compare(opened, secrets, lives=lives, lengths=lengths)
    viewing.print_found(found, compare_text, as_json)
