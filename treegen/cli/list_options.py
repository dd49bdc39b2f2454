"""The options of every command that reads a word list. Their names are read_words's keywords."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import click

from player.terminal import printable
from player.treefile import MAX_LENGTH
from treegen.cli.common import Command, list_file, task_option, together
from treegen.core.provenance import WEIGHTINGS

_PART = re.compile(rf"(.+?)(?::({'|'.join(WEIGHTINGS)}))?(?::([0-9]*\.?[0-9]+)(%?))?", re.DOTALL)


def lists_callback(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> Any:
    """None, a path, or a tuple of Parts, from any number of LIST[:WEIGHTS][:SHARE]."""
    if not texts:
        return None
    from treegen.weighing import Part

    parts = []
    for text in texts:
        match = None if os.path.exists(text) else _PART.fullmatch(text)  # a real file wins
        name, weights, share, percent = match.groups() if match else (text, None, None, None)
        stem = name.rpartition(":")[0]  # a list's name here shows that the fault is in what follows
        if (stem == "default" or os.path.isfile(stem)) and not os.path.exists(name):
            raise click.BadParameter(
                f"{printable(text)} is not LIST[:WEIGHTS][:SHARE], as in mine.txt:uniform:30%; "
                f"the weights are {', '.join(WEIGHTINGS)}"
            )
        source = None if name == "default" and not os.path.isfile(name) else name
        fraction = float(share) / (100 if percent else 1) if share else None
        parts.append(Part(source, fraction, weights))
    return texts[0] if parts == [Part(texts[0])] else tuple(parts)


def _files(_context: click.Context, _option: click.Parameter, paths: Sequence[str]) -> Any:
    if len(paths) < 2:
        return paths[0] if paths else None
    from treegen.weighing import Part

    return tuple(map(Part, paths))


_which = partial(task_option, task="Which words")
_weighing = partial(task_option, task="How likely each word is")
_form = partial(task_option, task="How your list is laid out")
_spelling = partial(task_option, task="Which letters")

reading_options = together(
    _which(
        "--top", type=click.IntRange(min=1), metavar="N", help="Keep a list's N heaviest words."
    ),
    _weighing(
        "--weights",
        type=click.Choice(WEIGHTINGS),
        help="A word's chance of being the secret: as people pick words, or by its count. "
        "Default: chosen for a built-in list, and its own for yours.",
    ),
    _weighing(
        "--prior",
        type=click.Path(dir_okay=False),
        metavar="FILE",
        help="Weigh as chosen secrets, by your own fit from `treegen prior`.",
    ),
    _weighing("--ranked", is_flag=True, help="The list's order is a frequency rank."),
    _weighing("--split-phrases", is_flag=True, help="Weigh a word by its uses in phrases."),
    _which(
        "--exclude",
        type=list_file,
        metavar="FILE",
        multiple=True,
        callback=_files,
        help="Leave out the words in this list. Repeatable.",
    ),
    _which(
        "--family-safe/--all-words",
        default=None,
        help="Leave out slurs and obscenities, or keep them. "
        "Default: out of a built-in list, and kept in yours.",
    ),
    _form(
        "--word-column",
        metavar="NAME|N",
        multiple=True,
        callback=lambda _context, _option, values: values or None,
        help="The words' column, key or variable; a range such as 2-; or `line`. Repeatable.",
    ),
    _form("--weight-column", metavar="NAME|N", help="The weights' column, or `none`."),
    _form("--separator", metavar="SIGN", help="What parts the list's columns, such as @."),
    _form("--encoding", metavar="NAME", help="The list's encoding, if not UTF-8."),
)

spelling_options = together(
    _which(
        "--language",
        metavar="CODE",
        help="The built-in list's language (en), or the spelling rules for your own.",
    ),
    _spelling("--alphabet", metavar="LETTERS", help="Keep only words made of these letters."),
    _spelling(
        "--fold-accents/--no-fold-accents",
        default=None,
        help="Play accented letters as plain ones. Default: as the language's games do.",
    ),
)

phrases_option = _weighing(
    "--phrases",
    is_flag=True,
    help="Expect phrases too: weigh a built-in list half as chosen secrets, half as running text.",
)
length_option = _which(
    "--length",
    "lengths",
    multiple=True,
    metavar="N|N-M",
    callback=lambda _context, _option, values: _lengths(values),
    help="Word length, or a range such as 4-8. Repeatable. Default: every length.",
)
words_argument = click.argument(
    "source", type=list_file, metavar="[LIST]...", nargs=-1, callback=lists_callback
)


def words_option(help: str, flag: str = "--words") -> Callable[[Command], Command]:
    return _which(
        flag,
        "source",
        type=list_file,
        metavar="LIST",
        multiple=True,
        callback=lists_callback,
        help=f"{help} Repeat it to combine lists: {flag} default {flag} mine.txt:30%.",
    )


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


def print_notes(notes: Iterable[str]) -> None:
    """Say on standard error how a list was read."""
    for note in notes:
        click.echo(note, err=True)
