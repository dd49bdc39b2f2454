"""The commands that users wait for, in this checkout and in another, taking turns."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import click

import treegen
from benchmarks.lists import tenfold, web_list, wide_list
from benchmarks.processes import python, timed

_SEARCH = ("--strategy", "fewest-misses", "--length", 12, "--weights", "frequency")
_BUDGET = ("--strategy", "most-wins", "--max-bytes", "24K")
_CHOSEN = ("--weights", "chosen", "--fold-accents", "--family-safe")
_AS_TEXT = ("--weights", "frequency", "--no-fold-accents")  # so that any release does the same work
_WIDE = 25_000


class _Program:
    """A `treegen`, with a kernel cache that starts empty."""

    def __init__(self, folder: Path, *command: str) -> None:
        folder.mkdir()
        self._command, self._env = command, {"NUMBA_CACHE_DIR": str(folder / "cache")}
        self.out = folder / "out"

    def run(self, *arguments: object, cache: str = "") -> float:
        env = {name: value + cache for name, value in self._env.items()}
        return timed(*self._command, *arguments, env=env).seconds

    def build(self, *options: object, cache: str = "") -> float:
        return self.run("build", "--quiet", "--out", self.out, *options, cache=cache)

    def warm(self, runs: int, *options: object) -> float:
        return median(self.build(*options) for _ in range(runs))


def compare(other: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        here = _Program(folder / "here", sys.executable, "-m", "treegen")
        programs = {"here": here, "other": _Program(folder / "other", other)}
        units = {who: _first_builds(who, program) for who, program in programs.items()}
        for options in _BUDGET, ("--fallback", "1M"):
            for who, program in programs.items():
                program.build(*options, "--length", 9, "--top", 20_000)  # compile first
                seconds = program.warm(3 if program is here else 1, *options, *_AS_TEXT)
                won = treegen.stats(program.out)["all"]["win_rate"]
                work = f"{' '.join(options)}, winning {won:.2%}"
                _row(work, who, seconds, units[who], "a warm length 5")
        best = here.build("--max-bytes", "24K")
        spelt_out = programs["other"].build(*_BUDGET, *_CHOSEN, "--effort", 16)
        _row("--max-bytes 24K alone", "here", best, spelt_out, "the other's --effort 16")
        _wide(folder, programs)
        _listing(folder / "large.txt", programs)


def _row(work: str, who: str, seconds: float, unit: float, of: str) -> None:
    print(f"{work:56}{who:6}{seconds:6.1f} s,{seconds / unit:6.2f} times {of} ({unit:.2f} s)")


def _first_builds(who: str, program: _Program) -> float:
    """Returns the time of a warm build of length 5."""
    first, unit = program.build("--length", 5), program.warm(7, "--length", 5)
    _row("First build of length 5", who, first, unit, "a warm run")
    first = program.build(*_SEARCH, cache="-search")
    warm = median(program.build(*_SEARCH, cache="-search") for _ in range(3))
    _row("First fewest-misses of length 12", who, first, warm, "a warm run")
    return unit


def _wide(folder: Path, programs: dict[str, _Program]) -> None:
    for who, program in programs.items():
        builds, checks = [], []
        for count in _WIDE, 4 * _WIDE:
            (words := folder / "wide.txt").write_text("\n".join(wide_list(count)), "utf-8")
            builds.append(program.build("--words", words, "--fallback", 0))
            checks.append(program.run("verify", program.out))
        for work, (few, many) in {"build": builds, "verify": checks}.items():
            _row(f"{work} of {4 * _WIDE:,} wide words", who, many, few, f"{_WIDE:,}")


def _listing(words: Path, programs: dict[str, _Program]) -> None:
    weights = tenfold(treegen.read_words(web_list()).weights())
    words.write_text("".join(f"{word}\t{count}\n" for word, count in weights.items()), "utf-8")
    for who, program in programs.items():
        listing = program.run("words", words)
        build = program.build("--words", words, "--fallback", 0)
        _row(f"words on {len(weights):,} words", who, listing, build, "their build")


@click.command()
@click.argument("other")
def main(other: str) -> None:
    """Only the plain build of length 5, against the `treegen` at the path OTHER."""
    with tempfile.TemporaryDirectory() as name:
        plain = "build", "--length", 5, "--quiet", "--out", Path(name, "out")
        turns = [
            (python("-m", "treegen", *plain).seconds, timed(other, *plain).seconds)
            for _ in range(9)
        ]
    here, there = map(median, zip(*turns, strict=True))
    _row("Warm build of length 5", "here", here, there, "the other's")


if __name__ == "__main__":
    main()
