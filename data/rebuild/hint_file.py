"""Rebuild trees/en.hints: hint_file.py NODE_MODULES OUT. data/NOTICE.md says what it needs."""

import sys
from pathlib import Path

import numpy as np
import phrase_model
from phrase_evidence import Evidence, gather

from player.hints.vocabulary import FIRST, LAST, PLACES
from treegen.fallback.train import train
from treegen.format.container import spelling_file
from treegen.hinting.model import (
    Floats,
    PhraseModel,
    WordPairs,
    blocked_phrases,
    with_loops_damped,
    within,
)
from treegen.hinting.packing import pack_hints

_PAIRS = 1_900_000
_TABLE_BYTES = 1 << 19
_UNLISTED = (0.01, 0.01, 0.005, 0.015)  # by place, about the share of secrets' words that we lack
_MOST_REPEATED = 2e-4  # of the phrases of two words of its length
_COMPOUND = 10  # times as much
_CREDIT = (
    " Word pairs come from the US English language model of CMU Sphinx's pocketsphinx (Copyright "
    "1999-2016 Carnegie Mellon University, BSD 2-Clause licence, "
    "https://github.com/cmusphinx/pocketsphinx); WordNet; GeoNames; the titles of Wiktionary's "
    "idioms (CC BY-SA 4.0, https://en.wiktionary.org/); and the names and titles in Faker "
    "(Copyright 2022-2025 its contributors, MIT licence, https://fakerjs.dev/)."
)


def spelling_of(evidence: Evidence) -> bytes:
    lexicon = evidence.lexicon
    return spelling_file(lexicon.alphabet, train(lexicon, _TABLE_BYTES))


def model_of(evidence: Evidence, spelling: bytes, pairs: int = _PAIRS) -> PhraseModel:
    coefficients = phrase_model.stored()
    weights = phrase_model.word_weights(evidence, coefficients)
    lifts = _most_telling(phrase_model.pair_lifts(evidence, coefficients), weights, pairs)
    columns = np.vstack([evidence.alone, weights])
    credit = evidence.lexicon.credit.full + _CREDIT
    origin = evidence.lexicon.provenance
    model = PhraseModel(spelling, evidence.words, columns, lifts, _UNLISTED, credit, origin, True)
    model = model._replace(blocked=blocked_phrases(evidence.lexicon))
    return with_loops_damped(with_repeats_rare(model, evidence.of_pairs["compounds"]))


def with_repeats_rare(model: PhraseModel, compounds: WordPairs) -> PhraseModel:
    """Speech repeats words that no secret does, so a repeat gets at most a small share of phrases.

    One that is a word in its own right, as yo-yo is, may have a larger one.
    """
    lengths, pairs = model.lengths, model.lifts
    first, last = (within(lengths, model.weights[PLACES.index(at)]) for at in (FIRST, LAST))
    unlinked, blocks = first[pairs.first] * last[pairs.second], pairs.blocks(lengths)
    most = _MOST_REPEATED * (1 + np.bincount(blocks, unlinked * pairs.value))[blocks] / unlinked
    most[np.isin(pairs.keys(), compounds.keys())] *= _COMPOUND
    lifts = np.where(pairs.first == pairs.second, np.minimum(pairs.value, most), pairs.value)
    return model._replace(lifts=pairs._replace(value=lifts))


def _most_telling(lifts: WordPairs, weights: Floats, count: int) -> WordPairs:
    """The pairs whose loss would cost the most relative entropy."""
    shares = weights / weights.sum(axis=1, keepdims=True)
    before, after = shares[:2].sum(axis=0), shares[1:].sum(axis=0)
    gains = (1 + lifts.value) * np.log1p(lifts.value) - lifts.value
    worth = before[lifts.first] * after[lifts.second] * gains
    return lifts.take(np.sort(np.argsort(-worth, kind="stable")[:count]))


if __name__ == "__main__":
    gathered = gather(Path(sys.argv[1]))
    data = pack_hints(model_of(gathered, spelling_of(gathered)), coarse=True)
    Path(sys.argv[2]).write_bytes(data)
    print(f"{sys.argv[2]}: {len(gathered.words):,} words in {len(data):,} bytes")
