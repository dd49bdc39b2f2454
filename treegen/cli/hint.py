"""`treegen hint`: advice in the middle of a game."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from player.boards import read_board
from player.terminal import printable
from player.treefile import BLANK
from treegen.cli.common import json_option, print_json
from treegen.cli.list_options import print_notes, reading_options, spelling_options, words_option
from treegen.core.wording import percent

if TYPE_CHECKING:
    from player.hints.solver import SlotAdvice
    from treegen.core.lexicon import Lexicon

_LETTERS_SHOWN = 6
_WIDTH = 80
_AS_SHIPPED = [("language", "en"), ("fold_accents", True), ("family_safe", True)]

hints_option = click.option(
    "--hints",
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help="A hint file from `treegen build-hints`.",
)


@click.command()
@click.argument("board")
@click.option("--missed", default="", metavar="LETTERS", help="The wrong guesses so far.")
@words_option(help="Your word list; - is standard input.")
@hints_option
@json_option
@reading_options
@spelling_options
def hint(
    board: str, missed: str, source: Any, hints: str | None, as_json: bool, **reading: Any
) -> None:
    """Suggest letters, words and phrases for a board.

    A blank is _, or ? or . on a board with no _. In a spaced-out board, / or two spaces part the
    words.

    \b
    Examples:
      treegen hint "_pp__ p__" --missed ez
      treegen hint "_ A _ _ / _ _ A _" --language de
    """
    from treegen.playing.live import hints as live

    found = live.hint(board, missed, words=chosen_list(source, reading), hints=hints)
    if note := read_board(board)[1]:
        print_notes([printable(note)])
    if as_json:
        print_json(found)
        return
    click.echo(printable(f"Board: {found['board']}    Missed: {found['missed'] or 'none'}"))
    if found["guess"] is None:
        click.echo("The board has no blank; write one as _.")
        return
    click.echo("\nLetter     Hit   Bits")
    for row in found["letters"][:_LETTERS_SHOWN]:
        click.echo(f"{row['letter']:6} {percent(row['probability']):>7} {row['bits']:6.2f}")
    click.echo()
    for slot in found["slots"]:
        if BLANK in slot["board"]:
            click.echo(_slot_line(slot))
    if len(found["slots"]) > 1 and found["phrases"]:
        click.echo()
        for phrase in found["phrases"]:
            click.echo(printable(f"{percent(phrase['probability']):>6}  {phrase['phrase']}"))


def chosen_list(source: Any, reading: dict[str, Any]) -> "Lexicon | None":
    """The list that the options ask for, or None if the English hint file will do."""
    from treegen.weighing import read_words

    origin = click.get_current_context().get_parameter_source
    given = {name: reading[name] for name in reading if origin(name) != ParameterSource.DEFAULT}
    if source is None and all(item in _AS_SHIPPED for item in given.items()):
        return None
    reading["split_phrases"] |= source is None
    words = read_words(source, **reading)
    if source is not None:
        print_notes(words.notes)
    return words


def _slot_line(slot: "SlotAdvice") -> str:
    if not slot["candidates"]:
        return f"{slot['board']}: no listed word fits, so its letters come from the table"
    head = f"{slot['board']} ({slot['candidates']:,} fit): "
    words = [f"{word['word']} {percent(word['probability'])}" for word in slot["words"]]
    while len(words) > 1 and len(head + ", ".join(words)) > _WIDTH:
        words.pop()
    return head + ", ".join(words)
