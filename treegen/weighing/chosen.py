"""Weigh words by the chance that a person picks them as a secret, in integers throughout.

A prior is the coefficients of the features, kept in the file that docs/chosen-secrets.md defines.
"""

import json
import os
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treegen.core.centibels import Integers, logarithm, power
from treegen.core.credit import DICTIONARIES, WORDFREQ, joint_credit
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet, Lexicon, Words
from treegen.core.resources import DATA
from treegen.core.wording import counted
from treegen.weighing import traits
from treegen.weighing.traits import FULL, TRAITS, Bytes, Traits, features
from treegen.wordlist.corpus import read_corpus

TOTAL = 1100  # in centibels: the default list's weights add up to about 10**11
_HEAVIEST = 970  # so that the longest list's weights stay within a lexicon's limit
_ZIPF_0 = 300  # the default lists count uses in 10**12 words
_MIDDLING_ZIPF = 300
SHIPPED = DATA / "chosen-prior.json"
BASE = "base"
_FORMAT, _VERSION = "hangman-treegen prior", 1
_MOST_BYTES = 1 << 16
_MOST_CENTIBELS = 10_000

Model = Mapping[str, int]
"""BASE and each feature, with the centibels that it adds to a word's weight when it is full."""


class Prior(NamedTuple):
    frequency: Model
    english: Model | None  # None if it was fitted on another language


