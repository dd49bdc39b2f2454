"""How long users wait, in this checkout and in another, taking turns."""

import contextlib
import random
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click

import treegen
from benchmarks.lists import web_list
from benchmarks.processes import timed

_FIRST = "first "  # before a command that starts with no compiled kernels
_SLOWEST = {
    "length-5": "treegen build --length 5 --out built",
    "first": f"{_FIRST}treegen build --length 5 --out built",
    "build": "treegen build --out built",
    "24k": "treegen build --max-bytes 24K --out built",
    "256k": "treegen build --max-bytes 256K --out built",
    "draw": "treegen draw",
    "export": "treegen export en-256k --to js --out web",
    "compare": "treegen compare en en-best",
}
_REST = {
    "likeliest": "treegen build --words {words} --strategy likeliest --out built",
    "fewest-misses": "treegen build --words {words} --strategy fewest-misses --out built",
    "most-wins": "treegen build --words {words} --strategy most-wins --out built",
    "safest": "treegen build --words {words} --strategy safest --out built",
    "fallback": "treegen build --words {words} --fallback 1M --out built",
    "unknown-share": "treegen build --words {words} --unknown-share 20% --out built",
    "mix": "treegen build {mix} --out built",
    "build-hints": "treegen build-hints --words {words} --phrases {phrases} --out hints",
    "words": "treegen words {words}",
    "prior": "treegen prior {secrets}",
    "verify": "treegen verify {file}",
    "eval": "treegen eval {file} {words}",
    "eval-phrases": "treegen eval {file} {phrases}",
    "eval-hint": "treegen eval {file} {secrets} --solver hint",
    "eval-entropy": "treegen eval {file} {secrets} --solver entropy",
    "hint": "treegen hint '{board}'",
    "hint-words": "treegen hint '{board}' --words {words}",
    "stats": "treegen stats {file}",
    "explain": "treegen explain {file} jazz",
    "review": "treegen explain {file} jazz --guesses eatjz",
    "show": "treegen show {file} --length 8 --all --json",
    "rate": "treegen rate {file} {words} --csv",
    "report": "treegen report {file}",
    "draw-list": "treegen draw {words} --difficulty any",
    "compare-list": "treegen compare {file} en --secrets {words}",
    "compare-mix": "treegen compare {file} en-mix --secrets {words}",
    "export-c": "treegen export {file} --to c --out c",
    "export-arduino": "treegen export {file} --to arduino --out arduino",
    "export-js": "treegen export {file} --to js --hints --out js",
    "export-python": "treegen export {file} --to python --hints --out python",
    "export-micropython": "treegen export {file} --to micropython --out micropython",
    "export-list": "treegen export {phrases} --to js --out game",
    "player": "hangman-player --trees {file} --word jazz",
    "player-hints": "hangman-player --hints --word '{word}'",
    "read_words()": "treegen.read_words('{words}').weights()",
    "build()": "treegen.save(treegen.build('{words}'), 'saved')",
    "build_hints()": "treegen.build_hints('{words}', '{phrases}')",
    "export()": "treegen.export('{file}', 'js', 'page')",
    "draw()": "treegen.draw('{file}', count=5)",
    "verify()": "treegen.verify('{file}')",
    "report()": "treegen.report('{file}', words='{words}')",
    "to_networkx()": "treegen.to_networkx('{file}', 8, depth=None)",
    "stats()": "treegen.stats('{file}', words='{words}')",
    "explain()": "treegen.explain('{file}', '{word}')",
    "rate()": "treegen.rate('{file}')",
    "compare()": "treegen.compare(['{file}', 'en'])",
    "evaluate()": "treegen.evaluate('{file}', '{words}')",
    "hint()": "treegen.hint('{board}')",
    "player.load()": "player.load('{file}').guess('{board}')",
    "player.hints.load()": "player.hints.load().advise('{board}')",
}
_COUNTS = {"small": (2000, 50, 50), "large": (333_213, 5000, 1000)}  # words, phrases and secrets
_SIZES = {
    "small": {
        "file": "en-24k",
        "board": "_a__e",
        "word": "apple",
        "mix": "--mix 4 --length 5 --top 2000",
    },
    "large": {
        "file": "en-best",
        "board": "____ _______ ________ _____",
        "word": "quick brown foxes jumped over everything",
        "mix": "--mix 40 --floor 21%",  # as for en-mix
    },
}
_ENOUGH_SECONDS = 10


