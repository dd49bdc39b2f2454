"""Options and output that the commands for looking inside a tree share."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from treegen.cli.common import print_json
from treegen.cli.list_options import print_notes
from treegen.inspecting.terminal import as_text

if TYPE_CHECKING:
    from treegen.core.lexicon import Lexicon
    from treegen.format.opened import OpenFile
    from treegen.weighing import Secrets

Found = TypeVar("Found")
Listed = TypeVar("Listed", "Lexicon", "Secrets")

_AS_SHIPPED = [
    ("language", "en"),
    ("fold_accents", True),
    ("family_safe", True),
    ("weights", "chosen"),
]

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")


def read_list(
    read: Callable[..., Listed], file: "OpenFile", source: Any, flag: str, options: dict[str, Any]
) -> Listed | None:
    """The list that `flag` gave, if any. An option for reading it must not pass in silence."""
    from treegen.weighing.reading import given_options

    if source is None:
        if idle := given_options(options):
            raise click.UsageError(f"--{min(idle).replace('_', '-')} needs a list: give {flag}")
        return None
    listed = read(file, source, **options)
    print_notes(listed.notes)
    return listed


def chosen_list(source: Any, reading: dict[str, Any]) -> "Lexicon | None":
    """The list that the options ask for, or None if the English hint file will do."""
    from treegen.weighing.reading import given_options, read_words

    if source is None and all(item in _AS_SHIPPED for item in given_options(reading).items()):
        return None
    reading["split_phrases"] |= source is None
    words = read_words(source, **reading)
    if source is not None:
        print_notes(words.notes)
    return words


def print_found(
    found: Found, view: Callable[[Found], list[str] | str], as_json: bool, file: "OpenFile | None"
) -> None:
    """A view gives lines for a person, or the text of a file, which is UTF-8 on any system."""
    if as_json:
        print_json(found)
    elif isinstance(shown := view(written(found, file)), str):
        click.echo(shown.encode(), nl=False)
    else:
        terminal = sys.stdout.isatty()
        blocks = terminal and sys.stdout.encoding.lower().startswith("utf")
        click.echo(as_text(shown, blocks, colour=terminal and not os.environ.get("NO_COLOR")))


def written(found: Found, file: "OpenFile | None") -> Found:
    if not (file and file.alphabet.finals):
        return found
    from treegen.inspecting.captions import as_written

    return cast(Found, as_written(found, file.alphabet.written))


def at_most_one(**chosen: bool) -> None:
    if sum(chosen.values()) > 1:
        raise click.UsageError(f"choose one of {' and '.join(f'--{name}' for name in chosen)}")
