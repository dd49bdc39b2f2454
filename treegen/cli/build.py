"""`treegen build`: from a word list to a tree file."""

import os
from collections.abc import Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from player.terminal import printable
from treegen.building.options import Options
from treegen.cli.common import size_option
from treegen.cli.destination import check_out, is_stdout, program, quoted
from treegen.cli.list_options import (
    length_option,
    print_notes,
    reading_options,
    spelling_options,
    words_option,
)
from treegen.cli.progress import compile_notice, progress_bar
from treegen.cli.search_options import search_options
from treegen.core.errors import TreegenError
from treegen.core.wording import counted
from treegen.strategies.catalogue import SEARCHES, STRATEGIES
from treegen.strategies.settings import DEFAULT_LIVES

if TYPE_CHECKING:
    from treegen.building.naming import Lists
    from treegen.core.lexicon import Lexicon


def _file_path(_context: click.Context, _option: click.Parameter, text: str | None) -> Path | None:
    if text is not None and not os.path.basename(text):
        raise click.BadParameter(f"{text!r} is a folder; name a file in it")
    return None if text is None else Path(text)


@click.command()
@length_option
@words_option(help="Your word list; - is standard input.")
@click.option(
    "--out", type=click.Path(dir_okay=False), callback=_file_path, help="Default: in trees/."
)
@click.option(
    "--strategy",
    type=click.Choice(list(STRATEGIES)),
    default="entropy",
    show_default=True,
    help=f"How to choose letters. These search for the best tree: {', '.join(SEARCHES)}.",
)
@click.option(
    "--lives",
    type=int,
    default=DEFAULT_LIVES,
    show_default=True,
    metavar="N",
    help="The miss that loses a game, for most-wins, --max-bytes and the figures.",
)
@search_options
@size_option("--fallback", help="Add a table of this size for unlisted words, as in 64K.")
@click.option(
    "--unknown-share",
    type=float,
    default=0,
    metavar="P",
    help="The share of secrets to expect from outside the list, from 0 to 1.",
)
@size_option("--max-bytes", help="Keep the best file that fits in this size, as in 24K.")
@reading_options
@spelling_options
@click.option("--jobs", type=int, metavar="N", help="Threads. Default: one for each core.")
@click.option("--quiet", is_flag=True, help="Print only errors.")
def build(source: "Lists", out: Path | None, quiet: bool, **reading: Any) -> None:
    """Build a tree file from a word list.

    \b
    Examples:
      treegen build --length 5
      treegen build --words animals.txt --strategy most-wins --max-bytes 24K
    """
    options = Options(**{field.name: reading.pop(field.name) for field in fields(Options)})
    from treegen.building import driver, naming
    from treegen.format.saving import save
    from treegen.weighing import read_words

    lexicon = read_words(source, **reading)
    if not quiet:
        print_notes(lexicon.notes)
    out = out or _default_path(source, lexicon, reading, options, quiet)
    check_out(out, source, reading["exclude"], reading["prior"], is_tree=True)
    if options.checkpoint and Path(options.checkpoint).resolve() == out.resolve():
        raise TreegenError("--checkpoint and --out name the same file")
    interrupted, piped = False, is_stdout(out)
    try:
        with compile_notice(quiet), progress_bar(quiet) as progress:
            data = driver.build(lexicon, progress=progress, **asdict(options))
    except driver.BuildInterrupted as stop:
        data, out, interrupted = stop.data, naming.beside(out), True
        click.echo(f"Interrupted; the best trees so far go to {printable(str(out))}", err=True)
    save(data, out)
    if not quiet:
        click.echo("\n".join(_summary(data, out, lexicon, options)), err=piped)
    if interrupted:
        raise SystemExit(130)


def _default_path(
    source: "Lists", lexicon: "Lexicon", reading: dict[str, Any], options: Options, quiet: bool
) -> Path:
    from treegen.building import naming

    usual = naming.default_path(source, lexicon, reading["lengths"], reading["top"], options)
    path = naming.for_list(usual, lexicon.fingerprint())
    if path != usual and not quiet:
        click.echo(f"{usual} is from other words, so it stays; --out would replace it.", err=True)
    return path


def _summary(data: bytes, out: Path, lexicon: "Lexicon", options: Options) -> Iterator[str]:
    from treegen.inspecting.captions import verdict
    from treegen.measuring.statistics import stats

    figures = stats(data)
    overall, path = figures["all"], quoted(out)
    kept = f", {overall['in_tree']:,} in the tree" if overall["in_tree"] < overall["words"] else ""
    yield (f"Wrote {path}: {len(data):,} bytes, {counted(overall['words'], 'word')}{kept}.")
    yield (
        f"Wins {overall['win_rate']:.1%} by weight and {overall['share_of_words_won']:.1%} of "
        f"words (lives: {figures['lives']}); mean misses {overall['mean_misses']:.3f}."
    )
    if figures["strategy"] in SEARCHES and overall["in_tree"] == overall["words"]:
        yield (f"{verdict(figures)}.")
        if overall["gap"]:
            yield _way_to_narrow(options)
    words = lexicon.by_length[min(lexicon.by_length, key=lambda length: abs(length - 5))]
    example = lexicon.alphabet.spell(words.letters[[words.weights.argmax()]])[0]
    yield (f"Play it: {program('hangman-player')} --trees {path} --word {example}")


def _way_to_narrow(options: Options) -> str:
    if not options.prove:
        return "--effort or --prove would narrow the gap."
    if options.checkpoint and Path(options.checkpoint).exists():
        return "The same command goes on from the checkpoint."
    if options.checkpoint:
        return "It stopped before the proof began, so there is no checkpoint yet."
    return "More time would narrow the gap; --checkpoint FILE keeps a proof's progress."
