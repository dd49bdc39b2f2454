"""`treegen eval`, `rate` and `compare`: how files play a list of secrets."""

from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import hints_option, json_option, list_file, lives_option, tree_file
from treegen.cli.list_options import (
    length_option,
    print_notes,
    reading_options,
    spelling_options,
    words_argument,
    words_option,
)
from treegen.cli.progress import progress_bar
from treegen.core.errors import TreegenError
from treegen.playing import SOLVERS


@click.command()
@click.argument("file", type=tree_file)
@click.argument("secrets", type=list_file)
@click.option(
    "--solver",
    type=click.Choice(SOLVERS),
    help="Who guesses: the file's player, as by default, or a live solver.",
)
@words_option(help="A live solver's list. Default: the file's own.")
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
    hints: Any,
    lives: int | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play a list of secret words or phrases.

    The reading options apply to SECRETS, which may be - for standard input. With --length, only
    single words are played; with a spelling option, each word by itself.

    \b
    Example:
      treegen eval trees/en-best.msgpack phrases.txt --lives 3 --solver hint
    """
    from treegen.format.opened import open_file
    from treegen.inspecting.scoring import evaluate
    from treegen.inspecting.terminal.scores import eval_text
    from treegen.playing.lists import secrets_for, words_for

    opened, solver = open_file(file), solver or ("hint" if hints else "tree")
    print_notes((played := secrets_for(opened, secrets, **reading)).notes)
    try:
        words = viewing.read_list(words_for, opened, source, "--words", {})
    except TreegenError as error:
        advice = "eval's options read only SECRETS, so convert this list with `treegen words`"
        raise TreegenError(f"{error} ({advice})") from None
    with progress_bar() as progress:
        found = evaluate(
            opened, played, lives=lives, solver=solver, words=words, hints=hints, progress=progress
        )
    viewing.print_found(found, eval_text, as_json, opened)


@click.command()
@click.argument("file", type=tree_file)
@words_argument
@length_option
@lives_option
@json_option
@viewing.csv_option
@reading_options
def rate(
    file: str,
    source: Any,
    lengths: tuple[int, ...] | None,
    lives: int | None,
    as_json: bool,
    as_csv: bool,
    **reading: Any,
) -> None:
    """List each word's misses and depth, hardest first.

    LIST has words or phrases, and - is standard input. By default they are the file's own: of a
    built-in list with no --top, the familiar ones. A person's chance comes from a simple model.

    \b
    Example:
      treegen rate en data/example-words.txt --csv
    """
    viewing.at_most_one(json=as_json, csv=as_csv)
    from treegen.format.opened import open_file
    from treegen.inspecting import scoring
    from treegen.inspecting.terminal.scores import rate_csv, rate_notes, rate_text
    from treegen.playing.lists import secrets_for

    opened = open_file(file)
    secrets = viewing.read_list(secrets_for, opened, source, "LIST", reading)
    found = scoring.rate(opened, secrets, lives=lives, lengths=lengths)
    print_notes(rate_notes(found))
    viewing.print_found(found, rate_csv if as_csv else rate_text, as_json, opened)


@click.command()
@click.argument("files", metavar="FILE FILE...", nargs=-1, required=True, type=tree_file)
@words_option("The words or phrases to play. Default: the files' own.", "--secrets")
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
    from treegen.inspecting import scoring
    from treegen.inspecting.terminal.scores import compare_text
    from treegen.playing.lists import secrets_for, widest

    opened = [open_file(file) for file in files]
    secrets = viewing.read_list(secrets_for, widest(opened), source, "--secrets", reading)
    found = scoring.compare(opened, secrets, lives=lives, lengths=lengths)
    viewing.print_found(found, compare_text, as_json, opened[0])