class Candidates(NamedTuple):
    """The words of one length, with what the prior knows of each."""

    letters: Bytes
    zipfs: Integers
    traits: Traits  # none unless they are English

    def weigh(self, model: Model) -> Integers:
        found = features(self.letters.shape[1], self.zipfs, self.traits)
        sums = sum(np.int64(model[name]) * values for name, values in found.items())
        return power(np.minimum(model[BASE] + sums // FULL, _HEAVIEST))


def weigh_chosen(lexicon: Lexicon, prior: Prior, default: bool) -> Lexicon:
    """The list, weighed by the prior. The default English one gains the dictionaries' words."""
    english = lexicon.language in ("en", None) and prior.english is not None
    model = prior.english if english and prior.english else prior.frequency
    found = list((default_candidates if default else _own_candidates)(lexicon, english))
    weights = [candidates.weigh(model) for candidates in found]
    notes = [_trust_unlisted(lexicon, found, weights)] if english and not default else []
    by_length = {
        candidates.letters.shape[1]: Words(candidates.letters, weight)
        for candidates, weight in zip(found, weights, strict=True)
        if len(weight)
    }
    if not by_length:
        raise TreegenError("--weights chosen leaves no words")
    return replace(
        lexicon,
        by_length=by_length,
        credit=joint_credit([lexicon.credit, WORDFREQ, *[DICTIONARIES] * english]),
        notes=(*lexicon.notes, *notes),
    )


def default_candidates(corpus: Lexicon, english: bool) -> Iterator[Candidates]:
    """A default list's words. English gains those of the dictionaries, and loses non-words."""
    codes = traits.ascii_of(corpus.alphabet.letters)
    for length, words in corpus.by_length.items():
        if not english:
            yield Candidates(words.letters, logarithm(words.weights) - _ZIPF_0, {})
            continue
        listed = traits.listed(length)
        words = _joined(words, listed.letters, corpus.alphabet)
        spelt = codes[words.letters]
        known = listed.look_up(spelt)
        kept = traits.can_be_said(spelt)
        if length > 3:
            kept |= known["scowl_70"] > 0  # psst
        else:  # nearly every string of three letters is an abbreviation somewhere
            kept &= (known["scowl_80"] | known["name"]) > 0
        zipfs = logarithm(words.weights[kept]) - _ZIPF_0
        yield Candidates(words.letters[kept], zipfs, {k: v[kept] for k, v in known.items()})


def _joined(words: Words, more: Bytes, alphabet: Alphabet) -> Words:
    """With those rows of ASCII that the alphabet can spell, each at the least weight."""
    indices = np.array([alphabet.letters.find(chr(code)) for code in range(128)], np.int8)[more]
    rows = indices[(indices >= 0).all(axis=1)].view(np.uint8)
    weights = np.concatenate([words.weights, np.ones(len(rows), np.int64)])
    return Words(np.concatenate([words.letters, rows]), weights).distinct(add=False)


def _own_candidates(lexicon: Lexicon, english: bool) -> Iterator[Candidates]:
    codes, zipfs = traits.ascii_of(lexicon.alphabet.letters), _own_zipfs(lexicon)
    for length, words in lexicon.by_length.items():
        known = traits.listed(length).look_up(codes[words.letters]) if english else {}
        yield Candidates(words.letters, zipfs[length], known)


def _own_zipfs(lexicon: Lexicon) -> dict[int, Integers]:
    """The default list's frequencies; or the list's own counts, moved onto that scale."""
    corpus = read_corpus(lexicon.language, lexicon.alphabet, lexicon.by_length.keys()).by_length
    uses = {length: np.zeros_like(words.weights) for length, words in lexicon.by_length.items()}
    for length in uses.keys() & corpus.keys():
        uses[length] = traits.values_of(lexicon.by_length[length].letters, *corpus[length])
    usual = {length: logarithm(found) - _ZIPF_0 for length, found in uses.items()}
    if not lexicon.counted:
        return usual
    own = {length: logarithm(words.weights) for length, words in lexicon.by_length.items()}
    gaps = np.concatenate([(usual[n] - own[n])[uses[n] > 0] for n in own])
    if not len(gaps):
        gaps = _MIDDLING_ZIPF - np.concatenate(list(own.values()))
    shift = _median(gaps)
    return {length: found + shift for length, found in own.items()}


def _trust_unlisted(lexicon: Lexicon, found: list[Candidates], weights: list[Integers]) -> str:
    """Raise the weights of words that no dictionary has, unless the list has counts; and say so.

    Counts come from text, which is full of non-words. A bare list was put together on purpose.
    """
    listed = [np.any(list(c.traits.values()), axis=0) for c in found]
    known = np.concatenate([weight[held] for weight, held in zip(weights, listed, strict=True)])
    if len(known) and not lexicon.counted:
        typical = _median(known)
        for weight, held in zip(weights, listed, strict=True):
            np.maximum(weight, typical, out=weight, where=~held)
    advice = "" if lexicon.language else "; for another language, pass --language"
    return (
        f"English dictionaries have {len(known):,} of its {counted(len(lexicon), 'word')}{advice}"
    )


def _median(values: Integers) -> int:
    return int(np.sort(values)[len(values) // 2])


def dump_prior(prior: Prior) -> bytes:
    body = {"format": _FORMAT, "version": _VERSION, **prior._asdict()}
    return json.dumps(body | {"crc32": _checksum(body)}, indent=2).encode() + b"\n"


def load_prior(path: str | os.PathLike[str] | None) -> Prior:
    """By default, the one that we ship."""
    path = SHIPPED if path is None else path
    with open(path, "rb") as file:
        data = file.read(_MOST_BYTES)
    if not is_prior(data):
        raise TreegenError(f"{path} is not a whole prior: `treegen prior` writes one")
    body = json.loads(data)
    if body.get("version") != _VERSION:
        raise TreegenError(
            f"{path} is a prior of version {body.get('version')}, and this treegen reads "
            f"version {_VERSION}: upgrade it, or fit the prior again"
        )
    prior = Prior(body.get("frequency", {}), body.get("english"))
    if not (
        body.pop("crc32", None) == _checksum(body)
        and _is_model(prior.frequency, ())
        and (prior.english is None or _is_model(prior.english, TRAITS))
    ):
        raise TreegenError(f"{path} is damaged or was edited: fit it again with `treegen prior`")
    return prior


def is_prior(data: bytes) -> bool:
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        return False
    return isinstance(body, dict) and body.get("format") == _FORMAT


def _checksum(body: Mapping[str, object]) -> int:
    """Of the values, so that an editor or git may change the spacing and the ends of lines."""
    return zlib.crc32(json.dumps(body, sort_keys=True, separators=(",", ":")).encode())


def _is_model(model: object, known: tuple[str, ...]) -> bool:
    names = features(1, np.zeros(0, np.int64), dict.fromkeys(known, np.zeros(0, np.uint8)))
    return (
        isinstance(model, dict)
        and model.keys() == {BASE, *names}
        and all(type(value) is int and abs(value) <= _MOST_CENTIBELS for value in model.values())
    )
