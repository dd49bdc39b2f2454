"""`treegen stats`: how deep a tree goes, and where it loses."""

from functools import partial
from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, lives_option, tree_file
from treegen.cli.list_options import length_option, print_notes, reading_options, words_option


@click.command()
@click.argument("file", type=tree_file)
@length_option
@lives_option
@json_option
@viewing.csv_option
@words_option(help="Replay this list for the figures.")
@reading_options
def stats(
    file: str,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    as_csv: bool,
    source: Any,
    **reading: Any,
) -> None:
    """Draw a file's wins, misses and depths.

    \b
    Examples:
      treegen stats en --length 5
      treegen stats en-24k --words default
    """
    viewing.at_most_one(json=as_json, csv=as_csv)
    from treegen.format.opened import open_file
    from treegen.inspecting.captions import treeless
    from treegen.inspecting.terminal.stats import stats_csv, stats_text
    from treegen.measuring import statistics
    from treegen.weighing import read_words

    # Only --top needs the lengths here. Without them, the list can still match its fingerprint.
    opened, read = open_file(file), partial(read_words, lengths=lengths if reading["top"] else None)
    words = viewing.read_list(read, source, [opened], "--words", **reading)
    found = statistics.stats(opened, lives=lives, words=words, lengths=lengths)
    print_notes(treeless(found))
    viewing.print_found(found, stats_csv if as_csv else partial(stats_text, file), as_json)
