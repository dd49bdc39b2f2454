"""`treegen build-hints`: write a hint file."""

from pathlib import Path
from typing import Any

import click

from treegen.cli.common import list_file, out_options
from treegen.cli.list_options import print_notes, reading_options, spelling_options, words_option
from treegen.cli.shell import program, quoted
from treegen.cli.viewing import chosen_list

_FORM = ("encoding", "separator", "word_column", "weight_column")


@click.command("build-hints")
@words_option(help="Your word list. Default: the words and pairs of the English hint file.")
@click.option("--phrases", type=list_file, metavar="LIST", help="Your phrases, one a line.")
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    default=0.5,
    show_default=True,
    metavar="P",
    help="The share of secrets that are like your phrases. With 1 they need no word list.",
)
@out_options("The file to write.", required=True)
@reading_options
@spelling_options
def build_hints(
    source: Any, phrases: str | None, share: float, out: Path, force: bool, **reading: Any
) -> None:
    """Write a hint file for your words and phrases.

    The reading options apply to the word list. With no --words, the encoding and the columns are
    those of the phrases. --exclude and --family-safe apply to both.

    \b
    Examples:
      treegen build-hints --phrases films.txt --out films.hints
      treegen build-hints --language de --phrases sprichwoerter.txt --out de.hints
    """
    from player.hints.hintfile import MAGIC
    from treegen.core.lexicon import Lexicon
    from treegen.core.saving import check_overwrite, save
    from treegen.hinting import make_hints
    from treegen.weighing import read_words

    inputs = [source, phrases, reading["exclude"], reading["prior"]]
    check_overwrite(out, lambda head: head.startswith(MAGIC), inputs, force)
    form = {name: reading.pop(name) for name in _FORM} if phrases and source is None else {}
    if phrases not in (None, "-") and source is None and share == 1:
        reading["split_phrases"] = True
        words: Lexicon | None = read_words(phrases, **reading, **form)
    else:
        words = chosen_list(source, reading)
    if reading["family_safe"]:
        form["family_safe"] = True
    data, notes = make_hints(words, phrases, share, form)
    print_notes(notes)
    save(data, out)
    click.echo(f"Wrote {quoted(out)}, {len(data):,} bytes. Play it with:", err=True)
    click.echo(f"  {program('hangman-player')} --hints {quoted(out)}", err=True)
