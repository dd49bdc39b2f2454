"""`treegen explain`: why a game went as it did."""

from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, lives_option, tree_file
from treegen.cli.hint import hints_option
from treegen.cli.list_options import reading_options, words_option


@click.command()
@click.argument("file", type=tree_file)
@click.argument("word")
@lives_option
@json_option
@click.option(
    "--guesses", metavar="LETTERS", help="Review a person's game: their letters, in order."
)
@hints_option
@words_option(help="The list that a review takes its chances from.")
@reading_options
def explain(
    file: str,
    word: str,
    lives: int | None,
    as_json: bool,
    guesses: str | None,
    hints: str | None,
    source: Any,
    **reading: Any,
) -> None:
    """Follow one word down the tree, or review a person's game.

    Each guess shows why it was made: the tree asked it, with at least that chance of a hit; it
    spells the last word left; or the fallback chose it, by its table or by letter frequency.
    With --guesses, each shows its chance of a hit and the best letter's.

    \b
    Examples:
      treegen explain en jazz
      treegen explain en-best jazz --guesses eaotszj
    """
    from treegen.format.opened import open_file
    from treegen.inspecting import explanation
    from treegen.inspecting.terminal.explain import explain_text
    from treegen.inspecting.terminal.verdicts import review_text
    from treegen.weighing import read_words

    opened = open_file(file)
    words = viewing.read_list(read_words, source, [opened], "--words", **reading)
    found = explanation.explain(
        opened, word, lives=lives, guesses=guesses, words=words, hints=hints
    )
    viewing.print_found(found, review_text if found["review"] else explain_text, as_json)
