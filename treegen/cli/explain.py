"""`treegen explain`: why a game went as it did."""

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, lives_option, tree_file


@click.command()
@click.argument("file", type=tree_file)
@click.argument("word")
@lives_option
@json_option
def explain(file: str, word: str, lives: int | None, as_json: bool) -> None:
    """Follow one word down the tree, guess by guess.

    Each guess shows why it was made: the tree asked it, with at least that chance of a hit; it
    spells the last word left; or the fallback chose it, by its table or by letter frequency.

    \b
    Example:
      treegen explain trees/en.msgpack jazz
    """
    from treegen.inspecting import explanation
    from treegen.inspecting.terminal.explain import explain_text

    viewing.print_found(explanation.explain(file, word, lives=lives), explain_text, as_json)
