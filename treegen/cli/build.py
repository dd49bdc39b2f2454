"""`treegen build`: from a word list to a tree file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from player.treefile import MAGIC
from treegen.cli.common import ByTask, force_option, size_in_bytes, task_option, together
from treegen.cli.list_options import (
    length_option,
    phrases_option,
    print_notes,
    reading_options,
    spelling_options,
    words_option,
)
from treegen.cli.progress import compile_notice, progress_bar
from treegen.cli.shell import program, quoted
from treegen.core.errors import TreegenError
from treegen.core.saving import check_overwrite, same_file, save
from treegen.core.wording import counted, percent, ranges
from treegen.strategies.catalogue import STRATEGIES
from treegen.strategies.options import KEYWORDS, Option, Options, checked

if TYPE_CHECKING:
    from treegen.core.lexicon import Lexicon
    from treegen.measuring.statistics import Stats


def _file_path(_context: click.Context, _option: click.Parameter, text: str | None) -> Path | None:
    if text is not None and not os.path.basename(text):
        raise click.BadParameter(f"{text!r} is a folder; name a file in it")
    return None if text is None else Path(text)


def _share(text: str) -> float:
    try:
        return float(text.replace("%", "e-2"))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a share such as 0.2 or 20%") from None


_FILE = click.Path(dir_okay=False)
_TYPES = {
    "FILE": _FILE,
    "N": int,
    "NAME": click.Choice(STRATEGIES),
    "P": _share,
    "SECONDS": float,
    "SIZE": size_in_bytes,
    "X": float,
}


def _flag(keyword: str, option: Option) -> Any:
    kind, flag = option.metavar, "--" + keyword.replace("_", "-")
    reading = {"type": _TYPES[kind], "metavar": kind} if kind else {"is_flag": True}
    return task_option(flag, task=option.task, help=option.help, **reading)


@click.command(cls=ByTask)
@length_option
@words_option(help="Your word list; - is standard input.")
@click.option("--out", type=_FILE, callback=_file_path, help="Default: in trees/.")
@force_option
@click.option("--quiet", is_flag=True, help="Print only errors.")
@together(*map(_flag, KEYWORDS, KEYWORDS.values()))
@phrases_option
@reading_options
@spelling_options
def build(source: Any, out: Path | None, force: bool, quiet: bool, **given: Any) -> None:
    """Build a tree file from a word list.

    \b
    Examples:
      treegen build --length 5
      treegen build --words animals.txt --max-bytes 24K
    """
    options = checked({name: given[name] for name in KEYWORDS})
    from treegen.building import driver, naming
    from treegen.weighing import read_words

    lexicon = read_words(source, **{name: given[name] for name in given.keys() - KEYWORDS})
    if not quiet:
        print_notes(lexicon.notes)
    lists = source if isinstance(source, tuple) else [source or "default"]
    path = out or naming.default_path([*map(str, lists)], lexicon, given)
    inputs = [source, given["exclude"], given["prior"]]
    check_overwrite(path, lambda head: head.startswith(MAGIC, 1), inputs, force)
    if options.checkpoint and Path(options.checkpoint).resolve() == path.resolve():
        raise TreegenError("--checkpoint and --out name the same file")
    if (
        out
        and not quiet
        and out.is_file()
        and out.read_bytes()[1:11] in (MAGIC + b"\1", MAGIC + b"\2")
    ):
        print_notes(["An earlier release's player cannot read the new file: export it again."])
    interrupted, piped = False, same_file(path, 1)
    try:
        with compile_notice(quiet), progress_bar(quiet) as progress:
            data = driver.build_with(lexicon, options, progress)
    except driver.BuildInterrupted as stop:
        data, interrupted, path = stop.data, True, naming.save_aside(stop.data, path)
        click.echo(f"Interrupted; the best trees so far go to {quoted(path)}", err=True)
    else:
        if out:
            save(data, out)
        elif (kept := naming.save_over(data, path)) and not quiet:
            click.echo(f"The file that had this name is now {quoted(kept)}.", err=True)
    if not quiet:
        limited = bool(given["top"] or given["lengths"])
        click.echo("\n".join(_summary(data, path, lexicon, options, limited)), err=piped)
    if interrupted:
        raise SystemExit(130)


def _summary(
    data: bytes, out: Path, lexicon: "Lexicon", options: Options, limited: bool
) -> Iterator[str]:
    from treegen.inspecting.captions import assumption, verdict
    from treegen.measuring.statistics import stats

    figures = stats(data, replay=False)
    overall, path = figures["all"], quoted(out)
    kept = f", {overall['in_tree']:,} in the tree" if overall["in_tree"] < overall["words"] else ""
    yield f"Wrote {path}: {len(data):,} bytes, {counted(overall['words'], 'word')}{kept}."
    lives = counted(options.lives, "life")
    yield f"With {lives} it wins {percent(overall['win_rate'])} against {assumption(figures)}."
    if limited:
        yield f"That counts only its words of length {ranges(lexicon.by_length)}."
    if lexicon.provenance.top:
        whole = "default" if lexicon.provenance.built_in else "LIST"
        yield f"Against a whole list: {program('treegen')} stats {path} --words {whole}"
    if options.mix:
        yield from _floor(figures, options)
    elif overall["gap"] is not None and not kept:
        yield f"{verdict(figures)}."
        if overall["gap"]:
            yield _way_to_narrow(options)
    rows, weights = lexicon.by_length[min(lexicon.by_length, key=lambda length: abs(length - 5))]
    example = lexicon.alphabet.decode(rows[[weights.argmax()]])[0]
    yield f"Play it: {program('hangman-player')} --trees {path} --word {example}"


def _floor(figures: "Stats", options: Options) -> Iterator[str]:
    from treegen.inspecting.captions import floor

    overall = figures["all"]
    if overall["floor"] is None:
        yield "--max-bytes has no room for a mix that keeps a floor; raise it, or lower --known."
        return
    yield floor(figures, overall)
    is_halved = options.max_bytes and 2 * overall["trees"] <= (options.mix or 0)
    if options.floor and overall["floor"] < options.floor:
        is_reachable = options.floor <= overall["upper_bound"]
        remedy = "more trees or bytes may help" if is_reachable else "no mix can reach it"
        yield f"That is short of --floor: {remedy}."
    elif is_halved and options.floor is None and overall["floor"] < overall["best_reply"]:
        yield f"No length has over {counted(overall['trees'], 'tree')}; more bytes may hold more."


def _way_to_narrow(options: Options) -> str:
    if not options.prove:
        return "--effort or --prove would narrow the gap."
    if options.checkpoint and Path(options.checkpoint).exists():
        return "The same command goes on from the checkpoint."
    if options.checkpoint:
        return "It stopped before any progress was saved, so there is no checkpoint yet."
    return "More time would narrow the gap; --checkpoint FILE keeps a proof's progress."
