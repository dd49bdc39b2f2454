"""`treegen stats`: how deep a tree goes, and where it loses."""

from collections.abc import Mapping
from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, lives_option, print_json, tree_file
from treegen.cli.list_options import length_option, print_notes, reading_options, words_option
from treegen.cli.progress import compile_notice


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
    source: str | None,
    **reading: Any,
) -> None:
    """Draw a file's wins, misses and depths.

    \b
    Examples:
      treegen stats trees/en.msgpack --length 5
      treegen words | treegen stats trees/en-24k.msgpack --words -
    """
    viewing.at_most_one(json=as_json, csv=as_csv)
    from treegen.inspecting.terminal.stats import stats_csv, stats_text
    from treegen.measuring import statistics

    found: Mapping[str, Any]
    if source is None:
        viewing.refuse_idle_options(reading, "--words")
        found = statistics.stats(file, lives=lives, lengths=lengths)
    else:
        found = _replayed(file, source, lives, lengths, reading)
    if as_json:
        print_json(found)
    elif as_csv:
        viewing.print_utf8(stats_csv(found))
    else:
        viewing.print_lines(stats_text(file, found, viewing.is_plain()))


def _replayed(
    file: str,
    source: str,
    lives: int | None,
    lengths: tuple[int, ...] | None,
    reading: dict[str, Any],
) -> Mapping[str, Any]:
    from treegen.format.opened import open_file
    from treegen.measuring import statistics
    from treegen.weighing import read_words

    # Only --top needs the lengths here. Without them, the list can still match its fingerprint.
    opened, among = open_file(file), lengths if reading["top"] else None
    words = read_words(source, alphabet=opened.alphabet, lengths=among, **reading)
    print_notes(words.notes)
    with compile_notice():
        found = statistics.stats(opened, lives=lives, words=words, lengths=lengths)
    treeless = [row["words"] for row in found["lengths"].values() if not row["nodes"]]
    if treeless:
        note = f"the fallback played {sum(treeless):,} of the words, whose lengths have no tree"
        print_notes([f"{note}; --length leaves them out"])
    return found
