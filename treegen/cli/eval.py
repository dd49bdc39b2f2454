"""`treegen eval`: play a list of secrets."""

from typing import Any

import click

from treegen.cli.common import json_option, lives_option, print_json, tree_file
from treegen.cli.list_options import print_notes, reading_options
from treegen.cli.progress import progress_bar
from treegen.options import SOLVERS


@click.command()
@click.argument("file", type=tree_file)
@click.argument("secrets")
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default="tree",
    show_default=True,
    help="Who guesses: the file's player, or a live solver.",
)
@click.option(
    "--words",
    "source",
    metavar="LIST",
    help="A live solver's list. Default: wordfreq's if FILE is from it, else FILE's, unweighted.",
)
@lives_option
@json_option
@reading_options
def eval(
    file: str,
    secrets: str,
    solver: str,
    source: str | None,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play a list of secret words or phrases.

    The reading options apply to SECRETS, which may be - for standard input.

    \b
    Example:
      treegen eval trees/en-best.msgpack phrases.txt --lives 3 --solver hint
    """
    from treegen.evaluation import evaluate
    from treegen.format.container import unpack
    from treegen.wordlist import read_secrets, read_words

    alphabet = unpack(file).alphabet
    to_play = read_secrets(secrets, alphabet, **reading)
    words = None if source is None else read_words(source, alphabet=alphabet)
    print_notes(to_play.notes + (words.notes if words else ()))
    with progress_bar() as progress:
        found = evaluate(file, to_play, lives=lives, solver=solver, words=words, progress=progress)
    if as_json:
        print_json(found)
        return
    click.echo(
        f"With {found['lives']} lives, {solver} won {found['win_rate']:.1%} by weight and "
        f"{found['share_of_words_won']:.1%} of {found['games']:,} secrets.\n"
        f"Misses, playing on to the end: mean {found['mean_misses']:.3f}, "
        f"worst {found['worst_misses']}."
    )
