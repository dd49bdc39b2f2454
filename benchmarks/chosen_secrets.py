"""The games that tree files win on people's own secrets, with 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import click

import treegen
from player.files import SHIPPED
from treegen.format.opened import OpenFile, open_file
from treegen.weighing import read_secrets
from treegen.weighing.prior_fit import secret_files

WORD_LIVES, PHRASE_LIVES = 6, 3
_Z = statistics.NormalDist().inv_cdf(0.975)


class Games(NamedTuple):
    won: int
    played: int

    def interval(self) -> tuple[float, float, float]:
        """The rate, and Wilson's bounds for it."""
        widened = self.played + _Z**2
        middle = (self.won + _Z**2 / 2) / widened
        reach = _Z * math.sqrt(self.won * (1 - self.won / self.played) + _Z**2 / 4) / widened
        return self.won / self.played, middle - reach, middle + reach


def mean_interval(sets: Sequence[Games]) -> tuple[float, float, float]:
    """Each set counts the same. The bounds are for other secrets like these, not for other sets."""
    rates = [games.won / games.played for games in sets]
    variance = sum(
        rate * (1 - rate) / games.played for rate, games in zip(rates, sets, strict=True)
    )
    mean, reach = statistics.mean(rates), _Z * math.sqrt(variance) / len(sets)
    return mean, max(mean - reach, 0), min(mean + reach, 1)


def play(file: OpenFile, secrets: Sequence[str], lives: int) -> Games:
    """A secret that the file cannot spell is lost."""
    found = treegen.evaluate(file, secrets, lives=lives)
    return Games(
        round(found["share_of_words_won"] * found["games"]), found["games"] + found["skipped"]
    )


@click.command()
@click.argument("secrets", nargs=-1, required=True, type=click.Path(exists=True))
@click.option(
    "--trees", multiple=True, default=SHIPPED, metavar="FILE", help="Default: those shipped."
)
@click.option("--least", type=click.IntRange(1), default=60, help="The fewest secrets in a set.")
def main(secrets: tuple[str, ...], trees: tuple[str, ...], least: int) -> None:
    """SECRETS are lists, or folders of them. A list's words get 6 lives, and its phrases 3."""
    files = [open_file(name) for name in trees]
    widest = max((file.alphabet for file in files), key=lambda alphabet: len(alphabet.letters))
    sets = {
        path: list(read_secrets(path, widest, weights="uniform").weights)
        for path in secret_files(secrets)
    }
    print_row(
        "Set",
        "Secrets",
        "Lives",
        *(f"{n} ({len(f.data):,} B)" for n, f in zip(trees, files, strict=True)),
    )
    print_row("---", *["--:"] * (2 + len(files)))
    for kind, lives in ("words", WORD_LIVES), ("phrases", PHRASE_LIVES):
        rows = []
        for path, every in sets.items():
            texts = [text for text in every if text.isalpha() == (kind == "words")]
            if len(texts) >= least:
                rows.append([play(file, texts, lives) for file in files])
                print_row(
                    path.stem, f"{len(texts):,}", lives, *(cell(*g.interval()) for g in rows[-1])
                )
        if len(rows) > 1:
            means = (cell(*mean_interval(column)) for column in zip(*rows, strict=True))
            print_row(f"Mean of the sets of {kind}", "", lives, *means)


def cell(rate: float, low: float, high: float) -> str:
    return f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
