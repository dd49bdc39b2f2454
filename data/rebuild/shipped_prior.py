"""Fit data/chosen-prior.json. docs/chosen-secrets.md says where the secrets come from."""

import click

from treegen.weighing.chosen import SHIPPED, dump_prior
from treegen.weighing.prior_fit import Sample, as_prior, by_language, fit, secret_files


@click.command()
@click.argument("english", type=click.Path(exists=True))
@click.argument("others", type=click.Path(exists=True))
def main(english: str, others: str) -> None:
    """Each is a folder of sets. A name in OTHERS starts with its language, as in de-school.txt."""
    alone = [Sample(secret_files([english]), "en")]
    joint = [Sample(files, code) for code, files in by_language(secret_files([others])).items()]
    SHIPPED.write_bytes(dump_prior({**as_prior(alone, fit(alone)), **as_prior(joint, fit(joint))}))


if __name__ == "__main__":
    main()
