"""Weigh words by the chance that a person picks them as a secret, in integers throughout.

A prior is the coefficients of the features, kept in the file that docs/chosen-secrets.md defines.
"""

import json
import os
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from treegen.core.centibels import Integers, logarithm, power
from treegen.core.credit import DICTIONARIES, MEANINGS, TRANSLATIONS, WORDFREQ, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Lexicon, Words
from treegen.core.provenance import Provenance
from treegen.core.resources import DATA
from treegen.core.wording import counted
from treegen.weighing.traits import (
    ENGLISH_LIST,
    FULL,
    MEANING,
    UNLISTED,
    Bytes,
    Dictionary,
    Traits,
    features,
    values_of,
)
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.languages import find_language
from treegen.wordlist.spelling import Spelling

SHIPPED = DATA / "chosen-prior.json"
ENGLISH, OTHERS = "en", "others"
BASE, LEAST = "base", "least"
_HEAVIEST = 970  # so that the longest list's weights stay within a lexicon's limit
ZIPF_0 = 300  # the built-in lists count uses in 10**12 words
_MIDDLING_ZIPF = 300
_FORMAT, _VERSION = "hangman-treegen prior", 2
_MOST_BYTES = 1 << 16
_MOST_CENTIBELS = 10_000

Model = Mapping[str, int]
"""In centibels: the BASE of a word's weight, what each feature adds to that when it is full, and
the LEAST weight that keeps a word in a built-in list."""
Prior = Mapping[str, Model]
"""A model for each set of traits: ENGLISH has its own, and the OTHERS share one."""


