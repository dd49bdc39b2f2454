"""`treegen draw`: secrets for a person to guess."""

from typing import Any

import click

from treegen.cli.list_options import (
    length_option,
    lists_callback,
    print_notes,
    reading_options,
    spelling_options,
)


@click.command()
@click.argument(
    "file", type=click.Path(), metavar="[FILE|LIST...]", nargs=-1, callback=lists_callback
)
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard", "hardest", "any"]),
    default="medium",
    show_default=True,
    help="Thirds of the list, the easy one familiar too; its hardest tenth; or all of it.",
)
@length_option
@click.option("--count", type=int, default=1, metavar="N", help="Draw N different secrets.")
@click.option("--seed", type=int, metavar="N", help="Draw the same secrets each time.")
@spelling_options
@reading_options
def draw(file: Any, lengths: tuple[int, ...] | None, **options: Any) -> None:
    """Draw secrets for a person to guess.

    They are everyday words that were chosen for the language, or the entries of your own list as
    you typed them. A tree file gives those of the lists that it was built from.

    \b
    Examples:
      treegen draw --difficulty hard --length 5-7 --count 3
      treegen draw --language de
      treegen draw films.txt:30% default --difficulty any
    """
    from treegen import setting

    click.echo("\n".join(setting.draw(file, length=lengths, tell=print_notes, **options)))
