"""Wins against bytes on the web list, beside keeping only the commonest words."""

import tempfile
from pathlib import Path

import click
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import treegen
from benchmarks.lists import web_list
from benchmarks.processes import building, python
from treegen.format.opened import open_file

_KIBIBYTES = (1, 4, 24, 256)
_TOPS = (300, 1000, 3000, 6000, 20_000, 70_000)
Point = tuple[float, float]


@click.command()
@click.option("--plot", default="docs/budgets.png", help="Where to draw the result.")
def main(plot: str) -> None:
    fitted, commonest = _fitted(), _commonest()
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*fitted, strict=True), "o-", label="--max-bytes")
    axes.plot(*zip(*commonest, strict=True), "s--", color="gray", label="commonest words only")
    for size, won in fitted:
        axes.annotate(f"{won:.1%}", (size, won), (-12, 8), textcoords="offset points")
    axes.set(xscale="log", xlabel="File size (KiB)", ylabel="Games won with 6 lives", ylim=(0.4, 1))
    axes.set_xticks(_KIBIBYTES, labels=map(str, _KIBIBYTES))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(plot, dpi=100)


def _fitted() -> list[Point]:
    points = []
    with tempfile.TemporaryDirectory() as name:
        out = Path(name, "trees")
        common = building(out, "--words", web_list())
        python(*common, "--length", 14, "--max-bytes", "4K")  # compile first
        for size in _KIBIBYTES:
            run = python(*common, "--max-bytes", f"{size}K")
            found, table = (
                treegen.stats(out)["all"],
                len(open_file(out).contents.fallback.packed()),
            )
            points.append((out.stat().st_size / 1024, found["win_rate"]))
            print(
                f"{size}K: {found['win_rate']:.2%} won, {found['share_of_words_won']:.1%} by word, "
                f"{found['in_tree']} in the tree, table {table} bytes, {run.seconds:.0f} s"
            )
    return points


def _commonest() -> list[Point]:
    """Only their trees' bytes are counted, which favours this baseline."""
    points, words = [], treegen.read_words(web_list())
    for top in _TOPS:
        data = treegen.build(
            treegen.read_words(web_list(), top=top), strategy="likeliest", fallback=0
        )
        size = sum(open_file(data).stored_bytes().values())
        points.append((size / 1024, treegen.stats(data, words=words)["all"]["win_rate"]))
        print(f"top {top}: {points[-1][1]:.2%} won, {size} bytes")
    return points


if __name__ == "__main__":
    main()
