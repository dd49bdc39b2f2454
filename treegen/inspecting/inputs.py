"""Tree files and secrets, in whichever form a caller has them."""

from collections.abc import Iterable, Sequence
from os import PathLike

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon
from treegen.format.opened import FileSource, OpenFile, open_file
from treegen.weighing import read_secrets
from treegen.wordlist import Secrets, Source


def open_files(files: FileSource | Iterable[FileSource], least: int, most: int) -> list[OpenFile]:
    sources = [files] if isinstance(files, str | bytes | PathLike | OpenFile) else list(files)
    if not least <= len(sources) <= most:
        raise TreegenError(f"give from {least} to {most} tree files, not {len(sources)}")
    return [open_file(source) for source in sources]


def widest_alphabet(files: Sequence[OpenFile]) -> Alphabet:
    """The one to read a list in, as another file may fold some of its letters."""
    return max((file.alphabet for file in files), key=lambda found: len(found.letters))


def as_secrets(secrets: Secrets | Lexicon | Source, files: Sequence[OpenFile]) -> Secrets:
    if isinstance(secrets, Secrets):
        return secrets
    source = secrets.weights() if isinstance(secrets, Lexicon) else secrets
    return read_secrets(source, widest_alphabet(files))
