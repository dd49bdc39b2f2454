"""`treegen eval`: play a list of secrets."""

from typing import TYPE_CHECKING, Any

import click

from treegen.cli.common import json_option, list_file, lives_option, print_json, tree_file
from treegen.cli.hint import hints_option
from treegen.cli.list_options import (
    length_option,
    print_notes,
    reading_options,
    spelling_options,
    spelt_for,
    words_option,
)
from treegen.cli.progress import progress_bar
from treegen.core.errors import TreegenError
from treegen.core.wording import counted
from treegen.playing.live import SOLVERS

if TYPE_CHECKING:
    from treegen.core.lexicon import Alphabet, Lexicon
    from treegen.wordlist import Secrets

_FOR_WORDS = ("lengths", "language", "alphabet", "fold_accents")


@click.command()
@click.argument("file", type=tree_file)
@click.argument("secrets", type=list_file)
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    default="tree",
    show_default=True,
    help="Who guesses: the file's player, or a live solver.",
)
@words_option(
    help="A live solver's list. Default: wordfreq's if FILE is from it, else FILE's, unweighted.",
)
@hints_option
@lives_option
@json_option
@length_option
@reading_options
@spelling_options
def eval(
    file: str,
    secrets: str,
    solver: str,
    source: Any,
    hints: str | None,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play a list of secret words or phrases.

    The reading options apply to SECRETS, which may be - for standard input. With --length or a
    spelling option, only its single words are played.

    \b
    Example:
      treegen eval trees/en-best.msgpack phrases.txt --lives 3 --solver hint
    """
    from treegen.format.opened import open_file
    from treegen.measuring.evaluation import evaluate

    opened = open_file(file)
    alphabet = opened.alphabet
    to_play = _secrets(secrets, alphabet, reading)
    words = None if source is None else _solver_list(source, alphabet)
    print_notes(to_play.notes + (words.notes if words else ()))
    with progress_bar() as progress:
        found = evaluate(
            opened, to_play, lives=lives, solver=solver, words=words, hints=hints, progress=progress
        )
    if as_json:
        print_json(found)
        return
    click.echo(
        f"With {found['lives']} lives, {solver} won {found['win_rate']:.1%} by weight and "
        f"{found['share_of_words_won']:.1%} of {counted(found['games'], 'secret')}.\n"
        f"Misses, playing on to the end: mean {found['mean_misses']:.3f}, "
        f"worst {found['worst_misses']}."
    )
    if found["skipped"]:
        click.echo(f"Not counted, as this file cannot play them: {found['skipped']:,} more.")


def _secrets(source: str, alphabet: "Alphabet", options: dict[str, Any]) -> "Secrets":
    from treegen.weighing import read_secrets, read_words

    if all(options[name] is None for name in _FOR_WORDS):
        reading = {name: value for name, value in options.items() if name not in _FOR_WORDS}
        return read_secrets(source, alphabet, **reading)
    words = read_words(source, **spelt_for(alphabet, options))
    secrets = read_secrets(words.weights(), alphabet)
    return secrets._replace(
        notes=words.notes + secrets.notes, skipped=secrets.skipped + len(words.unspelt)
    )


def _solver_list(source: str, alphabet: "Alphabet") -> "Lexicon":
    from treegen.weighing import read_words

    try:
        return read_words(source, alphabet=alphabet)
    except TreegenError as error:
        advice = "eval's options read only SECRETS, so convert this list with `treegen words`"
        raise TreegenError(f"{error} ({advice})") from None
