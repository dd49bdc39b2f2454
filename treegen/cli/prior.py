"""`treegen prior`: learn which words people pick, from their past secrets."""

from pathlib import Path

import click

from treegen.cli.common import list_file, out_options
from treegen.cli.shell import quoted


@click.command()
@click.argument("secrets", nargs=-1, required=True, type=list_file)
@out_options("The file to write.", default="prior.json")
@click.option("--language", metavar="CODE", help="The secrets' language. Default: en.")
@click.option("--encoding", metavar="NAME", help="The lists' encoding, if not UTF-8.")
def prior(secrets: tuple[str, ...], out: Path, force: bool, **reading: str | None) -> None:
    """Fit the weights of words to your own past secrets.

    SECRETS are lists, or folders of them. Each list counts the same, and one that is mostly
    phrases is passed over. The file holds only coefficients, and none of the secrets.

    \b
    Example:
      treegen prior past-games/ --out prior.json
      treegen build --prior prior.json --strategy most-wins
    """
    from treegen.core.saving import check_overwrite, save
    from treegen.inspecting.terminal import table
    from treegen.weighing.chosen import dump_prior, is_prior
    from treegen.weighing.prior_fit import fit_prior, secret_files

    files = secret_files(secrets)
    check_overwrite(out, is_prior, files, force)
    fitted, sets = fit_prior(files, **reading)
    save(dump_prior(fitted), out)
    rows = [["Set", "Words", "Unused", "Frequency", "Fitted", "Held out"]]
    for name, words, others, *bits in sets:
        means = ("-" if value is None else f"{value:.2f}" for value in bits)
        rows.append([name, f"{words:,}", f"{others:,}", *means])
    click.echo("The mean bits to name a secret of known length; fewer is better.\n")
    click.echo("\n".join(table(rows, "<>>>>>")))
    click.echo(f"\nWrote {quoted(out)}. Build with --prior {quoted(out)}.")
