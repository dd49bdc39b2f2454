"""The search against brute force."""

from functools import cache

import pytest

from tests.treegen.strategies.search.brute import (
    OBJECTIVES,
    Brute,
    assert_same,
    optimise,
    random_words,
    replayed,
)
from treegen.strategies import grow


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
    assert_optimal(60, objective, lives, jobs=1)


@pytest.mark.smoke
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_proofs_need_neither_effort_nor_memory(objective):
    assert_optimal(30, objective, 2, prove=True, effort=1e-12, memory=1, jobs=2)


@cache
def larger(seed):
    """Big enough for trims, groups, shared moves and branches, yet within reach of brute force."""
    words = random_words(seed, count=150, letters=9, length=2 + seed % 2 + seed % 5 // 3)
    return words, Brute(words)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("effort", [1e-4, 1e-3])
def test_a_search_cut_short_brackets_the_optimum(objective, effort):
    lists = {seed: larger(seed)[0] for seed in range(5)}
    outcome = optimise(lists, objective, lives=3, effort=effort, jobs=1)
    gaps = 0
    for seed, words in lists.items():
        cost = replayed(outcome.trees[seed], words, objective, 3)
        assert outcome.lower_bounds[seed] <= larger(seed)[1].optimum(objective, 3) <= cost, seed
        assert cost <= replayed(grow.likeliest(words), words, objective, 3)
        gaps += outcome.lower_bounds[seed] < cost
    assert gaps or effort > 1e-4


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_proofs_are_the_same_whatever_the_threads_and_memory(objective):
    lists = {seed: larger(seed)[0] for seed in range(5)}
    alone, *others = (
        optimise(lists, objective, lives=3, prove=True, effort=1e-12, jobs=jobs, memory=memory)
        for jobs, memory in [(1, None), (4, None), (3, 8192)]
    )
    for seed, words in lists.items():
        optimum = larger(seed)[1].optimum(objective, 3)
        assert replayed(alone.trees[seed], words, objective, 3) == optimum, seed
        assert alone.lower_bounds[seed] == optimum, seed
    for other in others:
        assert_same(alone, other)


@pytest.mark.parametrize("objective", ["most-wins", "safest"])
def test_ties_go_to_few_misses(objective):
    """Either stays within a few percent of the fewest misses, where entropy does not."""
    lists, solvers = small(60)
    trees = optimise(lists, objective, lives=3, jobs=1).trees
    fewest = {seed: solvers[seed].optimum("fewest-misses", 3) for seed in lists}

    def excess(trees):
        seeds = [seed for seed in lists if fewest[seed]]
        ratios = [replayed(trees[s], lists[s], "fewest-misses") / fewest[s] for s in seeds]
        return sorted(ratios)[len(ratios) * 3 // 4] - 1

    assert excess(trees) < 0.03 < excess({seed: grow.entropy(lists[seed]) for seed in lists})


def test_with_lives_to_spare_most_wins_still_beats_likeliest_on_misses():
    words = random_words(2, count=600, letters=14, length=4)
    tree = optimise({4: words}, "most-wins", lives=64).trees[4]
    likeliest = grow.likeliest(words)
    assert replayed(tree, words, "fewest-misses") < replayed(likeliest, words, "fewest-misses")
