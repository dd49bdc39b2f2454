"""The games won in each language, by a prior that was fitted with that language left out."""

import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

import treegen
from benchmarks.chosen_secrets import WORD_LIVES, cell, mean_interval, play, print_row
from treegen.cli.common import size_in_bytes
from treegen.format.opened import open_file
from treegen.weighing.chosen import ENGLISH, OTHERS, Prior, dump_prior
from treegen.weighing.prior_fit import TOTAL, Sample, as_prior, fit, secret_files
from treegen.wordlist.languages import find_language

# English dictionaries know every form of a word, so they can tell a slip. The others know only
# headwords, so there a word is dropped if it is chosen less than once in ten million games.
_LEAST = {ENGLISH: 0, OTHERS: TOTAL - 700}
# What is believed of a coefficient before any secret is seen: its mean, and 1 / its variance.
_USUAL = (0.0, 4.0)
_BELIEFS = {
    # Games have themes that a few sets of secrets may happen to lack.
    "animal": (2.0, 200.0),
    **dict.fromkeys(("plant", "food", "place", "city", "country_or_capital"), (1.25, 100.0)),
    # Few words have these, so one set's taste would decide them.
    "english_city": (0.0, 20.0),
    **dict.fromkeys(("zipf_4.5_to_5.5", "zipf_5.5_to_7"), (0.0, 50.0)),
}


def fit_afresh(samples: Sequence[Sample]) -> Prior:
    """One model of all these languages, which owes nothing to the shipped one."""
    means, precisions = np.array([_BELIEFS.get(name, _USUAL) for name in samples[0].names]).T
    return as_prior(samples, fit(samples, means, precisions), _LEAST[samples[0].model_name])


def by_language(files: Sequence[Path]) -> dict[str, list[Path]]:
    """Sets whose names start with their language, as de-school.txt does."""
    found: dict[str, list[Path]] = {}
    for file in files:
        found.setdefault(str(find_language(file.stem).code), []).append(file)
    return found


@click.command()
@click.argument("folder", type=click.Path(exists=True))
@click.argument("only", nargs=-1)
@click.option("--max-bytes", type=size_in_bytes, help="As for build. Default: the plain build.")
def main(folder: str, only: tuple[str, ...], max_bytes: int | None) -> None:
    """FOLDER holds sets with names such as de-school.txt. ONLY names the languages to score."""
    sets = by_language(secret_files([folder]))
    samples = {code: Sample(files, code) for code, files in sets.items()}
    print_row("Language", "Words", "Bytes", "Won", "By set")
    print_row("---", "--:", "--:", "--:", "---")
    rates = []
    for code in only or sets:
        rest = [sample for other, sample in samples.items() if other != code]
        with tempfile.TemporaryDirectory() as scratch:
            (prior := Path(scratch, "prior.json")).write_bytes(dump_prior(fit_afresh(rest)))
            words = treegen.read_words(language=code, prior=prior)
        file = open_file(treegen.build(words, max_bytes=max_bytes))
        games = {
            path.stem: play(file, path.read_text(encoding="utf-8").split(), WORD_LIVES)
            for path in sets[code]
        }
        won = mean_interval(list(games.values()))
        rates.append(won[0])
        each = ", ".join(f"{name} {won / played:.1%}" for name, (won, played) in games.items())
        print_row(code, f"{len(words):,}", f"{len(file.data):,}", cell(*won), each)
    print_row("Mean", "", "", f"{statistics.mean(rates):.1%}", "")


if __name__ == "__main__":
    main()
