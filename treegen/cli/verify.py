"""`treegen verify`: is a file intact, and is it right?"""

from typing import Any

import click

from treegen.cli.common import tree_file
from treegen.cli.list_options import (
    length_option,
    print_notes,
    reading_options,
    spelling_options,
    spelt_for,
    words_option,
)
from treegen.cli.viewing import refuse_idle_options
from treegen.core.wording import counted


@click.command()
@click.argument("file", type=tree_file)
@words_option(help="Also replay every word of this list.")
@length_option
@reading_options
@spelling_options
def verify(file: str, source: str | None, **reading: Any) -> None:
    """Check a file, and replay its words to their leaves.

    \b
    Example:
      treegen verify trees/animals.msgpack --words animals.txt
    """
    from treegen.format.opened import open_file
    from treegen.measuring import verification
    from treegen.weighing import read_words

    opened, words = open_file(file), None
    if source is not None:
        words = read_words(source, **spelt_for(opened.alphabet, reading))
        print_notes(words.notes)
    else:
        refuse_idle_options(reading, "--words")
    found = verification.verify(opened, words)
    replayed = "word replays to its own leaf", "words replay to their own leaves"
    click.echo(f"OK: the file is intact, and {counted(found.in_tree, *replayed)}.")
    if found.in_tree < found.words:
        click.echo(f"It is pruned: the fallback plays the other {found.words - found.in_tree:,}.")
    if words and found.words < len(words):
        click.echo(f"Left out, as the file is not for their lengths: {len(words) - found.words:,}.")
