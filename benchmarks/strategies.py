"""One strategy on the web list: its time, its memory, and each length's value and bound."""

import tempfile
from pathlib import Path

import click

import treegen
from benchmarks.lists import web_list
from benchmarks.processes import building, python

_COLUMNS = ("mean_misses", "win_rate", "worst_misses", "value", "lower_bound", "proven")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("strategy")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def main(strategy: str, options: tuple[str, ...]) -> None:
    """OPTIONS go to `treegen build`, as in: fewest-misses --prove --length 5-24"""
    with tempfile.TemporaryDirectory() as name:
        out, common = Path(name, "trees"), ("--words", web_list(), "--strategy", strategy)
        python(*building(out, *common, "--length", 14))  # compile first
        run = python(*building(out, *common, *options))
        figures = treegen.stats(out)
    print(f"{strategy} {' '.join(options)}: {run.seconds:.1f} s, {run.megabytes:.0f} MB")
    print("length", *_COLUMNS, sep="\t")
    for length, row in [*figures["lengths"].items(), ("all", figures["all"])]:
        print(length, *(row.get(column) for column in _COLUMNS), sep="\t")


if __name__ == "__main__":
    main()
