"""The lists that a tree file is played on: its own, or another read as its own was."""

from collections.abc import Collection, Iterable, Sequence
from os import PathLike
from typing import Any

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.provenance import WEIGHTINGS
from treegen.format.opened import FileSource, OpenFile, UnknownWords, open_file, own_words, words_in
from treegen.weighing import Lists, Secrets, as_lexicon, as_parts, read_secrets, read_words

PHRASE = 0  # in place of a length
_SPELLING = ("language", "alphabet", "fold_accents")


def open_files(files: FileSource | Iterable[FileSource], least: int, most: int) -> list[OpenFile]:
    sources = [files] if isinstance(files, str | bytes | PathLike | OpenFile) else list(files)
    if not least <= len(sources) <= most:
        raise TreegenError(f"give from {least} to {most} tree files, not {len(sources)}")
    return [open_file(source) for source in sources]


def widest(files: Sequence[OpenFile]) -> OpenFile:
    """The one to read a list for, as another file may fold some of its letters."""
    return max(files, key=lambda file: len(file.alphabet.letters))


def known_words(file: OpenFile) -> Lexicon:
    """The file's own list; or, where it cannot tell that, the words in its trees, unweighted."""
    try:
        return own_words(file)
    except UnknownWords:
        return words_in(file.contents)


def words_for(file: OpenFile, source: Lists | Lexicon, **options: Any) -> Lexicon:
    """A list in the file's letters. The options are those of `read_words`."""
    if not isinstance(source, Lexicon):
        options = options if _respells(options) else options | {"alphabet": file.alphabet}
        source = read_words(source, **_as_built(file, source, options))
    return as_lexicon(source, file.alphabet)


def secrets_for(file: OpenFile, source: Lists | Lexicon | Secrets, **options: Any) -> Secrets:
    """As `words_for`, but phrases stay whole unless the options say how to spell words."""
    if isinstance(source, Lexicon | Secrets):
        return read_secrets(source, file.alphabet)
    if _respells(options):
        return read_secrets(words_for(file, source, **options), file.alphabet)
    secrets = read_secrets(source, file.alphabet, **_as_built(file, source, options))
    kept = of_lengths(secrets.weights, file.alphabet.letters, options.get("lengths"))
    return secrets._replace(weights={secret: secrets.weights[secret] for secret in kept})


def lengths_of(secrets: Iterable[str], letters: str) -> list[int]:
    """Each word's length, and PHRASE for a secret that holds anything but letters."""
    return [PHRASE if secret.strip(letters) else len(secret) for secret in secrets]


def of_lengths(secrets: Collection[str], letters: str, wanted: Iterable[int] | None) -> list[str]:
    if wanted is None:
        return list(secrets)
    lengths, wanted = lengths_of(secrets, letters), set(wanted)
    kept = [secret for secret, length in zip(secrets, lengths, strict=True) if length in wanted]
    if not kept:
        raise TreegenError("no word has a length that --length allows")
    return kept


def _respells(options: dict[str, Any]) -> bool:
    return any(options.get(name) is not None for name in _SPELLING)


def _as_built(file: OpenFile, source: Lists, options: dict[str, Any]) -> dict[str, Any]:
    """Unless told otherwise, the built-in list has the file's language, weighting and screening."""
    given = {name: value for name, value in options.items() if value is not None}
    was, usual = file.meta.provenance, dict[str, Any](language=file.meta.language)
    if all(part.source is None for part in as_parts(source)) and (was is None or was.built_in):
        if was:
            usual |= {"family_safe": was.family_safe, "phrases": was.phrases}
        weights = file.meta.weights or "frequency"  # which a file with no provenance leaves unsaid
        if weights in WEIGHTINGS and "prior" not in given:
            usual["weights"] = weights
    return usual | given
