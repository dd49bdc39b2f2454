"""Fit a prior to sets of secrets: a softmax over the default list, by Newton's method."""

import math
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.weighing import read_secrets
from treegen.weighing.chosen import BASE, TOTAL, Candidates, Model, Prior, default_candidates
from treegen.weighing.traits import FULL, features
from treegen.wordlist.corpus import read_corpus

LEAST_SECRETS = 20
_RAREST = 100  # wordfreq's least frequency, which a word that it lacks is taken to have
_CENTIBELS = 100 / math.log(10)  # in a factor of e
# What is believed of a coefficient before any secret is seen: its mean, and 1 / its variance.
_USUAL = (0.0, 4.0)
_BELIEFS = {
    # Games have themes that a few sets of secrets may happen to lack.
    "animal": (2.0, 200.0),
    **dict.fromkeys(("plant", "food", "place", "city", "country_or_capital"), (1.25, 100.0)),
    # Few words have these, so one set's taste would decide them.
    "english_city": (0.0, 20.0),
    **dict.fromkeys(("zipf_4.5_to_5.5", "zipf_5.5_to_7"), (0.0, 50.0)),
}

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class SetFit(NamedTuple):
    """How well a set's words are foreseen, in the mean bits to name one of a known length."""

    name: str
    words: int  # those of its single words that the default list has, which are what is fitted
    others: int
    bits_by_frequency: float | None
    bits: float | None
    bits_held_out: float | None  # by a prior fitted to the other sets


def fit_prior(
    files: Sequence[Path], language: str | None = None, encoding: str | None = None
) -> tuple[Prior, list[SetFit]]:
    """Each file is a set, and every set counts the same."""
    corpus = read_corpus(language, fold_accents=True)
    english = corpus.language == "en"
    found = list(default_candidates(corpus, english))
    words = [word for candidates in found for word in corpus.alphabet.spell(candidates.letters)]
    index = {word: at for at, word in enumerate(words)}
    read = partial(read_secrets, weights="uniform", encoding=encoding)
    secrets = {file: list(read(file, corpus.alphabet).weights) for file in files}
    sets = {
        file: np.array([index[word] for word in texts if word in index], np.intp)
        for file, texts in secrets.items()
        if is_of_words(texts) and index.keys() & texts
    }
    if (count := sum(map(len, sets.values()))) < LEAST_SECRETS:
        raise TreegenError(
            f"a prior needs at least {LEAST_SECRETS} single words that the default list for "
            f"{corpus.language} has, and these secrets have {count}: is --language right?"
        )
    softmax, chosen = _Softmax(found), list(sets.values())
    fitted = softmax.fit(chosen)
    plain = _Softmax([c._replace(traits={}) for c in found]) if english else softmax
    prior = Prior(plain.model(plain.fit(chosen)), softmax.model(fitted) if english else None)

    lengths = np.fromiter(map(len, words), np.intp)
    uses = 10 ** (np.concatenate([c.zipfs for c in found]).clip(_RAREST) / 100)
    rows = []
    for file, texts in secrets.items():
        if (own := sets.get(file)) is None:
            rows.append(SetFit(file.name, 0, len(texts), None, None, None))
            continue
        rest = [other for other in chosen if other is not own]
        held_out = _bits(softmax.weights(softmax.fit(rest, fitted)), lengths, own) if rest else None
        bits = _bits(uses, lengths, own), _bits(softmax.weights(fitted), lengths, own)
        rows.append(SetFit(file.name, len(own), len(texts) - len(own), *bits, held_out))
    return prior, rows


def secret_files(paths: Sequence[str | os.PathLike[str]]) -> list[Path]:
    """These files, and those in these folders but for hidden ones."""
    files = []
    for path in map(Path, paths):
        inside = sorted(path.glob("[!.]*")) if path.is_dir() else None
        files += [path] if inside is None else [file for file in inside if file.is_file()]
    if not files:
        raise TreegenError(f"no files of secrets are in {', '.join(map(str, paths))}")
    return files


def is_of_words(secrets: Sequence[str]) -> bool:
    """Whether most of a set are single words, and not phrases."""
    return 2 * sum(map(str.isalpha, secrets)) > len(secrets)


def _bits(weights: Floats, lengths: Indices, secrets: Indices) -> float:
    return float(np.log2(np.bincount(lengths, weights)[lengths[secrets]] / weights[secrets]).mean())


class _Softmax:
    """Words with the same features are one row, which makes a fit several times quicker."""

    def __init__(self, found: Sequence[Candidates]) -> None:
        named = [features(c.letters.shape[1], c.zipfs, c.traits) for c in found]
        self._names = list(named[0])
        columns = [np.array(np.broadcast_arrays(*part.values()), np.uint8) for part in named]
        table = np.hstack(columns).T.copy()
        keys = table.view(f"V{table.shape[1]}").ravel()
        _, first, self._row_of, self._counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self._rows = table[first] / FULL
        self._means, self._precisions = np.array([_BELIEFS.get(n, _USUAL) for n in self._names]).T

    def fit(self, sets: Sequence[Indices], start: Floats | None = None) -> Floats:
        """The likeliest coefficients, given the beliefs. The objective is concave."""
        count = sum(map(len, sets))
        seen = np.mean([self._rows[self._row_of[secrets]].mean(axis=0) for secrets in sets], axis=0)

        def objective(at: Floats) -> float:
            penalty = self._precisions @ (at - self._means) ** 2 / 2
            return float(count * (seen @ at - self._log_total(at)) - penalty)

        at = self._means if start is None else start
        while True:
            chances = self._counts * np.exp(self._rows @ at - self._log_total(at))
            expected = chances @ self._rows
            slope = count * (seen - expected) - self._precisions * (at - self._means)
            spread = (self._rows.T * chances) @ self._rows - np.outer(expected, expected)
            step = np.linalg.solve(count * spread + np.diag(self._precisions), slope)
            if slope @ step < 1e-6:
                return at
            before = objective(at)
            while objective(at + step) < before:
                step /= 2
            at = at + step

    def weights(self, coefficients: Floats) -> Floats:
        found: Floats = np.exp(self._rows @ coefficients)[self._row_of]
        return found

    def model(self, coefficients: Floats) -> Model:
        whole = np.rint(coefficients * _CENTIBELS)
        base = TOTAL - round(self._log_total(whole / _CENTIBELS) * _CENTIBELS)
        return {BASE: base, **dict(zip(self._names, map(int, whole), strict=True))}

    def _log_total(self, coefficients: Floats) -> float:
        scores = self._rows @ coefficients
        return float(scores.max() + np.log(self._counts @ np.exp(scores - scores.max())))
