"""`treegen explain`, `show` and `hint`: a game, a subtree or a board, looked at closely."""

from pathlib import Path
from typing import Any

import click

from player.terminal import printable
from treegen.cli import viewing
from treegen.cli.common import hints_option, json_option, lives_option, out_options, tree_file
from treegen.cli.list_options import print_notes, reading_options, spelling_options, words_option
from treegen.core.saving import check_overwrite, save

_missed_option = click.option(
    "--missed", default="", metavar="LETTERS", help="The wrong guesses so far."
)
_tree_option = click.option(
    "--tree", default=1, metavar="N", help="Which tree of a mix. Default: 1, the likeliest."
)


class _TakesDashes(click.Command):
    """A board may start with a dash, as -a---a- does. With a space before it, it is no option."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        names = {name for option in self.get_params(context) for name in option.opts}
        names |= {name for option in self.params for name in option.secondary_opts} | {"-", "--"}
        is_board = (arg.startswith("-") and arg.split("=")[0] not in names for arg in args)
        spaced = [" " * board + arg for board, arg in zip(is_board, args, strict=True)]
        return super().parse_args(context, spaced)


@click.command()
@click.argument("file", type=tree_file)
@click.argument("word")
@_tree_option
@lives_option
@json_option
@click.option(
    "--guesses", metavar="LETTERS", help="Review a person's game: their letters, in order."
)
@hints_option(help="The hint file that a review takes its chances from.")
@words_option(help="The list that a review takes its chances from.")
@reading_options
def explain(file: str, word: str, as_json: bool, source: Any, **reading: Any) -> None:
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
    from treegen.inspecting.terminal.games import explain_text, review_text
    from treegen.playing.lists import words_for

    opened = open_file(file)
    game = {name: reading.pop(name) for name in ("tree", "lives", "guesses", "hints")}
    words = viewing.read_list(words_for, opened, source, "--words", reading)
    found = explanation.explain(opened, word, words=words, **game)
    viewing.print_found(found, review_text if found["review"] else explain_text, as_json, opened)


@click.command()
@click.argument("file", type=tree_file)
@click.option("--length", type=int, metavar="N", help="Word length, unless --board shows it.")
@click.option("--board", metavar="BOARD", help="Start from this board, as in _a___.")
@_missed_option
@_tree_option
@click.option("--depth", type=int, metavar="N", help="Guesses to look ahead. Default: 3.")
@click.option(
    "--branches",
    type=int,
    metavar="N",
    help="Keep each guess's N largest branches. Default: 3, or all in JSON.",
)
@click.option("--all", "whole", is_flag=True, help="No limits but those given, however large.")
@json_option
@click.option("--dot", "as_dot", is_flag=True, help="Print DOT, for Graphviz.")
@out_options("Write to this file, as its suffix says: .png, .svg, .pdf (by Graphviz), .dot, .json.")
def show(
    file: str, whole: bool, as_json: bool, as_dot: bool, out: Path | None, force: bool, **place: Any
) -> None:
    """Draw the top of a tree, or the part below a board.

    \b
    Examples:
      treegen show en --length 5
      treegen show en --board _a___ --missed e --depth 2 --out tree.svg
    """
    viewing.at_most_one(json=as_json, dot=as_dot)
    from treegen.format.opened import open_file
    from treegen.inspecting.drawing import file_of, form_of, is_drawing, show_dot, show_text
    from treegen.inspecting.subtree import DEFAULT_DEPTH, drawable, subtree

    if out is not None:
        check_overwrite(out, is_drawing, [file], force)
    opened, form = open_file(file), form_of(out, as_json, as_dot)
    if place["depth"] is None and not whole:
        place["depth"] = DEFAULT_DEPTH
    found = (subtree if whole or form == "json" else drawable)(opened, **place)
    if out is None:
        viewing.print_found(found, show_dot if as_dot else show_text, as_json, opened)
    else:
        save(file_of(found if form == "json" else viewing.written(found, opened), form), out)


@click.command(cls=_TakesDashes)
@click.argument("board")
@_missed_option
@click.option(
    "--free",
    default="",
    metavar="LETTERS",
    help="Letters that the game showed without a guess, which may still hide at other places.",
)
@words_option(help="Your word list; - is standard input.")
@hints_option(help="A hint file from `treegen build-hints`. Default: the English one.")
@json_option
@reading_options
@spelling_options
def hint(
    board: str, missed: str, free: str, source: Any, hints: Any, as_json: bool, **reading: Any
) -> None:
    """Suggest letters, words and phrases for a board.

    A blank is _, or ?, . or - on a board with no _. In a spaced-out board, / or two spaces part
    the words.

    \b
    Examples:
      treegen hint "_pp__ p__" --missed ez
      treegen hint "_ A _ _ / _ _ A _" --language de
      treegen hint -a---a- --free a
    """
    from treegen.inspecting.terminal.games import hint_text
    from treegen.playing import advice

    words = viewing.chosen_list(source, reading)
    found = advice.hint(board, missed, free=free, words=words, hints=hints)
    if note := advice.typed_board(board)[1]:
        print_notes([printable(note)])
    viewing.print_found(found, hint_text, as_json, None)
