"""Rebuild data/english.npz: the built-in English list, weighed by what its words mean.

The chance of a word is a mixture. Each game, and each theme of themes.toml, has a softmax of its
own over the words, which leans from one that all the games share. docs/chosen-secrets.md has more.
"""

import re
import tomllib
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from language_models import Floats, embeddings, guesses
from numpy.typing import NDArray
from scipy.optimize import minimize

from treegen.core.centibels import logarithm
from treegen.weighing.chosen import ENGLISH, ZIPF_0, Candidates, load_prior
from treegen.weighing.prior_fit import secret_files
from treegen.weighing.traits import ENGLISH_LIST, FULL, MEANING, UNLISTED, Dictionary, features
from treegen.wordlist.corpus import read_corpus
from treegen.wordlist.languages import blocked_words, find_language

_THEMES = Path(__file__).with_name("themes.toml")
_MODELLED = 130_000  # the likeliest words, which the pretrained models are asked about
_LEAST_SET, _FULL_SET = 60, 400  # words: a smaller game is left out, and a larger counts no more
_THEMES_SHARE = 0.25
_PLAIN_SHARE = 0.1  # of the weights without meaning, so that no word falls far
_SLIPS_RANK = 60_000  # a slip that would be among so many likeliest words is a name, as bmw is
_GUESSES = (-26, -20, -16, -13, -11, -9, -7, -4)  # the knots of a function of the guess's logarithm
_CAPITAL = 2  # what a name's logarithm gains, as the prompt is in lower case
# The ridge penalties: for all the games; and for one, on its features and on its embedding.
_SHARED, _OWN, _EMBEDDED = 0.001, 0.01, 0.005
_SAMPLED, _LEAST_CHANCE = 15_000, 0.02

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Evidence(NamedTuple):
    """Each array has a row for each word."""

    words: list[str]
    plain: NDArray[np.int64]  # the weight without meaning
    slip: Mask
    features: Floats
    embedding: Floats
    themes: list[Indices]


def gather() -> Evidence:
    corpus, model = read_corpus(), load_prior(None, meaning=False)[ENGLISH]
    dictionary, blocked = Dictionary(find_language(ENGLISH), corpus.alphabet), blocked_words(None)
    words: list[str] = []
    parts = []
    for length, listed in corpus.by_length.items():
        letters, uses = dictionary.added_to(listed)
        found = Candidates(letters, logarithm(uses) - ZIPF_0, dictionary.look_up(letters))
        named = features(length, found.zipfs, found.traits)
        table = np.array(np.broadcast_arrays(*named.values()), np.float32).T / FULL
        slips = ~dictionary.are_words(letters, found.traits)
        parts.append((found.weigh(model).weights, found.zipfs, slips, table))
        words += corpus.alphabet.decode(letters)
    plain, zipfs, slip, table = map(np.concatenate, zip(*parts, strict=True))
    name, unlisted = (table[:, list(named).index(trait)] for trait in ("name", UNLISTED))

    likely = np.maximum(np.log10(plain), zipfs / 100 + 2.9)  # or frequent, as new names are
    asked = np.sort(np.argsort(-likely, kind="stable")[:_MODELLED])
    capitalised = asked[(name + unlisted)[asked] > 0]
    lower, upper = np.full((2, len(words)), -99, np.float32)
    spelt = [words[at] for at in asked] + [words[at].title() for at in capitalised]
    lower[asked], upper[capitalised] = np.split(guesses(spelt), [len(asked)])
    vectors = embeddings([words[at] for at in asked])
    embedding = np.zeros((len(words), vectors.shape[1]), np.float32)
    embedding[asked] = vectors

    guess, lengths = np.logaddexp(lower, upper + _CAPITAL), np.array(list(map(len, words)))
    themes, of_themes = _themes(words)
    columns = [
        *(_ramp(guess, low, high) for low, high in pairwise(_GUESSES)),
        lower > -99,
        _ramp(upper, -20, -8),
        _ramp(upper - lower, -3, 3) * (lower > -99),
        _ramp(-lengths, -6, -3) * _ramp(guess, -16, -6),
        _ramp(lengths, 6, 12) * _ramp(guess, -20, -8),
        *(kind * _ramp(guess, -22, -10) for kind in (unlisted, name, slip)),
        slip,
        *of_themes,
    ]
    table = np.column_stack([table, *columns]).astype(np.float32)
    plain[np.isin(words, blocked)] = 0
    return Evidence(words, plain, slip, table, embedding, themes)


def _themes(words: list[str]) -> tuple[list[Indices], Floats]:
    """Each theme's words; and whether a word is in any, how early, and whether in a usual one."""
    index = {word: at for at, word in enumerate(words)}
    themes, found = [], np.zeros((3, len(words)), np.float32)
    for group, texts in tomllib.loads(_THEMES.read_text(encoding="utf-8")).items():
        for text in texts.values():
            themes.append(rows := np.array([index[w] for w in text.split() if w in index]))
            early = 1 - np.log(np.arange(len(rows)) + 5) / np.log(200)
            own = np.broadcast_arrays(1, early, group == "usual")
            found[:, rows] = np.maximum(found[:, rows], own)
    return themes, found


def _ramp(values: Floats, low: float, high: float) -> Floats:
    return np.asarray((values - low) / (high - low)).clip(0, 1)


