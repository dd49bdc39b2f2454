"""The options of the strategies that search. Their names are the fields of Settings."""

import click

from treegen.cli.common import size_option, together

search_options = together(
    click.option("--effort", type=float, default=1, metavar="X", help="Search X times as long."),
    click.option("--prove", is_flag=True, help="Search until the trees are proven optimal."),
    click.option(
        "--time-limit", type=float, metavar="SECONDS", help="Stop searching after this long."
    ),
    click.option(
        "--checkpoint",
        type=click.Path(dir_okay=False),
        help="Keep a proof's progress in this file, and go on from it.",
    ),
    size_option("--memory", help="The most memory for the search's memo, as in 2G."),
)
