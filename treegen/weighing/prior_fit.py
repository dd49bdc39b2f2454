"""Fit a prior to sets of secrets: a softmax over the built-in list, by Newton's method."""

import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.core.errors import TreegenError
from treegen.weighing import read_secrets
from treegen.weighing.chosen import BASE, LEAST, Prior, built_in_candidates, load_prior, model_name
from treegen.weighing.traits import FULL, MEANING, Dictionary, features
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.languages import find_language

LEAST_SECRETS = 20
TOTAL = 1100  # in centibels: a built-in list's weights add up to about 10**11
CENTIBELS = 100 / math.log(10)  # in a factor of e
_RAREST = 100  # wordfreq's least frequency, which a word that it lacks is taken to have
_PRECISION = 4.0  # of the belief that a coefficient is the shipped one: 1 / its variance

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class SetFit(NamedTuple):
    """How well a set's words are foreseen, in the mean bits to name one of a known length."""

    name: str
    words: int  # those of its single words that the built-in list has, which are what is fitted
    others: int
    bits_by_frequency: float | None = None
    bits: float | None = None
    bits_held_out: float | None = None  # by a prior fitted to the other sets


class Sample:
    """A language's built-in list, and the sets of secrets that people chose from it."""

    def __init__(
        self,
        files: Sequence[Path],
        language: str | None,
        encoding: str | None = None,
        meaning: bool = False,
    ) -> None:
        corpus = read_corpus(language)
        self.model_name = model_name(corpus.language)
        dictionary = Dictionary(find_language(corpus.language), corpus.alphabet, meaning)
        found = list(built_in_candidates(corpus, dictionary))
        words = [word for some in found for word in corpus.alphabet.decode(some.letters)]
        index = {word: at for at, word in enumerate(words)}
        self.sizes: dict[Path, int] = {}
        self.sets: dict[Path, Indices] = {}
        for file in files:
            read = read_secrets(file, corpus.alphabet, weights="uniform", encoding=encoding)
            self.sizes[file] = len(texts := list(read.weights))
            if 2 * sum(map(str.isalpha, texts)) > len(texts) and index.keys() & texts:
                self.sets[file] = np.array([index[word] for word in texts if word in index])
        if (count := sum(map(len, self.sets.values()))) < LEAST_SECRETS:
            raise TreegenError(
                f"a prior needs at least {LEAST_SECRETS} single words that the built-in list for "
                f"{corpus.language} has, and these secrets have {count}: is --language right?"
            )
        self.lengths = np.fromiter(map(len, words), np.intp)
        self.uses = 10 ** (np.concatenate([c.zipfs for c in found]).clip(_RAREST) / 100)

        # Words with the same features are one row, which makes a fit several times quicker.
        named = [features(c.letters.shape[1], c.zipfs, c.traits) for c in found]
        self.names = list(named[0])
        columns = [np.array(np.broadcast_arrays(*part.values()), np.int8) for part in named]
        table = np.hstack(columns).T.copy()
        keys = table.view(f"V{table.shape[1]}").ravel()
        _, first, self.row_of, self.counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self.rows = table[first] / FULL

    def bits(self, file: Path, coefficients: Floats | None) -> float:
        """With no coefficients, by frequency."""
        weights = (
            self.uses if coefficients is None else np.exp(self.rows @ coefficients)[self.row_of]
        )
        secrets, totals = self.sets[file], np.bincount(self.lengths, weights)
        return float(np.log2(totals[self.lengths[secrets]] / weights[secrets]).mean())

    def log_total(self, coefficients: Floats) -> float:
        scores = self.rows @ coefficients
        return float(scores.max() + np.log(self.counts @ np.exp(scores - scores.max())))

    def moments(self, coefficients: Floats) -> tuple[Floats, Floats]:
        """The mean and the covariance of the features of a secret."""
        chances = self.counts * np.exp(self.rows @ coefficients - self.log_total(coefficients))
        mean = chances @ self.rows
        return mean, (self.rows.T * chances) @ self.rows - np.outer(mean, mean)


def fit_prior(
    files: Sequence[Path], language: str | None = None, encoding: str | None = None
) -> tuple[Prior, list[SetFit]]:
    """Each file is a set. The fit starts from the shipped model."""
    usual = load_prior(None)[model_name(find_language(language).code)]
    sample = Sample(files, language, encoding, MEANING in usual)
    means = np.array([usual[name] for name in sample.names]) / CENTIBELS
    precisions = _PRECISION / np.maximum(means, 1) ** 2  # a large one is as much less certain
    fitted, rows = fit([sample], means, precisions), []
    for file, size in sample.sizes.items():
        words, bits = len(sample.sets.get(file, ())), []
        if words:
            others = [fit([sample], means, precisions, file)] if len(sample.sets) > 1 else []
            bits = [sample.bits(file, one) for one in (None, fitted, *others)]
        rows.append(SetFit(file.name, words, size - words, *bits))
    return as_prior([sample], fitted, usual[LEAST]), rows


def fit(
    samples: Sequence[Sample], means: Floats, precisions: Floats, without: Path | None = None
) -> Floats:
    """The likeliest coefficients, given a Gaussian belief about each. The objective is concave.

    Each language counts the same, as does each of its sets.
    """
    count, of_languages = 0, []
    for sample in samples:
        sets = [sample.rows[sample.row_of[s]] for f, s in sample.sets.items() if f != without]
        count += sum(map(len, sets))
        of_languages.append(np.mean([rows.mean(axis=0) for rows in sets], axis=0))
    seen = np.mean(of_languages, axis=0)

    def objective(at: Floats) -> float:
        likelihood = seen @ at - np.mean([sample.log_total(at) for sample in samples])
        return float(count * likelihood - precisions @ (at - means) ** 2 / 2)

    at = means
    while True:
        expected, spread = zip(*(sample.moments(at) for sample in samples), strict=True)
        slope = count * (seen - np.mean(expected, axis=0)) - precisions * (at - means)
        step = np.linalg.solve(count * np.mean(spread, axis=0) + np.diag(precisions), slope)
        if slope @ step < 1e-6:
            return at
        before = objective(at)
        while objective(at + step) < before:
            step /= 2
        at = at + step


def as_prior(samples: Sequence[Sample], coefficients: Floats, least: int) -> Prior:
    whole, name = np.rint(coefficients * CENTIBELS), samples[0].model_name
    total = np.mean([sample.log_total(whole / CENTIBELS) for sample in samples]) * CENTIBELS
    model = dict(zip(samples[0].names, map(int, whole), strict=True))
    return {name: {BASE: TOTAL - round(float(total)), LEAST: least, **model}}


def secret_files(paths: Sequence[str | os.PathLike[str]]) -> list[Path]:
    """These files, and those in these folders but for hidden ones."""
    files = []
    for path in map(Path, paths):
        inside = sorted(path.glob("[!.]*")) if path.is_dir() else None
        files += [path] if inside is None else [file for file in inside if file.is_file()]
    if not files:
        raise TreegenError(f"no files of secrets are in {', '.join(map(str, paths))}")
    return files
