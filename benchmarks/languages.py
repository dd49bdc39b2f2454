"""The games won in each language, by a prior that was fitted with that language left out."""

import statistics
import tempfile
from pathlib import Path

import click

import treegen
from benchmarks.chosen_secrets import WORD_LIVES, cell, mean_interval, play, print_row
from treegen.cli.common import size_option
from treegen.format.opened import open_file
from treegen.weighing.chosen import dump_prior
from treegen.weighing.prior_fit import Sample, as_prior, by_language, fit, secret_files


@click.command()
@click.argument("folder", type=click.Path(exists=True))
@click.argument("only", nargs=-1)
@size_option("--max-bytes", help="As for build. Default: the plain build.")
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
            (prior := Path(scratch, "prior.json")).write_bytes(
                dump_prior(as_prior(rest, fit(rest)))
            )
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
