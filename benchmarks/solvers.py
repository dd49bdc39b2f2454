"""The solvers.

With a folder of secrets (words-*.txt and phrases-*.txt): the hints' wins and speed. With none: the
fallback table on unlisted words, and the four solvers.
"""

import random
import time
from pathlib import Path

import click

import treegen
from benchmarks.hint_speed import print_speeds
from benchmarks.lists import held_out_split
from player import files, hints
from treegen.core.lexicon import Lexicon
from treegen.playing import SOLVERS

_GAMES = 1000
_TIMED_WORDS, _TIMED_PHRASES = 500, 30
_TABLE = 1 << 20


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(["wins", "speed"]), help="One part of FOLDER's figures.")
@click.option("--phrases", "more", metavar="FILE", help="Also play these phrases, with 3 lives.")
def main(folder: Path | None, only: str | None, more: str | None) -> None:
    if folder is None:
        _four_solvers(more)
        return
    lone, several = (sorted(folder.glob(f"{kind}-*.txt")) for kind in ("words", "phrases"))
    several += [Path(more)] if more else []
    if only != "speed":
        print(f"The hint file has {len(hints.load().data):,} bytes.")
        print("Won, and mean misses", "Lives", "tree", "hint", sep="\t")
        for path, lives in [(path, 3) for path in several] + [(path, 6) for path in lone]:
            rates = (_play(files.read(None), str(path), lives, s, None) for s in ("tree", "hint"))
            print(path.name, lives, *rates, sep="\t", flush=True)
    if only != "wins":
        print_speeds(_sample(lone, 1, _TIMED_WORDS), _sample(several, 5, _TIMED_PHRASES))


def _sample(paths: list[Path], words: int, count: int) -> list[str]:
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    secrets = [line for line in lines if len(line.split()) == words]
    return random.Random(1).sample(secrets, min(count, len(secrets)))


def _four_solvers(more: str | None) -> None:
    listed, unlisted = held_out_split()
    words, secrets = treegen.read_words(listed), treegen.read_words(unlisted)
    treegen.build(treegen.read_words(listed[:50]), fallback=1000, unknown_share=0.5)  # compile
    print("Held-out split: options, seconds, bytes, listed words won, unlisted words won")
    built = []
    for options in (
        {"fallback": 0},
        {},
        {"fallback": _TABLE},
        {"fallback": _TABLE, "unknown_share": 0.9},
    ):
        started = time.perf_counter()
        built.append(data := treegen.build(words, progress=None, **options))
        seconds = time.perf_counter() - started
        rates = (treegen.stats(data, words=these)["all"]["win_rate"] for these in (words, secrets))
        print(options, f"{seconds:.1f}", len(data), *(f"{rate:.1%}" for rate in rates), sep="\t")

    rng, shipped = random.Random(1), files.read(None)
    trials = {
        "listed words, 6 lives": (built[1], rng.sample(listed, _GAMES), 6, words),
        "unlisted words, 6 lives": (built[1], rng.sample(unlisted, _GAMES), 6, words),
    }
    print("Won, and mean misses", *SOLVERS, sep="\t")
    for name, (data, games, lives, lexicon) in trials.items():
        print(name, *(_play(data, games, lives, solver, lexicon) for solver in SOLVERS), sep="\t")
    if more:
        print(more, *(_play(shipped, more, 3, solver, None) for solver in SOLVERS), sep="\t")


def _play(
    data: bytes, secrets: list[str] | str, lives: int, solver: str, words: Lexicon | None
) -> str:
    words = None if solver == "tree" else words
    found = treegen.evaluate(data, secrets, lives=lives, solver=solver, words=words)
    return f"{found['win_rate']:.1%} {found['mean_misses']:.2f}"


if __name__ == "__main__":
    main()
