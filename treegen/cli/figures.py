"""`treegen stats`, `report` and `verify`: how a file plays its own words."""

from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

from player.terminal import printable
from treegen.cli import viewing
from treegen.cli.common import json_option, lives_option, out_options, tree_file
from treegen.cli.list_options import (
    length_option,
    reading_options,
    spelling_options,
    words_option,
)
from treegen.core.saving import check_overwrite, save
from treegen.core.wording import counted


@click.command()
@click.argument("file", type=tree_file)
@length_option
@lives_option
@json_option
@viewing.csv_option
@click.option(
    "--histogram",
    type=click.Choice(["misses", "depth"]),
    help="Print this histogram as CSV, with a row for each length and value.",
)
@words_option(help="Measure on this list, in place of the file's own.")
@reading_options
def stats(
    file: str,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    as_csv: bool,
    histogram: Literal["misses", "depth"] | None,
    source: Any,
    **reading: Any,
) -> None:
    """Draw a file's wins, misses and depths.

    \b
    Examples:
      treegen stats en --length 5
      treegen stats en-24k --histogram depth
    """
    viewing.at_most_one(json=as_json, csv=as_csv or bool(histogram))
    from treegen.format.opened import open_file
    from treegen.inspecting.terminal.stats import histogram_csv, stats_csv, stats_text
    from treegen.measuring import statistics
    from treegen.playing.lists import words_for

    # Only --top needs the lengths here. Without them, the list can still match its fingerprint.
    opened, read = open_file(file), partial(words_for, lengths=lengths if reading["top"] else None)
    words = viewing.read_list(read, opened, source, "--words", reading)
    found = statistics.stats(opened, lives=lives, words=words, lengths=lengths)
    csv = partial(histogram_csv, of=histogram) if histogram else stats_csv
    viewing.print_found(
        found, csv if as_csv or histogram else partial(stats_text, file), as_json, opened
    )


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=tree_file)
@out_options("The page to write.", default="report.html")
@click.option("--title", metavar="TEXT", help="The page's heading. Default: the files' names.")
@lives_option
@words_option(help="Measure on this list, in place of the file's own.")
@reading_options
def report(
    files: tuple[str, ...],
    out: Path,
    force: bool,
    title: str | None,
    lives: int | None,
    source: Any,
    **reading: Any,
) -> None:
    """Write a page of charts, with a tree to explore.

    The page is one file that works offline. Several tree files are shown side by side.

    \b
    Example:
      treegen report en en-best --out report.html
    """
    from treegen.inspecting.page.report import MAX_FILES, is_report, page
    from treegen.playing.lists import open_files, widest, words_for

    check_overwrite(out, is_report, [files, source, reading["exclude"]], force)
    opened = open_files(files, 1, MAX_FILES)
    words = viewing.read_list(words_for, widest(opened), source, "--words", reading)
    html = page(opened, title, lives, words, source).encode()
    save(html, out)
    click.echo(f"Wrote {printable(str(out))}: {len(html):,} bytes. Open it in a browser.", err=True)


@click.command()
@click.argument("file", type=tree_file)
@words_option(help="The list that it should hold. Default: its own, if it knows that.")
@length_option
@reading_options
@spelling_options
def verify(file: str, source: str | None, **reading: Any) -> None:
    """Check a file, and replay its words to their leaves.

    \b
    Example:
      treegen verify trees/animals.msgpack --words animals.txt
    """
    from treegen.format.opened import open_file
    from treegen.inspecting.captions import at_least
    from treegen.measuring import verification
    from treegen.playing.lists import words_for

    opened = open_file(file)
    words = viewing.read_list(words_for, opened, source, "--words", reading)
    found, floor = verification.verify_with_floor(opened, words)
    replayed = "word replays to its own leaf", "words replay to their own leaves"
    click.echo(f"OK: the file is intact, and {counted(found.in_tree, *replayed)}.")
    if found.in_tree < found.words:
        click.echo(f"It is pruned: the fallback plays the other {found.words - found.in_tree:,}.")
    if floor is not None:
        click.echo(f"Its floor holds: each word that it covers wins at least {at_least(floor)}.")
    elif opened.meta.mix:
        click.echo("Its floor is not checked: that needs its own list, as --words.")
    if words and found.words < len(words):
        click.echo(f"Left out, as the file is not for their lengths: {len(words) - found.words:,}.")
