"""`treegen draw`: secrets for a person to guess."""

from typing import Any

import click

from treegen.cli.common import tree_file
from treegen.cli.list_options import length_option


@click.command()
@click.argument("file", type=tree_file, default="en")
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard", "hardest"]),
    default="medium",
    show_default=True,
    help="For a model of human guessing; hardest is hard for any guesser.",
)
@length_option
@click.option("--count", type=int, default=1, metavar="N", help="Draw N different words.")
@click.option("--seed", type=int, metavar="N", help="Draw the same words each time.")
def draw(file: str, lengths: tuple[int, ...] | None, **options: Any) -> None:
    """Draw secrets from a tree file's familiar, clean words.

    \b
    Example:
      treegen draw en --difficulty hard --length 5-7 --count 3
    """
    from treegen import setting

    click.echo("\n".join(setting.draw(file, length=lengths, **options)))
