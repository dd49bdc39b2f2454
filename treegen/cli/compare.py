"""`treegen compare`: strategies or budgets side by side."""

from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, list_file, lives_option, print_json, tree_file
from treegen.cli.list_options import length_option, print_notes, reading_options
from treegen.cli.progress import compile_notice


@click.command()
@click.argument("files", metavar="FILE FILE...", nargs=-1, required=True, type=tree_file)
@click.option(
    "--secrets",
    "source",
    type=list_file,
    metavar="LIST",
    help="The words or phrases to play. Default: every word in the trees, once.",
)
@length_option
@lives_option
@json_option
@reading_options
def compare(
    files: tuple[str, ...],
    source: str | None,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play several files on the same secrets.

    The first file is the one that the others are set against, and gives the default lives.

    \b
    Example:
      treegen compare trees/en.msgpack trees/en-best.msgpack --length 4-8
    """
    from treegen.format.opened import open_file
    from treegen.inspecting import comparison
    from treegen.inspecting.terminal.compare import compare_text
    from treegen.wordlist import read_secrets

    opened, secrets = [open_file(file) for file in files], None
    if source is None:
        viewing.refuse_idle_options(reading, "--secrets")
    else:
        secrets = read_secrets(source, comparison.widest_alphabet(opened), **reading)
        print_notes(secrets.notes)
    with compile_notice():
        found = comparison.compare(opened, secrets, lives=lives, lengths=lengths)
    if as_json:
        print_json(found)
    else:
        viewing.print_lines(compare_text(found, viewing.is_plain()))