class Candidates(NamedTuple):
    """The words of one length, with what the prior knows of each."""

    letters: Bytes
    zipfs: Integers
    traits: Traits

    def weigh(self, model: Model) -> Words:
        found = features(self.letters.shape[1], self.zipfs, self.traits)
        if model.keys() != {BASE, LEAST, *found}:
            raise TreegenError("the prior is for other features: fit it again with `treegen prior`")
        sums = sum(np.int64(model[name]) * values for name, values in found.items())
        return Words(self.letters, power(np.minimum(model[BASE] + sums // FULL, _HEAVIEST)))


def model_name(language: str | None) -> str:
    return ENGLISH if language in (ENGLISH, None) else OTHERS


def stored_english(lengths: Collection[int] | None) -> Lexicon:
    """The built-in list as the shipped prior and the block list leave it, read ready made."""
    by_length, alphabet = {}, Spelling(find_language(ENGLISH), True).alphabet(ascii_lowercase, "")
    with np.load(ENGLISH_LIST) as table:
        for n in map(int, filter(str.isdigit, table)):
            if lengths is None or n in lengths:
                by_length[n] = Words(table[str(n)].T.copy(), power(table[f"{n}-weight"]))
    credit = joint_credit([WORDFREQ, DICTIONARIES, MEANINGS])
    return Lexicon(alphabet, by_length, Provenance(ENGLISH, meaning=True), credit)


def weigh_chosen(lexicon: Lexicon, prior: Prior, default: bool) -> Lexicon:
    """The list, weighed by the prior. A built-in one gains headwords, and loses slips."""
    language, name = find_language(lexicon.language or ENGLISH), model_name(lexicon.language)
    if name not in prior:
        prior = load_prior(None)
        lexicon = lexicon.noting(f"--prior has no model for {language.name}: used the usual one")
    model, credits = prior[name], [lexicon.credit, WORDFREQ]
    dictionary, meaning = None, name == ENGLISH and MEANING in model
    if UNLISTED in model:  # or else it goes by frequency and length alone
        dictionary = Dictionary(language, lexicon.alphabet, meaning)
        credits += [DICTIONARIES if name == ENGLISH else TRANSLATIONS, *[MEANINGS] * meaning]
    found = list((built_in_candidates if default else _own_candidates)(lexicon, dictionary))
    groups = [candidates.weigh(model) for candidates in found]
    if default:
        groups = [words.take(words.weights >= power(np.array(model[LEAST]))) for words in groups]
    elif dictionary:
        known = _trust_unlisted(lexicon, found, groups)
        advice = "" if lexicon.language else "; for another language, pass --language"
        share = f"{known:,} of its {counted(len(lexicon), 'word')}"
        lexicon = lexicon.noting(f"{language.name} dictionaries have {share}{advice}")
    by_length = {words.letters.shape[1]: words for words in groups if len(words.weights)}
    origin = replace(lexicon.provenance, meaning=meaning)
    return replace(lexicon, by_length=by_length, provenance=origin, credit=joint_credit(credits))


def built_in_candidates(corpus: Lexicon, dictionary: Dictionary | None) -> Iterator[Candidates]:
    for words in corpus.by_length.values():
        traits: Traits = {}
        if dictionary:
            words = dictionary.added_to(words)
            traits = dictionary.look_up(words.letters)
            kept = dictionary.are_words(words.letters, traits) | (traits.get(MEANING, 0) != 0)
            words, traits = words.take(kept), {name: row[kept] for name, row in traits.items()}
        yield Candidates(words.letters, logarithm(words.weights) - ZIPF_0, traits)


def _own_candidates(lexicon: Lexicon, dictionary: Dictionary | None) -> Iterator[Candidates]:
    """With the built-in list's frequencies; or the list's own counts, moved onto that scale."""
    corpus = read_corpus(lexicon.language, lexicon.alphabet, lexicon.by_length.keys()).by_length
    uses = [
        values_of(letters, *corpus[length]) if length in corpus else np.zeros_like(weights)
        for length, (letters, weights) in lexicon.by_length.items()
    ]
    zipfs = [logarithm(found) - ZIPF_0 for found in uses]
    if lexicon.counted:
        own = [logarithm(words.weights) for words in lexicon.by_length.values()]
        usual, given, known = np.concatenate(zipfs), np.concatenate(own), np.concatenate(uses) > 0
        gap = _median((usual - given)[known] if known.any() else _MIDDLING_ZIPF - given)
        zipfs = [found + gap for found in own]
    for (letters, _), found in zip(lexicon.by_length.values(), zipfs, strict=True):
        yield Candidates(letters, found, dictionary.look_up(letters) if dictionary else {})


def _trust_unlisted(lexicon: Lexicon, found: list[Candidates], groups: list[Words]) -> int:
    """Raise the words that no dictionary has, unless the list has counts; and count the rest.

    Counts come from text, which is full of non-words. A bare list was put together on purpose.
    """
    pairs = [(w.weights, c.traits[UNLISTED] > 0) for w, c in zip(groups, found, strict=True)]
    known = np.concatenate([weights[~unlisted] for weights, unlisted in pairs])
    if len(known) and not lexicon.counted:
        for weights, unlisted in pairs:
            np.maximum(weights, _median(known), out=weights, where=unlisted)
    return len(known)


def _median(values: Integers) -> int:
    return int(np.partition(values, len(values) // 2)[len(values) // 2])


def dump_prior(prior: Prior) -> bytes:
    body = {"format": _FORMAT, "version": _VERSION, "models": prior}
    return json.dumps(body | {"crc32": _checksum(body)}, indent=2).encode() + b"\n"


def load_prior(path: str | os.PathLike[str] | None, meaning: bool = True) -> Prior:
    """By default, the one that we ship. Without `meaning`, it weighs as release 2.0.0 did."""
    path = SHIPPED if path is None else path
    with open(path, "rb") as file:
        data = file.read(_MOST_BYTES)
    if not is_prior(data):
        raise TreegenError(f"{path} is not a whole prior: `treegen prior` writes one")
    body = json.loads(data)
    if (version := body.get("version")) not in (1, _VERSION):
        raise TreegenError(
            f"{path} is a prior of version {version!r}, and this treegen reads versions up to "
            f"{_VERSION}: upgrade it, or fit the prior again"
        )
    intact = body.pop("crc32", None) == _checksum(body)
    prior: Any = _of_version_1(body) if version == 1 else body.get("models")
    if not (intact and isinstance(prior, dict) and all(map(_is_model, prior.values()))):
        raise TreegenError(f"{path} is damaged or was edited: fit it again with `treegen prior`")
    for model in () if meaning else prior.values():
        model.pop(MEANING, None)
    return prior


def _of_version_1(body: dict[str, Any]) -> dict[str, object]:
    """Its model of frequency serves every language that has no other, and it drops no word."""
    models = {ENGLISH: body.get("english") or body.get("frequency"), OTHERS: body.get("frequency")}
    return {name: isinstance(m, dict) and m | {LEAST: 0} for name, m in models.items()}


def is_prior(data: bytes) -> bool:
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        return False
    return isinstance(body, dict) and body.get("format") == _FORMAT


def _checksum(body: Mapping[str, object]) -> int:
    """Of the values, so that an editor or git may change the spacing and the ends of lines."""
    return zlib.crc32(json.dumps(body, sort_keys=True, separators=(",", ":")).encode())


def _is_model(model: object) -> bool:
    return isinstance(model, dict) and all(
        type(value) is int and abs(value) <= _MOST_CENTIBELS for value in model.values()
    )
