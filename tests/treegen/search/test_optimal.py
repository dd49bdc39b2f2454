"""The search against brute force."""

from functools import cache

import pytest

from tests.treegen.search.brute import OBJECTIVES, Brute, random_words, replayed
from treegen.search import optimise


@cache
def small(count):
    """Seeded lists and their solvers. They are numbered as if they were lengths."""
    lists = {seed: random_words(seed) for seed in range(count)}
    return lists, {seed: Brute(words) for seed, words in lists.items()}


def assert_optimal(count, objective, lives, **options):
    lists, solvers = small(count)
    outcome = optimise(lists, objective, lives=lives, **options)
    assert not outcome.interrupted
    for seed, words in lists.items():
        optimum = solvers[seed].optimum(objective, lives)
        assert replayed(outcome.trees[seed], words, objective, lives) == optimum, seed
        assert outcome.lower_bounds[seed] == optimum, seed


@pytest.mark.parametrize(
    ("objective", "lives"),
    [("fewest-misses", 6), ("safest", 6), *(("most-wins", lives) for lives in (1, 2, 3, 4))],
)
def test_default_effort_solves_small_lists(objective, lives):
    assert_optimal(300, objective, lives, jobs=1)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_proofs_need_neither_effort_nor_memory(objective):
    assert_optimal(100, objective, 2, prove=True, effort=1e-12, memory=1, jobs=2)
