"""`treegen export`: a tree file and its player, as source for another project."""

from pathlib import Path
from typing import Any

import click

from player.terminal import printable
from treegen import exporting
from treegen.cli.common import force_option, hints_option, tree_file
from treegen.cli.list_options import length_option, reading_options, spelling_options
from treegen.cli.shell import quoted

_NEXT_STEPS = {
    "c": "Try it: cd {out} && cc {name}.c {name}_data.c {name}_example.c -o play && ./play",
    "arduino": "Put {out}/{name} in your sketchbook's libraries, and open its Console example.",
    "js": "Try it: open {out}/{name}.html, or run node {out}/{name}_example.mjs",
    "python": "Try it: python3 {out}/{name}_example.py",
    "micropython": "Try it, on MicroPython 1.21 or later: micropython {out}/{name}_example.py",
}


@click.command()
@click.argument("file", type=tree_file, required=False)
@click.option("--to", type=click.Choice(_NEXT_STEPS), required=True, help="The kind of client.")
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
@hints_option(help="For js and python: add the hint solver, with FILE or the trees' own hints.")
@click.option(
    "--texts", type=click.Path(), metavar="FILE", help="For js: the play page's texts, as JSON."
)
@click.option("--url", help="For arduino: the home page that Library Manager asks for.")
@force_option
@reading_options
@spelling_options
def export(
    file: str | None, to: str, out: Path, name: str, hints: str | bool | None, **options: Any
) -> None:
    """Write a file's data and player for embedding, with an example.

    FILE is a tree file. For js and python it may be a list of your own, which becomes a game that
    sets and guesses its entries; the options after --force say how to read it.

    \b
    Examples:
      treegen export en-24k --to c --out firmware
      treegen export films.txt --to js --out web
      treegen export en-best --to python --hints --out bot
    """
    if file is None:  # in `--hints FILE` with no other file, FILE holds the trees
        if not isinstance(hints, str):
            raise click.UsageError("Missing argument 'FILE'.")
        file, hints = hints, True
    written = exporting.export(file, to, out, name=name, hints=hints or False, **options)
    for line in [*(f"Wrote {path}" for path in written), *written.notes]:
        click.echo(printable(line))
    click.echo(printable(_NEXT_STEPS[to].format(out=quoted(out), name=name)))
