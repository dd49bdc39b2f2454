"""`treegen show`: draw part of a tree."""

from pathlib import Path
from typing import Any

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, tree_file
from treegen.cli.destination import check_out


@click.command()
@click.argument("file", type=tree_file)
@click.option("--length", type=int, metavar="N", help="Word length, unless --board shows it.")
@click.option("--board", metavar="BOARD", help="Start from this board, as in _a___.")
@click.option("--missed", default="", metavar="LETTERS", help="The wrong guesses so far.")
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
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file, as its suffix says: .png, .svg, .pdf (by Graphviz), .dot, .json.",
)
def show(
    file: str,
    depth: int | None,
    whole: bool,
    as_json: bool,
    as_dot: bool,
    out: Path | None,
    **place: Any,
) -> None:
    """Draw the top of a tree, or the part below a board.

    \b
    Examples:
      treegen show en --length 5
      treegen show en --board _a___ --missed e --depth 2 --out tree.svg
    """
    viewing.at_most_one(json=as_json, dot=as_dot)
    from treegen.format.saving import save
    from treegen.inspecting.drawing import file_of, form_of
    from treegen.inspecting.picture import show_dot
    from treegen.inspecting.subtree import DEFAULT_DEPTH, drawable, subtree
    from treegen.inspecting.terminal.show import show_text

    if out is not None:
        check_out(out, file)
    form = form_of(out, as_json, as_dot)
    depth = DEFAULT_DEPTH if depth is None and not whole else depth
    found = (subtree if whole or form == "json" else drawable)(file, depth=depth, **place)
    if out is None:
        viewing.print_found(found, show_dot if as_dot else show_text, as_json)
    else:
        save(file_of(found, form), out)
