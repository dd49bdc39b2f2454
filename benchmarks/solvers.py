"""The fallback table on unlisted words, and the four solvers on words and phrases."""

import random
import time

import click

import treegen
from benchmarks.lists import held_out_split, phrases
from player import files
from treegen.core.lexicon import Lexicon
from treegen.playing.live import SOLVERS

_GAMES = 1000
_TABLE = 1 << 20


@click.command()
@click.option("--phrases", "more", metavar="FILE", help="Also play these phrases, with 3 lives.")
def main(more: str | None) -> None:
    listed, unlisted = held_out_split()
    words, secrets = treegen.read_words(listed), treegen.read_words(unlisted)
    treegen.build(treegen.read_words(listed[:50]), fallback=1000, unknown_share=0.5)  # compile
    print("Held-out split: options, seconds, bytes, listed words won, unlisted words won")
    built = []
    for options in (
        {},
        {"fallback": 1 << 16},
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
        "listed words, 6 lives": (built[2], rng.sample(listed, _GAMES), 6, words),
        "unlisted words, 6 lives": (built[2], rng.sample(unlisted, _GAMES), 6, words),
        "phrases, 3 lives": (shipped, phrases(_GAMES), 3, None),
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
