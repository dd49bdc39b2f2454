"""`treegen words`: show a list as it is read."""

from typing import Any

import click

from treegen.cli import list_options
from treegen.core.wording import counted


@click.command()
@list_options.words_argument
@list_options.length_option
@list_options.phrases_option
@list_options.reading_options
@list_options.spelling_options
def words(source: Any, **options: Any) -> None:
    """Print a word list as it is read.

    Each line is a word, a tab and its weight, heaviest first. Standard error says how the file
    was read and what was skipped. LIST may be - for standard input; with none, this prints the
    built-in list.

    \b
    Examples:
      treegen words counts.csv --weight-column Spoken
      treegen words --language de --length 5 --top 20
    """
    from treegen.weighing import read_words
    from treegen.wordlist.listing import listing

    lexicon = read_words(source, **options)
    letters = lexicon.alphabet.letters
    summary = f"{counted(len(lexicon), 'word')} in {counted(len(letters), 'letter')}: {letters}"
    list_options.print_notes([*lexicon.notes, summary])
    for block in listing(lexicon):
        click.echo(block, nl=False)  # UTF-8 on any system, so that it reads back
