"""Fit phrase-model.json to lists of secret phrases: phrase_fit.py NODE_MODULES LIST...

It maximises the chance of each word given its length, its place and its neighbours (the
pseudo-likelihood), against rivals drawn from the model so far. Each list counts equally, and
the long phrases count again as one more, since they are few and read as running text.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import phrase_model
from phrase_evidence import Evidence, gather
from phrase_model import Coefficients, pair_features
from phrase_sources import words_of

from treegen.hinting.model import Floats, Indices, WordPairs

_LONG = 5  # words
_RIVALS = 60
_ROUNDS = 4
_STEPS = 4
_WORD_RIDGE, _PAIR_RIDGE = 25.0, 4.0
_BELIEFS: dict[str, list[float]] = {
    "speech": [0, 1, 0, 0, 0],
    "speech_inflected": [-2, 0.7, 0, 0, 0],
}
_COUNTED = [3.0, 0.8, -0.6, -0.6, 0.0]  # the belief for a source of counts


class Examples(NamedTuple):
    before: Indices  # -1 for no listed word
    word: Indices
    after: Indices
    place: Indices
    weight: Floats


def examples_of(evidence: Evidence, lists: list[list[str]]) -> Examples:
    index = {word: at for at, word in enumerate(evidence.words)}
    rows, weights = [], []
    for phrases in lists:
        found = [
            (*words[at - 1 : at + 2], (at > 1) + (at == len(words) - 2))
            for phrase in phrases
            if len(words := [-1, *(index.get(word, -1) for word in words_of(phrase)), -1]) > 3
            for at in range(1, len(words) - 1)
            if words[at] >= 0
        ]
        rows += found
        weights += [1 / len(found)] * len(found)
    before, word, after, place = np.array(rows).T
    return Examples(before, word, after, place, np.array(weights) / max(weights))


def fit(evidence: Evidence, examples: Examples) -> Coefficients:
    names, kinds = list(evidence.of_words), list(evidence.of_pairs)
    beliefs = np.array(
        [0.8 * (name == "frequency") for _ in range(3) for name in names]
        + [value for kind in kinds for value in _BELIEFS.get(kind, _COUNTED)]
    )
    ridge = np.where(np.arange(len(beliefs)) < 3 * len(names), _WORD_RIDGE, _PAIR_RIDGE)

    def named(values: Floats) -> Coefficients:
        of_words, of_pairs = np.split(values.round(3), [3 * len(names)])
        return {
            "words": dict(zip(names, of_words.reshape(3, -1).T.tolist(), strict=True)),
            "pairs": dict(zip(kinds, of_pairs.reshape(len(kinds), -1).tolist(), strict=True)),
        }

    values, rng = beliefs, np.random.default_rng(1)
    for _ in range(_ROUNDS):
        contest = _Contest(evidence, examples, *draw_rivals(evidence, examples, named(values), rng))
        for _ in range(_STEPS):
            slope, curvature = contest.derivatives(values)
            step = np.linalg.solve(curvature + np.diag(ridge), slope - ridge * (values - beliefs))
            values = values + step / max(1, np.abs(step).max())
    return named(values)


def draw_rivals(
    evidence: Evidence, examples: Examples, coefficients: Coefficients, rng: np.random.Generator
) -> tuple[Indices, Floats]:
    """For each example its word and then its rivals, and the chance that each had of a draw."""
    weights = phrase_model.word_weights(evidence, coefficients)
    lifts, lengths = phrase_model.pair_lifts(evidence, coefficients), evidence.lengths
    reverse = WordPairs(lifts.second, lifts.first, lifts.value).take(np.argsort(lifts.second))
    drawn = np.zeros((len(examples.word), 1 + _RIVALS), np.int64)
    chances = np.zeros(drawn.shape)
    for length in np.unique(lengths[examples.word]):
        words, ranks = np.flatnonzero(lengths == length), np.cumsum(lengths == length) - 1
        sides = [pairs.take(lengths[pairs.second] == length) for pairs in (lifts, reverse)]
        priors = weights[:, words]
        for at in np.flatnonzero(lengths[examples.word] == length):
            shares = priors[examples.place[at]].copy()
            for pairs, other in zip(sides, (examples.before[at], examples.after[at]), strict=True):
                row = slice(*np.searchsorted(pairs.first, [other, other + 1]))
                shares[ranks[pairs.second[row]]] *= 1 + pairs.value[row]
            sums = np.cumsum(shares)
            rivals = np.searchsorted(sums, (np.arange(_RIVALS) + rng.random()) * sums[-1] / _RIVALS)
            picks = np.append(ranks[examples.word[at]], rivals)
            drawn[at], chances[at] = words[picks], shares[picks] / sums[-1]
    bits = np.average(-np.log2(chances[:, 0]), weights=examples.weight)
    print(f"{bits:.3f} bits a word", file=sys.stderr)
    return drawn, chances


class _Contest:
    """Each example's word against its rivals, as a softmax corrected for how they were drawn."""

    def __init__(self, evidence: Evidence, examples: Examples, drawn: Indices, chances: Floats):
        self._examples, self._drawn, self._offsets = examples, drawn, -np.log(chances)
        self._table = np.array(list(evidence.of_words.values())).T
        self._links = []  # for each side and source: the draws that it pairs, and their features
        for wanted in examples.before[:, None] << 32 | drawn, drawn << 32 | examples.after[:, None]:
            side = []
            for pairs in evidence.of_pairs.values():
                listed = pairs.keys()
                rows = np.searchsorted(listed[:-1], wanted.ravel())
                found = np.flatnonzero(listed[rows] == wanted.ravel())
                side.append((found, pair_features(evidence, pairs.take(rows[found]))))
            self._links.append(side)

    def derivatives(self, values: Floats) -> tuple[Floats, Floats]:
        """The slope of the log-likelihood, and its expected curvature."""
        drawn, examples, width = self._drawn, self._examples, self._table.shape[1]
        of_words, of_pairs = np.split(values, [3 * width])
        scores = (of_words.reshape(3, -1) @ self._table.T)[examples.place[:, None], drawn]
        scores += self._offsets
        pair_slopes = np.zeros((drawn.size, len(self._links[0]), len(_COUNTED)), np.float32)
        for side in self._links:
            by_source = zip(side, of_pairs.reshape(len(side), -1), strict=True)
            lifts = [np.exp(features @ by) for (_, features), by in by_source]
            total = np.ones(drawn.size)
            for (found, _), lift in zip(side, lifts, strict=True):
                total[found] += lift
            scores += np.log(total).reshape(drawn.shape)
            for source, (found, features) in enumerate(side):
                pair_slopes[found, source] += features * (lifts[source] / total[found])[:, None]
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares = (shares / shares.sum(axis=1, keepdims=True)).astype(np.float32)
        slope, curvature = np.zeros(len(values)), np.zeros((len(values), len(values)))
        for place in range(3):
            rows, columns = examples.place == place, np.r_[:width] + place * width
            columns = np.r_[columns, 3 * width : len(values)]
            parts = (
                self._table.astype(np.float32)[drawn[rows]],
                pair_slopes.reshape(*drawn.shape, -1)[rows],
            )
            slopes = np.concatenate(parts, axis=2)
            slopes -= shares[rows, None, :] @ slopes
            slope[columns] += examples.weight[rows] @ slopes[:, 0]
            slopes *= np.sqrt(shares[rows] * examples.weight[rows, None])[..., None]
            flat = slopes.reshape(-1, len(columns))
            curvature[np.ix_(columns, columns)] += flat.T @ flat
        return slope, curvature


def save(coefficients: Coefficients) -> None:
    text = json.dumps(coefficients).replace("], ", "],\n  ").replace(": {", ": {\n  ")
    phrase_model.COEFFICIENTS.write_bytes(text.replace("}, ", "\n}, ").encode() + b"\n")


if __name__ == "__main__":
    gathered = gather(Path(sys.argv[1]))
    secrets = [Path(path).read_text(encoding="utf-8").splitlines() for path in sys.argv[2:]]
    long = [phrase for some in secrets for phrase in some if len(words_of(phrase)) >= _LONG]
    save(fit(gathered, examples_of(gathered, [*secrets, long] if long else secrets)))