def chances(evidence: Evidence, games: Sequence[Indices], share: Floats) -> Floats:
    """The chance of each word, given each game's secrets and how much that game counts."""
    table, embedding = evidence.features, evidence.embedding
    plain = evidence.plain.clip(1).astype(np.float32)
    sample = _Sample(plain, np.concatenate([*games, *evidence.themes]))
    seen, themed = sample.shares(games), sample.shares(evidence.themes)

    start = np.log(plain)[:, None] / 2
    shared = start + table @ sample.fit([(table, _SHARED)], seen @ share[:, None], start)
    own = sample.fit([(table, _OWN), (embedding, _EMBEDDED)], seen, shared)
    leanings = table @ own[: table.shape[1]] + embedding @ own[table.shape[1] :]
    of_games = _softmax(shared + leanings) @ share
    leanings = embedding @ sample.fit([(embedding, _EMBEDDED)], themed, shared)
    mixed = (1 - _THEMES_SHARE) * of_games + _THEMES_SHARE * _softmax(shared + leanings).mean(1)
    found: Floats = (1 - _PLAIN_SHARE) * mixed + _PLAIN_SHARE * plain / plain.sum()
    return found


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(0))
    return np.asarray(odds / odds.sum(0, dtype=np.float64), np.float32)


class _Sample:
    """The words that a fit sums over: every likely one, and a few that stand for the rest."""

    def __init__(self, weights: Floats, wanted: Indices) -> None:
        chance = (weights / np.sort(weights)[-_SAMPLED]).clip(_LEAST_CHANCE, 1)
        chance[wanted] = 1
        self.rows = np.flatnonzero(np.random.default_rng(0).random(len(chance)) < chance)
        self.stands_for = -np.log(chance[self.rows, None])

    def shares(self, sets: Sequence[Indices]) -> Floats:
        """A column for each set, which adds up to 1."""
        held = np.array([np.isin(self.rows, rows) for rows in sets], np.float32).T
        return np.asarray(held / held.sum(0))

    def fit(self, blocks: list[tuple[Floats, float]], seen: Floats, start: Floats) -> Floats:
        """The coefficients of a softmax for each column of `seen`, under each block's penalty."""
        table = np.hstack([block[self.rows] for block, _ in blocks])
        ridge = np.concatenate([np.full(block.shape[1], penalty) for block, penalty in blocks])
        table -= seen.mean(1) @ table
        # In whitened coordinates, L-BFGS needs a few dozen steps.
        spread = (table.T * seen.mean(1)) @ table + np.diag(ridge)
        basis = np.linalg.inv(np.linalg.cholesky(spread)).T.astype(np.float32)
        table, penalty = table @ basis, (basis.T * ridge) @ basis
        means, offset = table.T @ seen, start[self.rows] + self.stands_for

        def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            at = flat.reshape(means.shape)
            scores = table @ at.astype(np.float32) + offset
            odds = np.exp((scores - scores.max(0)).clip(-50))
            totals, pull = odds.sum(0, dtype=np.float64), penalty @ at
            value = (scores.max(0) + np.log(totals)).sum() + (at * (pull / 2 - means)).sum()
            return value, (table.T @ odds / totals - means + pull).ravel()

        best = minimize(loss, np.zeros(means.size), jac=True, method="L-BFGS-B", tol=1e-6).x
        return np.asarray(basis @ best.reshape(means.shape), np.float32)


def arrays(evidence: Evidence, chance: Floats) -> dict[str, Any]:
    """In the layout that treegen/weighing/traits.py describes. The weights keep their total."""
    step = load_prior(None)[ENGLISH][MEANING] // FULL
    plain = evidence.plain.clip(1)
    steps = np.rint(100 * np.log10(chance * plain.sum() / plain) / step).clip(-127, 127)
    meaning = np.where(evidence.slip & (steps == 0), 1, steps).astype(np.int8)
    centibels = (logarithm(plain) + step * meaning.astype(np.int64)).astype(np.int16)
    lengths = np.array(list(map(len, evidence.words)))
    drawn_out = np.array([bool(re.search(r"(.)\1\1", word)) for word in evidence.words])
    is_name = (chance >= np.sort(chance)[-_SLIPS_RANK]) & (lengths > 2) & ~drawn_out
    kept = (evidence.plain > 0) & (~evidence.slip | is_name)
    found = {}
    for length in np.unique(lengths[kept]).tolist():
        rows = np.flatnonzero(kept & (lengths == length))
        text = "".join(evidence.words[row] for row in rows).encode()
        letters = np.frombuffer(text, np.uint8).reshape(-1, length) - np.uint8(ord("a"))
        found[str(length)] = np.ascontiguousarray(letters.T)
        found[f"{length}-{MEANING}"], found[f"{length}-weight"] = meaning[rows], centibels[rows]
    return found


def read_games(folder: str, words: list[str]) -> list[Indices]:
    """The single words of each file that has enough of them."""
    index = {word: at for at, word in enumerate(words)}
    texts = (file.read_text(encoding="utf-8").splitlines() for file in secret_files([folder]))
    games = ([index[line] for line in lines if line in index] for lines in texts)
    return [np.array(rows) for rows in games if len(rows) >= _LEAST_SET]


def fitted(evidence: Evidence, folders: Sequence[list[Indices]]) -> dict[str, Any]:
    """Each folder counts the same, and within it a game counts by the root of its size."""
    roots = [np.sqrt([min(len(game), _FULL_SET) for game in games]) for games in folders]
    shares = np.concatenate([own / own.sum() for own in roots]) / len(folders)
    return arrays(evidence, chances(evidence, list(chain(*folders)), shares.astype(np.float32)))


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True))
def main(folders: tuple[str, ...]) -> None:
    """Each of the FOLDERS holds games' lists, with a lower-case secret on each line."""
    evidence = gather()
    games = [read_games(folder, evidence.words) for folder in folders]
    np.savez_compressed(ENGLISH_LIST, **fitted(evidence, games))


if __name__ == "__main__":
    main()
