"""The English phrase model: coefficients turn the evidence into weights and lifts.

A word's weight in a place is log-linear in its features. A pair's lift is a sum over the sources
that have it, each log-linear in its count there and in its two words' frequencies.
"""

import json
from pathlib import Path
from typing import TypedDict

import numpy as np
from phrase_evidence import Evidence

from treegen.hinting.model import Floats, WordPairs, summed

COEFFICIENTS = Path(__file__).with_name("phrase-model.json")


class Coefficients(TypedDict):
    words: dict[str, list[float]]  # by feature: for the first, a middle and the last place
    pairs: dict[str, list[float]]  # by source: for each of `pair_features`


def stored() -> Coefficients:
    coefficients: Coefficients = json.loads(COEFFICIENTS.read_bytes())
    return coefficients


def pair_features(evidence: Evidence, pairs: WordPairs) -> Floats:
    first, second = evidence.frequency[pairs.first], evidence.frequency[pairs.second]
    return np.stack(
        [np.ones(len(first)), np.log(pairs.value), first, second, first * second / 10], 1
    )


def word_weights(evidence: Evidence, coefficients: Coefficients) -> Floats:
    """[place, word], for the three places of a phrase."""
    scores = sum(
        np.outer(by, evidence.of_words[name]) for name, by in coefficients["words"].items()
    )
    weights: Floats = np.exp(scores)
    return weights


def pair_lifts(evidence: Evidence, coefficients: Coefficients) -> WordPairs:
    return summed(
        *(
            pairs._replace(
                value=np.exp(pair_features(evidence, pairs) @ coefficients["pairs"][kind])
            )
            for kind, pairs in evidence.of_pairs.items()
        )
    )
