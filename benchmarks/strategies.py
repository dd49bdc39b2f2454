"""The searching strategies: their values and bounds, their proofs, and their times."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any

import click
from matplotlib.figure import Figure

import treegen
from benchmarks.lists import web_list
from benchmarks.processes import Run, building, python

_SCOWL = Path("/usr/share/dict/scowl")
_PROOFS = ("dictionary:6", "web:8", "web:7", "dictionary:4", "dictionary:5")


@click.group()
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, to run beside this one.",
)
@click.pass_context
def main(context: click.Context, baseline: Path | None) -> None:
    folder = Path(context.with_resource(tempfile.TemporaryDirectory()))
    context.obj = _Bench(folder, {"this": None} | ({"baseline": baseline} if baseline else {}))


class _Bench:
    def __init__(self, folder: Path, checkouts: dict[str, Path | None]) -> None:
        self.folder, self.checkouts = folder, checkouts

    def build(self, name: str, *options: object, **env: str) -> tuple[Run, Any]:
        out, checkout = self.folder / "trees", self.checkouts[name]
        if checkout:
            cache = str(self.folder / "kernels")
            env = {
                "PYTHONPATH": str(checkout),
                "PYTHONSAFEPATH": "1",
                "NUMBA_CACHE_DIR": cache,
            } | env
        run = python(*building(out, *options), env=env)
        return run, treegen.stats(out)

    def compile(self) -> None:
        for name in self.checkouts:
            options = ("--length", 2, "--prove", "--effort", 0.001, "--top", 20_000, "--lives", 3)
            self.build(name, "--strategy", "most-wins", *options)

    def dictionary(self) -> Path:
        """The 39,095 a-z words of Debian's scowl, English and American, up to size 35."""
        if not _SCOWL.exists():
            raise SystemExit(f"{_SCOWL} is missing: apt install scowl")
        names = [
            f"{kind}-words.{size}" for kind in ("english", "american") for size in (10, 20, 35)
        ]
        text = b"\n".join((_SCOWL / name).read_bytes() for name in names)
        path = self.folder / "dictionary.txt"
        path.write_bytes(b"\n".join(sorted(set(re.findall(rb"(?m)^[a-z]+$", text)))))
        return path


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("strategy")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def lengths(bench: _Bench, strategy: str, options: tuple[str, ...]) -> None:
    """Each length of the web list. OPTIONS go to the build, as in: most-wins --length 2-8"""
    bench.compile()
    columns = ("mean_misses", "win_rate", "worst_misses", "value", "lower_bound", "gap")
    for name in bench.checkouts:
        run, figures = bench.build(name, "--words", web_list(), "--strategy", strategy, *options)
        print(f"{name}: {run.seconds:.1f} s, {run.megabytes:.0f} MB")
        print("length", *columns, sep="\t")
        for length, row in [*figures["lengths"].items(), ("all", figures["all"])]:
            print(length, *(round(row.get(column) or 0, 6) for column in columns), sep="\t")
        print(f"The gaps add up to {sum(row['gap'] for row in figures['lengths'].values()):.4f}")


@main.command()
@click.argument("cases", nargs=-1)
@click.option("--seconds", default=600, show_default=True, help="The most for each proof.")
@click.option("--jobs", type=int, multiple=True, help="Repeat it, to see how a proof scales.")
@click.pass_obj
def proofs(bench: _Bench, cases: tuple[str, ...], seconds: int, jobs: tuple[int, ...]) -> None:
    """Prove most-wins. CASES are such as web:8 or dictionary:6."""
    bench.compile()
    for case in cases or _PROOFS:
        source, length = case.split(":")
        words = {"web": web_list, "dictionary": bench.dictionary}[source]()
        options = ("--words", words, "--length", length, "--strategy", "most-wins", "--prove")
        for name in bench.checkouts:
            for threads in jobs or (os.cpu_count(),):
                run, figures = bench.build(
                    name, *options, "--time-limit", seconds, "--jobs", threads
                )
                row = figures["lengths"][length]
                print(
                    f"{case}, {name}, --jobs {threads}: loses {row['value']:,}, bound "
                    f"{row['lower_bound']:,}; {run.seconds:.1f} s, {run.megabytes:.0f} MB",
                    flush=True,
                )


@main.command(context_settings={"ignore_unknown_options": True})
@click.option("--length", "chosen", type=int, multiple=True, help="Default: 2 to 12.")
@click.option("--picture", type=click.Path(dir_okay=False), help="Draw the table here.")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def value(
    bench: _Bench, chosen: tuple[int, ...], picture: str | None, options: tuple[str, ...]
) -> None:
    """The value of hangman by length, on the dictionary. OPTIONS go to the build: --prove"""
    bench.compile()
    words, rows = bench.dictionary(), {}
    columns = ("floor", "best_reply", "upper_bound", "win_rate")
    print("length", "words", "trees", *columns, "one_tree", "seconds", sep="\t")
    for length in chosen or range(2, 13):
        given = ("--words", words, "--length", length, "--fallback", 0)
        run, figures = bench.build("this", *given, "--mix", 96, *options)
        row = rows[length] = figures["lengths"][str(length)]
        row["one_tree"] = row["curve"][0][1]
        shares = (f"{row[column]:.2%}" for column in (*columns, "one_tree"))
        counts = (length, row["known_words"], row["trees"])
        print(*counts, *shares, f"{run.seconds:.0f}", sep="\t", flush=True)
    if picture:
        _draw_value(rows, picture)


def _draw_value(rows: dict[int, Any], path: str) -> None:
    figure = Figure(figsize=(7.5, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    floor, bound, single = (
        [100 * row[column] for row in rows.values()]
        for column in ("floor", "upper_bound", "one_tree")
    )
    bars = axes.bar(list(rows), floor, color="#2b6cb0", label="a mix wins, whatever the word")
    axes.bar_label(bars, fmt="%d%%", padding=-16, color="white")
    label = "no guesser can be sure of more"
    axes.plot(
        list(rows), bound, "_", markersize=30, markeredgewidth=2, color="#dd6b20", label=label
    )
    label = "one tree wins, if all words are equally likely"
    axes.plot(list(rows), single, "o", markersize=5, color="#555555", label=label)
    axes.set_title("The value of hangman: 6 lives, SCOWL's size-35 words", loc="left")
    axes.set(xlabel="Letters in the word", ylabel="Games won (%)", xticks=list(rows))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower left", frameon=False)
    figure.savefig(path)


@main.command()
@click.pass_obj
def first(bench: _Bench) -> None:
    """The first searching build, which compiles, against the next."""
    for name in bench.checkouts:
        options, cache = ("--strategy", "most-wins", "--length", 5), str(bench.folder / name)
        cold, warm = (bench.build(name, *options, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
        ratio = cold.seconds / warm.seconds
        print(f"{name}: {cold.seconds:.1f} s, then {warm.seconds:.1f} s: {ratio:.1f} times")


if __name__ == "__main__":
    main()
