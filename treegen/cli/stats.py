"""`treegen stats`."""

import click

from treegen.cli.common import print_json


@click.command()
@click.argument("file")
def stats(file: str) -> None:
    from treegen import figures

    print_json(figures.stats(file))
