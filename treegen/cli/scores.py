"""`treegen eval`, `rate` and `compare`: how files play a list of secrets."""

from typing import TYPE_CHECKING, Any

import click

from treegen.cli import viewing
from treegen.cli.common import (
    hints_option,
    json_option,
    list_file,
    lives_option,
    tree_file,
)
from treegen.cli.list_options import (
    length_option,
    lists_callback,
    print_notes,
    reading_options,
    spelling_options,
    spelt_for,
    words_option,
)
from treegen.cli.progress import progress_bar
from treegen.core.errors import TreegenError
from treegen.playing import SOLVERS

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
    help="Who guesses: the file's player, as by default, or a live solver.",
)
@words_option(
    help="A live solver's list. Default: wordfreq's if FILE is from it, else FILE's, unweighted.",
)
@hints_option(help="Play by hints: this hint file's, or those that go with the trees.")
@lives_option
@json_option
@length_option
@reading_options
@spelling_options
def eval(
    file: str,
    secrets: str,
    solver: str | None,
    source: Any,
    hints: str | bool | None,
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
    from treegen.inspecting.terminal.scores import eval_text
    from treegen.measuring.evaluation import evaluate

    opened = open_file(file)
    alphabet = opened.alphabet
    to_play = _secrets(secrets, alphabet, reading)
    words = None if source is None else _solver_list(source, alphabet)
    print_notes(to_play.notes + (words.notes if words else ()))
    solver = solver or ("hint" if hints else "tree")
    with progress_bar() as progress:
        found = evaluate(
            opened,
            to_play,
            lives=lives,
            solver=solver,
            words=words,
            hints=viewing.hint_file(hints),
            progress=progress,
        )
    viewing.print_found(found, eval_text, as_json)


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


@click.command()
@click.argument("file", type=tree_file)
@click.argument("source", type=list_file, metavar="WORDS")
@length_option
@lives_option
@json_option
@viewing.csv_option
@reading_options
def rate(
    file: str,
    source: str,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    as_csv: bool,
    **reading: Any,
) -> None:
    """List each word's misses and depth, hardest first.

    WORDS is a list of words or phrases, or - for standard input.

    \b
    Example:
      treegen rate en data/example-words.txt --csv
    """
    viewing.at_most_one(json=as_json, csv=as_csv)
    from treegen.format.opened import open_file
    from treegen.inspecting import comparison
    from treegen.inspecting.terminal.scores import rate_csv, rate_text
    from treegen.weighing import read_secrets

    opened = open_file(file)
    secrets = read_secrets(source, opened.alphabet, **reading)
    print_notes(secrets.notes)
    found = comparison.rate(opened, secrets, lives=lives, lengths=lengths)
    viewing.print_found(found, rate_csv if as_csv else rate_text, as_json)


@click.command()
@click.argument("files", metavar="FILE FILE...", nargs=-1, required=True, type=tree_file)
@click.option(
    "--secrets",
    "source",
    type=list_file,
    multiple=True,
    callback=lists_callback,
    metavar="LIST",
    help="The words or phrases to play. Repeatable. Default: every word in the trees, once.",
)
@length_option
@lives_option
@json_option
@reading_options
def compare(
    files: tuple[str, ...],
    source: Any,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play several files on the same secrets.

    The first file is the one that the others are set against, and gives the default lives.

    \b
    Example:
      treegen compare en en-best --length 4-8
    """
    from treegen.format.opened import open_file
    from treegen.inspecting import comparison
    from treegen.inspecting.terminal.scores import compare_text
    from treegen.weighing import read_secrets

    opened = [open_file(file) for file in files]
    secrets = viewing.read_list(read_secrets, source, opened, "--secrets", **reading)
    found = comparison.compare(opened, secrets, lives=lives, lengths=lengths)
    viewing.print_found(found, compare_text, as_json)
