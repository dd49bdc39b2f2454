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
from treegen.weighing.chosen import (
    BASE,
    ENGLISH,
    LEAST,
    OTHERS,
    Model,
    Prior,
    built_in_candidates,
    load_prior,
    model_name,
)
from treegen.weighing.traits import FULL, Dictionary, features
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.languages import find_language

LEAST_SECRETS = 20
_TOTAL = 1100  # in centibels: a built-in list's weights add up to about 10**11
# English dictionaries know every form of a word, so they can tell a slip. The others know only
# headwords, so there a word is dropped if it is chosen less than once in ten million games.
_LEAST = {ENGLISH: 0, OTHERS: _TOTAL - 700}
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
    words: int  # those of its single words that the built-in list has, which are what is fitted
    others: int
    bits_by_frequency: float | None
    bits: float | None
    bits_held_out: float | None  # by a prior fitted to the other sets


class Sample:
    """A language's built-in list, and the sets of secrets that people chose from it."""

    def __init__(
        self, files: Sequence[Path], language: str | None, encoding: str | None = None
    ) -> None:
        corpus = read_corpus(language)
        self.model_name = model_name(corpus.language)
        dictionary = Dictionary(find_language(corpus.language), corpus.alphabet)
        found = list(built_in_candidates(corpus, dictionary))
        words = [
            word for candidates in found for word in corpus.alphabet.decode(candidates.letters)
        ]
        index = {word: at for at, word in enumerate(words)}
        self.sizes: dict[Path, int] = {}
        self.sets: dict[Path, Indices] = {}
        for file in files:
            read = read_secrets(file, corpus.alphabet, weights="uniform", encoding=encoding)
            self.sizes[file] = len(texts := list(read.weights))
            if is_of_words(texts) and index.keys() & texts:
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
        columns = [np.array(np.broadcast_arrays(*part.values()), np.uint8) for part in named]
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
    """Each file is a set. A language other than English starts from the shipped model."""
    sample = Sample(files, language, encoding)
    usual = load_prior(None)[OTHERS] if sample.model_name == OTHERS else None
    fitted, rows = fit([sample], usual), []
    for file, size in sample.sizes.items():
        if file not in sample.sets:
            rows.append(SetFit(file.name, 0, size, None, None, None))
            continue
        held_out = None
        if len(sample.sets) > 1:
            held_out = sample.bits(file, fit([sample], usual, start=fitted, without=file))
        words, bits = len(sample.sets[file]), (sample.bits(file, None), sample.bits(file, fitted))
        rows.append(SetFit(file.name, words, size - words, *bits, held_out))
    return as_prior([sample], fitted), rows


def fit(
    samples: Sequence[Sample],
    usual: Model | None = None,
    start: Floats | None = None,
    without: Path | None = None,
) -> Floats:
    """The likeliest coefficients, given the beliefs. The objective is concave.

    Each language counts the same, as does each of its sets.
    """
    means, precisions = np.array([_BELIEFS.get(name, _USUAL) for name in samples[0].names]).T
    if usual:
        means = np.array([usual[name] for name in samples[0].names]) / _CENTIBELS
    count, of_languages = 0, []
    for sample in samples:
        sets = [sample.rows[sample.row_of[s]] for f, s in sample.sets.items() if f != without]
        count += sum(map(len, sets))
        of_languages.append(np.mean([rows.mean(axis=0) for rows in sets], axis=0))
    seen = np.mean(of_languages, axis=0)

    def objective(at: Floats) -> float:
        likelihood = seen @ at - np.mean([sample.log_total(at) for sample in samples])
        return float(count * likelihood - precisions @ (at - means) ** 2 / 2)

    at: Floats = means if start is None else start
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


def as_prior(samples: Sequence[Sample], coefficients: Floats) -> Prior:
    whole, name = np.rint(coefficients * _CENTIBELS), samples[0].model_name
    total = np.mean([sample.log_total(whole / _CENTIBELS) for sample in samples]) * _CENTIBELS
    model = dict(zip(samples[0].names, map(int, whole), strict=True))
    return {name: {BASE: _TOTAL - round(float(total)), LEAST: _LEAST[name], **model}}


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


def by_language(files: Sequence[Path]) -> dict[str, list[Path]]:
    """Sets whose names start with their language, as de-school.txt does."""
    found: dict[str, list[Path]] = {}
    for file in files:
        found.setdefault(str(find_language(file.stem).code), []).append(file)
    return found
