"""Fit data/chosen-prior.json. docs/chosen-secrets.md says where the secrets come from."""

import click

from benchmarks.languages import by_language, fit_afresh
from treegen.weighing.chosen import ENGLISH, SHIPPED, dump_prior
from treegen.weighing.prior_fit import Sample, secret_files
from treegen.weighing.traits import MEANING

_MEANING = 300  # so that a step of that trait is 3 centibels; english_list.py fits the trait


@click.command()
@click.argument("english", type=click.Path(exists=True))
@click.argument("others", type=click.Path(exists=True))
def main(english: str, others: str) -> None:
    """Each is a folder of sets. A name in OTHERS starts with its language, as in de-school.txt."""
    alone = [Sample(secret_files([english]), ENGLISH)]
    joint = [Sample(files, code) for code, files in by_language(secret_files([others])).items()]
    model = {**fit_afresh(alone)[ENGLISH], MEANING: _MEANING}
    SHIPPED.write_bytes(dump_prior({ENGLISH: model, **fit_afresh(joint)}))


if __name__ == "__main__":
    main()
