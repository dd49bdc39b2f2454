"""`treegen export`: a tree file and its player, as source for another project."""

from pathlib import Path

import click

from player.terminal import printable
from treegen import exporting
from treegen.cli.common import tree_file
from treegen.cli.destination import quoted
from treegen.cli.list_options import length_option
from treegen.exporting.manifests import MANIFESTS
from treegen.exporting.targets import TARGETS


@click.command()
@click.argument("file", type=tree_file)
@click.option("--to", type=click.Choice(list(TARGETS)), required=True, help="The kind of client.")
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", required=True, help="Where to write."
)
@click.option(
    "--name",
    default="hangman",
    show_default=True,
    help="The prefix of the files and C symbols, and the name of the package.",
)
@length_option
@click.option(
    "--hints", is_flag=True, help="For js and python: add the hint solver, and the trees' hints."
)
@click.option(
    "--hint-file", type=click.Path(), metavar="FILE", help="As --hints, with this hint file."
)
@click.option(
    "--texts", type=click.Path(), metavar="FILE", help="For js: the play page's texts, as JSON."
)
@click.option("--force", is_flag=True, help="Overwrite files that exist.")
def export(
    file: str,
    to: str,
    out: Path,
    name: str,
    lengths: tuple[int, ...] | None,
    hints: bool,
    hint_file: str | None,
    texts: str | None,
    force: bool,
) -> None:
    """Write a file's data and player for embedding, with an example.

    \b
    Examples:
      treegen export en-24k --to c --out firmware
      treegen export en-best --to python --hints --out bot
    """
    asked = hints if hint_file is None else hint_file
    written = exporting.export(
        file, to, out, name=name, lengths=lengths, force=force, hints=asked, texts=texts
    )
    for path in written:
        click.echo(printable(f"Wrote {path}"))
    if left_out := [path for path in MANIFESTS.get(to, ()) if out / path not in written]:
        reason = f"{out} holds other files. For a package, export to a folder of its own."
        click.echo(printable(f"Left out {' and '.join(left_out)}, since {reason}"))
    click.echo(printable(TARGETS[to].format(out=quoted(out), name=name)))
