"""`treegen rate`: sort words by how hard they are."""

from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, list_file, lives_option, tree_file
from treegen.cli.list_options import length_option, print_notes, reading_options


@click.command()
@click.argument("file", type=tree_file)
@click.argument("source", type=list_file, metavar="WORDS")
@length_option
@lives_option
@json_option
@viewing.csv_option
@reading_options
def rate(
    file: str,
    source: str,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    as_csv: bool,
    **reading: Any,
) -> None:
    """List each word's misses and depth, hardest first.

    WORDS is a list of words or phrases, or - for standard input.

    \b
    Example:
      treegen rate en data/example-words.txt --csv
    """
    viewing.at_most_one(json=as_json, csv=as_csv)
    from treegen.format.opened import open_file
    from treegen.inspecting import rating
    from treegen.inspecting.terminal.rate import rate_csv, rate_text
    from treegen.weighing import read_secrets

    opened = open_file(file)
    secrets = read_secrets(source, opened.alphabet, **reading)
    print_notes(secrets.notes)
    found = rating.rate(opened, secrets, lives=lives, lengths=lengths)
    viewing.print_found(found, rate_csv if as_csv else rate_text, as_json)