class _Checkout:
    """Its programs run in a folder of their own, with a kernel cache that starts empty."""

    def __init__(self, folder: Path, treegen: Sequence[object], python: object, path: str) -> None:
        folder.mkdir()
        self.folder, self._cache, self._path = folder, folder / "kernels", path
        self._python = python
        self._programs = {"treegen": treegen, "hangman-player": (python, "-m", "player")}

    def seconds(self, work: str) -> float:
        """Of one whole process. A run that had to compile is done again, unless it is a first."""
        if work.startswith(_FIRST):
            return self._run(work.removeprefix(_FIRST), tempfile.mkdtemp(dir=self.folder))
        compiled = set(self._cache.rglob("*"))
        seconds = self._run(work, self._cache)
        return seconds if compiled == set(self._cache.rglob("*")) else self._run(work, self._cache)

    def _run(self, work: str, cache: object) -> float:
        program, *arguments = shlex.split(work)
        if program in self._programs:
            command = [*self._programs[program], *arguments]
        else:
            module = work.partition("(")[0].rpartition(".")[0]
            command = [self._python, "-c", f"import {module}; {work}"]
        env = {"NUMBA_CACHE_DIR": str(cache), "PYTHONPATH": self._path}
        with contextlib.chdir(self.folder):
            return timed(*command, env=env).seconds


def _inputs(size: str, checkouts: Sequence[_Checkout]) -> dict[str, str]:
    """Lists cut from the web list, in each checkout's folder."""
    lines = web_list().read_text("utf-8").splitlines()
    words, phrases, secrets = _COUNTS[size]
    common, rng = [line.split()[0] for line in lines[100:10_000]], random.Random(1)
    lists = {
        "words": lines[:words],
        "phrases": [" ".join(rng.sample(common, 3)) for _ in range(phrases)],
        "secrets": rng.sample(common, secrets),
    }
    for checkout in checkouts:
        for name, entries in lists.items():
            (checkout.folder / f"{name}.txt").write_text("\n".join(entries), "utf-8")
    return {name: f"{name}.txt" for name in lists} | _SIZES[size]


def _row(name: str, work: str, checkouts: Sequence[_Checkout], runs: int) -> None:
    turns: list[list[float]] = []
    try:
        while len(turns) < runs and sum(map(sum, turns)) < _ENOUGH_SECONDS * len(checkouts):
            turns.append([checkout.seconds(work) for checkout in checkouts])
    except SystemExit as failure:  # the other checkout may lack a feature
        print(f"{name:26}{failure}", flush=True)
        return
    times = [median(column) for column in zip(*turns, strict=True)]
    line = f"{name:26}{len(turns):4}" + "".join(f"{seconds:8.2f} s" for seconds in times)
    line += "".join(f"{seconds / times[0]:8.2f}" for seconds in times[1:])
    if work.endswith("--out built"):
        figures = (treegen.stats(one.folder / "built", replay=False)["all"] for one in checkouts)
        line += "   wins " + " and ".join(f"{overall['win_rate']:.2%}" for overall in figures)
    print(line, flush=True)


@click.command(epilog=f"Rows: {', '.join(_SLOWEST)}. With --rest: {', '.join(_REST)}.")
@click.argument("names", metavar="[ROW]...", nargs=-1)
@click.option(
    "--other",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="TREEGEN",
    help="Another checkout's `treegen` program, with its `python` beside it, as in .venv/bin/.",
)
@click.option("--rest", is_flag=True, help="Time every other command and Python function.")
@click.option("--size", type=click.Choice(list(_SIZES)), help="With --rest, only this input.")
@click.option("--runs", type=click.IntRange(1), default=7, help="The most runs of a row.")
def main(
    names: tuple[str, ...], other: Path | None, rest: bool, size: str | None, runs: int
) -> None:
    """Print each row's median time, and how many times as fast this checkout is as the other.

    A row stops once it has taken 10 s in each. A build's wins are on its own list and weights.
    """
    table = _REST if rest else _SLOWEST
    if unknown := set(names) - table.keys():
        raise click.UsageError(f"no row {min(unknown)}; choose from {', '.join(table)}")
    rows = {name: table[name] for name in names or table}
    with tempfile.TemporaryDirectory() as folder:
        here, root = (sys.executable, "-m", "treegen"), str(Path(treegen.__file__).parents[1])
        checkouts = [_Checkout(Path(folder, "here"), here, sys.executable, root)]
        if other := other and other.absolute():
            checkouts.append(_Checkout(Path(folder, "other"), [other], other.parent / "python", ""))
        print(f"{'':26}runs{'here':>10}" + (f"{'other':>10}{'ratio':>8}" if other else ""))
        for each in ([size] if size else _SIZES) if rest else [""]:
            inputs = _inputs(each, checkouts) if each else {}
            for name, work in rows.items():
                _row(f"{name} {each}", work.format(**inputs), checkouts, runs)


if __name__ == "__main__":
    main()
