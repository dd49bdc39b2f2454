"""The options of every command that reads a word list. Their names are read_words's keywords."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import click

from treegen.cli.common import list_file, together
from treegen.core.own_player import MAX_LENGTH

reading_options = together(
    click.option(
        "--top", type=click.IntRange(min=1), metavar="N", help="Keep the N most frequent words."
    ),
    click.option(
        "--weights",
        type=click.Choice(["frequency", "sqrt", "uniform"]),
        default="frequency",
        show_default=True,
        help="How a word's count sets its chance of being the secret.",
    ),
    click.option("--ranked", is_flag=True, help="The list's order is a frequency rank."),
    click.option(
        "--split-phrases", is_flag=True, help="Take the words of entries such as yo-yo and don't."
    ),
    click.option(
        "--exclude", type=list_file, metavar="FILE", help="Leave out the words in this list."
    ),
    click.option(
        "--word-column",
        metavar="NAME|N",
        multiple=True,
        callback=lambda _context, _option, values: (
            values[0] if len(values) == 1 else values or None
        ),
        help="The column, key or variable that holds the words; columns count from 1. Repeatable.",
    ),
    click.option("--weight-column", metavar="NAME|N", help="The column of weights."),
    click.option("--encoding", metavar="NAME", help="The list's encoding, if not UTF-8."),
)

spelling_options = together(
    click.option(
        "--language",
        metavar="CODE",
        help="The default list's language (en), or the spelling rules for your own.",
    ),
    click.option("--alphabet", metavar="LETTERS", help="Keep only words made of these letters."),
    click.option(
        "--fold-accents/--no-fold-accents",
        default=None,
        help="Play accented letters as plain ones. On by default only for Greek.",
    ),
)


length_option = click.option(
    "--length",
    "lengths",
    multiple=True,
    metavar="N|N-M",
    callback=lambda _context, _option, values: _lengths(values),
    help="Word length, or a range such as 4-8. Repeatable. Default: every length.",
)
words_option = partial(click.option, "--words", "source", type=list_file, metavar="LIST")


def _lengths(values: Iterable[str]) -> tuple[int, ...] | None:
    lengths: set[int] = set()
    for part in (part for value in values for part in value.split(",")):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= low <= high <= MAX_LENGTH:
            raise click.BadParameter(
                f"{part!r} is not a length from 1 to {MAX_LENGTH}, or a range such as 4-8"
            )
        lengths.update(range(low, high + 1))
    return tuple(sorted(lengths)) or None


def spelt_for(alphabet: object, options: dict[str, Any]) -> dict[str, Any]:
    """The options, with a tree file's alphabet unless they say how to spell the list."""
    told = any(options[name] is not None for name in ("language", "alphabet", "fold_accents"))
    return options if told else options | {"alphabet": alphabet}


def print_notes(notes: Iterable[str]) -> None:
    """Say on standard error how a list was read."""
    for note in notes:
        click.echo(note, err=True)
