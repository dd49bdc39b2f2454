"""`treegen report`: a web page to look through."""

from pathlib import Path
from typing import Any

import click

from player.terminal import printable
from treegen.cli import viewing
from treegen.cli.common import lives_option, tree_file
from treegen.cli.destination import check_out
from treegen.cli.list_options import reading_options, words_option


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=tree_file)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    show_default=True,
    help="The page to write.",
)
@click.option("--title", metavar="TEXT", help="The page's heading. Default: the files' names.")
@lives_option
@words_option(help="Replay this list for the figures.")
@reading_options
def report(
    files: tuple[str, ...],
    out: Path,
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
    check_out(out, *files, source, reading["exclude"])
    from treegen.format.saving import save
    from treegen.inspecting.inputs import open_files
    from treegen.inspecting.page.report import MAX_FILES, page
    from treegen.weighing import read_words

    opened = open_files(files, 1, MAX_FILES)
    words = viewing.read_list(read_words, source, opened, "--words", **reading)
    html = page(opened, title, lives, words, source).encode()
    save(html, out)
    click.echo(f"Wrote {printable(str(out))}: {len(html):,} bytes. Open it in a browser.", err=True)
