"""Read one list or several, and weigh their words."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from treegen import wordlist
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon
from treegen.core.wording import ranges
from treegen.weighing import leaving_out
from treegen.weighing.chosen import weigh_chosen
from treegen.weighing.mixing import Lists, Part, as_parts, mix_secrets, mix_words, shares_of
from treegen.weighing.prior_file import Prior, load_prior
from treegen.wordlist import Columns, Secrets, grouping
from treegen.wordlist.weights import SCHEMES, check_choice

_OF_A_FILE = ("word_column", "weight_column", "ranked")

PriorPath = str | os.PathLike[str] | None


def read_words(
    source: Lists | None = None,
    *,
    language: str | None = None,
    lengths: int | Iterable[int] | None = None,
    top: int | None = None,
    weights: str = "frequency",
    alphabet: str | Alphabet | None = None,
    encoding: str | None = None,
    word_column: Columns = None,
    weight_column: str | int | None = None,
    ranked: bool = False,
    split_phrases: bool = False,
    fold_accents: bool | None = None,
    exclude: Lists | None = None,
    family_safe: bool = False,
    prior: PriorPath = None,
) -> Lexicon:
    """Read a path, "-" (standard input), words, a mapping from word to weight, or several `Part`s.

    With no source, read wordfreq's list for the language, by default English. The keywords are
    the options of `treegen words`. An `Alphabet` from a tree file spells words as that file's
    player reads them. Input that cannot be used raises TreegenError.
    """
    parts, model = _plan(source, weights, prior, top)
    excluded = leaving_out.exclusions(exclude, parts, encoding)
    if family_safe:
        excluded += leaving_out.blocked_words(language)
    wanted = None if lengths is None else [lengths] if isinstance(lengths, int) else list(lengths)
    reading = {
        "language": language,
        "alphabet": alphabet,
        "fold_accents": fold_accents,
        "encoding": encoding,
        "word_column": word_column,
        "weight_column": weight_column,
        "ranked": ranked,
        "split_phrases": split_phrases,
        "top": top,
        "exclude": excluded if family_safe or exclude is not None else None,
    }
    if len(parts) == 1:
        lexicon = _read_part(parts[0], model, wanted, reading)
    else:
        # Shares are of whole lists, so that a word weighs the same whatever lengths are built.
        lexicons = [_read_part(p, model, None, _for_part(p, parts, reading)) for p in parts]
        lexicon = _of_lengths(mix_words(parts, lexicons), wanted)
    return replace(lexicon, notes=lexicon.notes + (leaving_out.FAMILY_SAFE_NOTE,) * family_safe)


def read_secrets(
    source: Lists,
    alphabet: Alphabet,
    *,
    weights: str = "frequency",
    exclude: Lists | None = None,
    family_safe: bool = False,
    prior: PriorPath = None,
    **reading: Any,
) -> Secrets:
    """Read lists as `read_words` does, but keep their phrases, unless the prior weighs them."""
    parts, model = _plan(source, weights, prior, reading.get("top"))
    excluded = leaving_out.exclusions(exclude, parts, reading.get("encoding"))
    reading["exclude"] = None if exclude is None else excluded
    sets = []
    for part in parts:
        own = _for_part(part, parts, reading)
        if part.source is None or part.weights == "chosen":
            words = _read_part(part, model, None, own | {"alphabet": alphabet})
            found = Secrets(dict(sorted(words.weights().items())), words.notes, len(words.unspelt))
        else:
            found = wordlist.read_secrets(part.source, alphabet, weights=str(part.weights), **own)
        sets.append(_family_safe(found, alphabet) if family_safe else found)
    return sets[0] if len(sets) == 1 else mix_secrets(parts, sets)


def _plan(
    source: Lists | None, weights: str, prior: PriorPath, top: int | None
) -> tuple[list[Part], Prior | None]:
    """The parts, each with its kind of weights, and the prior if any needs it."""
    if prior is not None and weights == "frequency":
        weights = "chosen"
    parts = [replace(part, weights=part.weights or weights) for part in as_parts(source)]
    if not {part.weights for part in parts} <= {"chosen", *SCHEMES}:
        raise TreegenError(f"--weights must be one of {', '.join(SCHEMES)}, chosen")
    check_choice("frequency", top)
    shares_of(parts)
    if any(part.weights == "chosen" for part in parts):
        return parts, load_prior(prior)
    if prior is not None:
        raise TreegenError("--prior is the model for --weights chosen, which no list has")
    return parts, None


def _for_part(part: Part, parts: list[Part], reading: dict[str, Any]) -> dict[str, Any]:
    """Beside a file, the default list ignores the options that describe the file."""
    if part.source is None and any(other.source is not None for other in parts):
        return {name: value for name, value in reading.items() if name not in _OF_A_FILE}
    return reading


def _read_part(
    part: Part, prior: Prior | None, lengths: list[int] | None, reading: dict[str, Any]
) -> Lexicon:
    if prior is not None and part.weights == "chosen":
        lexicon = _read_chosen(part, prior, lengths, dict(reading))
    else:
        lexicon = wordlist.read_words(
            part.source, weights=str(part.weights), lengths=lengths, **reading
        )
    # A default list's foreign words are in no tree file, and none is at fault for that.
    return replace(lexicon, unspelt=()) if part.source is None else lexicon


def _read_chosen(
    part: Part, prior: Prior, lengths: list[int] | None, reading: dict[str, Any]
) -> Lexicon:
    excluded, top = reading.pop("exclude"), reading.pop("top", None)
    if part.source is None:
        reading["split_phrases"] = False  # nobody picks the "didn" of "didn't"
        lexicon = weigh_chosen(wordlist.read_words(lengths=lengths, **reading), prior, default=True)
    else:  # a word's weight depends on the whole list
        whole = weigh_chosen(wordlist.read_words(part.source, **reading), prior, default=False)
        lexicon = _of_lengths(whole, lengths)
    if excluded is not None:
        lexicon = leaving_out.without(lexicon, excluded)
    if top is not None:
        lexicon = replace(lexicon, by_length=grouping.heaviest(dict(lexicon.by_length), top))
    return lexicon


def _of_lengths(lexicon: Lexicon, lengths: list[int] | None) -> Lexicon:
    if lengths is None:
        return lexicon
    absent = [length for length in lengths if length not in lexicon.by_length]
    note = f"no word has {ranges(absent)} letters"
    if absent == lengths:
        raise TreegenError(f"{note}: the words have {ranges(lexicon.by_length)}")
    return replace(lexicon.only(lengths), notes=lexicon.notes + (note,) * bool(absent))


def _family_safe(secrets: Secrets, alphabet: Alphabet) -> Secrets:
    """Less each secret that holds a blocked word. Secrets name no language, so it is English."""
    blocked = set(leaving_out.as_played(leaving_out.blocked_words(None), alphabet))
    kept = {
        secret: weight
        for secret, weight in secrets.weights.items()
        if blocked.isdisjoint(re.findall(r"\w+", secret))
    }
    if not kept:
        raise TreegenError("--family-safe leaves no secrets")
    note = f"left out {len(secrets.weights) - len(kept):,} with a word of the English block list"
    return secrets._replace(weights=kept, notes=(*secrets.notes, note))
