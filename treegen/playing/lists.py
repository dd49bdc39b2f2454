"""The lists that a tree file is played on: its own, or another read as its own was."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from typing import Any

from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon
from treegen.core.provenance import WEIGHTINGS
from treegen.format.opened import FileSource, OpenFile, UnknownWords, open_file, own_words, words_in
from treegen.weighing import Lists, Secrets, as_lexicon, as_parts, read_secrets, read_words, reread

PHRASE = 0  # in place of a length
_SPELLING = ("language", "alphabet", "fold_accents")


def open_files(files: FileSource | Iterable[FileSource], least: int, most: int) -> list[OpenFile]:
    is_one = isinstance(files, str | bytes | bytearray | memoryview | OpenFile)
    sources: list[Any] = list(files) if isinstance(files, Iterable) and not is_one else [files]
    if not least <= len(sources) <= most:
        raise TreegenError(f"give from {least} to {most} tree files, not {len(sources)}")
    return [open_file(source) for source in sources]


def widest(files: Sequence[OpenFile]) -> OpenFile:
    """The one to read a list for, as another file may fold some of its letters."""
    return max(files, key=lambda file: len(file.alphabet.letters))


def known_words(file: OpenFile, lengths: Collection[int] | None = None) -> Lexicon:
    """The file's own list; or, where it cannot tell that, the words in its trees, unweighted."""
    try:
        return own_words(file, lengths)
    except UnknownWords:
        return words_in(file.contents, lengths)


def example_words(file: OpenFile, lengths: Collection[int]) -> Lexicon:
    """As `known_words`, but quicker, as any edition of a built-in list will do to rank examples."""
    held = [length for length in lengths if length in file.contents.trees]
    if not (held and file.meta.provenance and file.meta.provenance.can_reread):
        return known_words(file, held) if held else Lexicon(file.alphabet, {})
    return reread(file.meta.provenance, held)


def words_for(file: OpenFile, source: Lists | Lexicon, **options: Any) -> Lexicon:
    """A list in the file's letters. The options are those of `read_words`."""
    if not isinstance(source, Lexicon):
        options = options if _respells(options) else options | {"alphabet": file.alphabet}
        source = read_words(source, **_as_built(file, source, options))
    return as_lexicon(source, file.alphabet)


def secrets_for(file: OpenFile, source: Lists | Lexicon | Secrets, **options: Any) -> Secrets:
    """As `words_for`, but phrases stay whole unless the options say how to spell words."""
    if isinstance(source, Secrets):
        return source
    if isinstance(source, Lexicon) or _respells(options):
        words = words_for(file, source, **options)
        return Secrets(words.weights(), words.notes, len(words.unplayable))
    secrets = read_secrets(source, file.alphabet, **_as_built(file, source, options))
    kept = of_lengths(secrets.weights, file.alphabet.letters, options.get("lengths"))
    return secrets._replace(weights=kept)


def lengths_of(secrets: Collection[str], letters: str) -> list[int]:
    """Each word's length, and PHRASE for a secret that holds anything but letters."""
    if not "".join(secrets).translate(dict.fromkeys(map(ord, letters))):
        return [*map(len, secrets)]
    return [PHRASE if secret.strip(letters) else len(secret) for secret in secrets]


def of_lengths(
    weights: dict[str, int], letters: str, wanted: Iterable[int] | None
) -> dict[str, int]:
    if wanted is None:
        return weights
    lengths, wanted = lengths_of(weights, letters), set(wanted)
    if kept := dict(compress(weights.items(), (length in wanted for length in lengths))):
        return kept
    raise TreegenError("no word has a length that --length allows")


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
