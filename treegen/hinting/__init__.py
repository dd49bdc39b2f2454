"""Write the hint files that `player.hints` reads.

    word list + phrases -> PhraseModel -> hint file

data/rebuild/hint_file.py makes the model of the file that we ship.
"""

import os
from collections.abc import Iterator
from typing import Any

from player import hints
from player.hints import Hints
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_LETTERS, Lexicon
from treegen.core.provenance import Provenance
from treegen.fallback.scores import Fallback
from treegen.format.container import unpack
from treegen.hinting.model import model_of, split_phrase, with_phrases
from treegen.hinting.packing import pack_hints, unpack_hints
from treegen.weighing import Source, as_lexicon, read_secrets, read_words
from treegen.wordlist.words import OUTSIDE

HintSource = str | os.PathLike[str] | bytes | Hints
_Words = Lexicon | Source | None
_TABLE_BYTES = 1 << 14
_NOT_ENGLISH = "for phrases that are not English, add --language CODE or --share 1"


def open_hints(source: HintSource | None = None) -> Hints:
    """By default, the English file. Raises HintFileError if the file is damaged or foreign."""
    return source if isinstance(source, Hints) else hints.load(source)


def build_hints(
    words: _Words = None, phrases: Source | None = None, *, share: float = 0.5
) -> bytes:
    """A hint file for a word list, by default that of the English file, and for your phrases.

    The phrases take `share` of the weight. With all of it they need no list, in any language.
    """
    return make_hints(words, phrases, share, {})[0]


def make_hints(
    words: _Words, phrases: Source | None, share: float, form: dict[str, Any]
) -> tuple[bytes, tuple[str, ...]]:
    """The file, and notes on how the phrases were read. `form` has `read_secrets`' options."""
    if not 0 < share <= 1:
        raise TreegenError(f"the phrases' share must be above 0 and at most 1, not {share}")
    if words is None and phrases is None:
        return open_hints().data, ()
    if isinstance(phrases, str) and phrases == "-" and (words is not None or share == 1):
        raise TreegenError("these phrases are read twice, so save them to a file first")
    if isinstance(phrases, Iterator):
        phrases = list(phrases)  # it may be read twice
    if english := words is None and share < 1:
        model = unpack_hints(open_hints().data)
    else:
        lexicon = _list_for(words, phrases, form)
        model = model_of(lexicon, small_table(lexicon))
    if phrases is None:
        return pack_hints(model), ()
    alphabet, was = unpack(model.spelling).alphabet, model.provenance or Provenance("en")
    # Phrases are the user's own, so they are made family-safe only if an own list was.
    safe = was.family_safe and not any(origin.built_in for origin in was.lists)
    options = {"language": was.language, "family_safe": safe} | form
    try:
        secrets = read_secrets(phrases, alphabet, **options)
    except TreegenError as error:
        if english and OUTSIDE in str(error):
            raise TreegenError(f"{error}; {_NOT_ENGLISH}") from None
        raise
    kept = {
        phrase: weight
        for phrase, weight in secrets.weights.items()
        if not any(map(was.excludes, [phrase, *split_phrase(phrase, alphabet.letters)]))
    }
    if not kept:
        raise TreegenError("every phrase has an excluded word")
    advice = (_NOT_ENGLISH,) if english and OUTSIDE in "".join(secrets.notes) else ()
    return pack_hints(with_phrases(model, kept, share), coarse=english), secrets.notes + advice


def _list_for(words: _Words, phrases: Source | None, form: dict[str, Any]) -> Lexicon:
    """The list, with any letters that only the phrases have; or else the phrases' own words."""
    if words is None:
        return read_words(phrases, split_phrases=True, **form)
    lexicon = as_lexicon(words)
    if phrases is None:
        return lexicon
    theirs = read_words(phrases, split_phrases=True, language=lexicon.language, **form)
    wider = lexicon.alphabet.joined(theirs.alphabet)
    return lexicon.in_alphabet(wider) if len(wider.letters) <= MAX_LETTERS else lexicon


def list_hints(lexicon: Lexicon, fallback: Fallback) -> Hints:
    """A solver for a list's words, to use at once."""
    return Hints(pack_hints(model_of(lexicon, fallback), level=0))


def small_table(lexicon: Lexicon) -> Fallback:
    from treegen.fallback.train import train

    return train(lexicon, _TABLE_BYTES)
