"""Make a hint file from a word list and phrases, or open one."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Alphabet, Lexicon
from treegen.core.own_player import Hints, hints
from treegen.fallback.scores import Fallback
from treegen.format.container import unpack
from treegen.hinting.mixing import with_phrases
from treegen.hinting.model import model_of
from treegen.hinting.packing import pack_hints, unpack_hints
from treegen.weighing import read_secrets, read_words
from treegen.wordlist import Source, as_lexicon

HintSource = str | os.PathLike[str] | bytes | Hints
_TABLE_BYTES = 1 << 14


def open_hints(source: HintSource | None = None) -> Hints:
    """By default, the English file. Raises HintFileError if the file is damaged or foreign."""
    return source if isinstance(source, Hints) else hints.load(source)


def build_hints(
    words: Lexicon | Source | None = None,
    phrases: Source | None = None,
    *,
    share: float = 0.5,
    notes: Callable[[Iterable[str]], None] | None = None,
    **form: Any,
) -> bytes:
    """A hint file for a word list, by default that of the English file, and for your phrases.

    The phrases take `share` of the weight. With all of it they need no list, in any language.
    `form` is the `encoding`, `word_column` and `weight_column` of their file, and `notes` is told
    how they were read.
    """
    if not 0 < share <= 1:
        raise TreegenError(f"the phrases' share must be above 0 and at most 1, not {share}")
    if words is None and phrases is None:
        return open_hints().data
    if phrases == "-" and (words is not None or share == 1):
        raise TreegenError("these phrases are read twice, so save them to a file first")
    if isinstance(phrases, Iterable) and iter(phrases) is phrases:
        phrases = list(phrases)  # it may be read twice
    if words is None and share < 1:
        model = unpack_hints(open_hints().data)
    else:
        lexicon = _list_for(words, phrases, form)
        model = model_of(lexicon, small_table(lexicon))
    if phrases is not None:
        secrets = read_secrets(phrases, unpack(model.spelling).alphabet, **form)
        if notes:
            notes(secrets.notes)
        model = with_phrases(model, secrets.weights, share)
    return pack_hints(model, coarse=words is None and share < 1)


def _list_for(
    words: Lexicon | Source | None, phrases: Source | None, form: dict[str, Any]
) -> Lexicon:
    """The list, with any letters that only the phrases have; or else the phrases' own words."""
    if words is None:
        return read_words(phrases, split_phrases=True, **form)
    lexicon = as_lexicon(words)
    if phrases is None:
        return lexicon
    ours = lexicon.alphabet
    theirs = read_words(phrases, split_phrases=True, language=lexicon.language, **form).alphabet
    capitals = dict(
        zip(theirs.letters + ours.letters, theirs.capitals + ours.capitals, strict=True)
    )
    letters = "".join(sorted(capitals.keys() - ours.folds.keys()))
    if len(letters) > MAX_LETTERS:
        return lexicon
    wider = Alphabet(letters, "".join(map(capitals.__getitem__, letters)), ours.folds)
    return replace(as_lexicon(lexicon, wider), credit=lexicon.credit)


def list_hints(lexicon: Lexicon, fallback: Fallback) -> Hints:
    """A solver for a list's words, to use at once."""
    return Hints(pack_hints(model_of(lexicon, fallback), level=0))


def small_table(lexicon: Lexicon) -> Fallback:
    from treegen.fallback.train import train

    return train(lexicon, _TABLE_BYTES)
