"""`treegen show`: draw part of a tree."""

import json
from pathlib import Path

import click

from treegen.cli import viewing
from treegen.cli.common import json_option, tree_file
from treegen.cli.destination import check_out

_DRAWN_BRANCHES = 3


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
    help=f"Keep each guess's N largest branches. Default: {_DRAWN_BRANCHES}, or all in JSON.",
)
@click.option("--all", "whole", is_flag=True, help="No limits but those given, however large.")
@json_option
@click.option("--dot", "as_dot", is_flag=True, help="Print DOT, for Graphviz.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file. A name ending in .json, .dot or .gv sets the form.",
)
def show(
    file: str,
    length: int | None,
    board: str | None,
    missed: str,
    depth: int | None,
    branches: int | None,
    whole: bool,
    as_json: bool,
    as_dot: bool,
    out: Path | None,
) -> None:
    """Draw the top of a tree, or the part below a board.

    \b
    Examples:
      treegen show trees/en.msgpack --length 5
      treegen show trees/en.msgpack --board _a___ --missed e --depth 2 --out tree.dot
    """
    viewing.at_most_one(json=as_json, dot=as_dot)
    from treegen.format.saving import save
    from treegen.inspecting.subtree import DEFAULT_DEPTH, subtree
    from treegen.inspecting.terminal.show import check_drawable, show_dot, show_text

    if out is not None:
        check_out(out, file)
        if not (as_json or as_dot):
            as_json, as_dot = out.suffix.lower() == ".json", out.suffix.lower() in (".dot", ".gv")
    limited = not (whole or as_json)
    depth = DEFAULT_DEPTH if depth is None and not whole else depth
    branches = _DRAWN_BRANCHES if branches is None and limited else branches
    found = subtree(file, length, board=board, missed=missed, depth=depth, branches=branches)
    if limited:
        check_drawable(found)
    if as_json:
        lines = [json.dumps(found, indent=2)]
    else:
        lines = show_dot(found) if as_dot else show_text(found, bool(out) or viewing.is_plain())
    if out is not None:
        save(click.unstyle("\n".join([*lines, ""])).encode(), out)
    elif as_dot:
        viewing.print_utf8("\n".join([*lines, ""]))
    else:
        viewing.print_lines(lines)
