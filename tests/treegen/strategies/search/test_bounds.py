"""Each bound, and the engine's bounds for any goal, against brute force."""

import numpy as np
import pytest

from tests.treegen.strategies.search.brute import Brute, random_words
from treegen.core.jit import kernel
from treegen.strategies.search.bounds import all_miss_bound, postponement_bound, settle_trivial
from treegen.strategies.search.engine import start
from treegen.strategies.search.memo import new_memo
from treegen.strategies.search.parts import free_letter, list_letters
from treegen.strategies.search.searcher import Searcher
from treegen.strategies.search.state import FULL_WIDTH, UNLIMITED, pose, workspace

LIVES = (UNLIMITED, 1, 2, 3)
GO_ON = np.zeros(1, np.bool_)


@kernel
def survey(space):
    """What the root's letters show with no search."""
    node, part = space.nodes[0], space.parts[0]
    trivial = part.upper if settle_trivial(space, part) else -1
    free = free_letter(space, part)
    if free >= 0:
        return trivial, free, 0, True
    overlap = list_letters(space, node, part)
    return trivial, free, all_miss_bound(node, part), overlap


def costs(brute, lives):
    """The least cost of the whole list after each first guess."""
    return {
        letter: brute.misses_after(parts) if lives == UNLIMITED else brute.lost_after(parts, lives)
        for letter, parts in brute.splits(brute.all).items()
    }


@pytest.fixture(scope="module")
def solved():
    lists = (random_words(seed, count=2 + seed % 17) for seed in range(1000, 1400))
    return [(words, Brute(words)) for words in lists if len(words.weights) > 1]


@pytest.mark.parametrize("lives", LIVES)
def test_closed_forms_free_letters_dominance_and_the_all_miss_bound(solved, lives):
    seen = set()
    for words, brute in solved:
        space, count = workspace(pose(words), new_memo(0), GO_ON), len(words.weights)
        space.rows[:count] = np.arange(count)
        start(space, count, lives, 0)
        trivial, free, bound, overlap = survey(space)
        after = costs(brute, lives)
        optimum = min(after.values())
        assert trivial in (-1, optimum)
        assert bound <= optimum if overlap else bound == optimum
        kept = [free] if free >= 0 else space.nodes[0]["letters"][: space.nodes[0]["choices"]]
        assert min(after[letter] for letter in kept) == optimum
        met = {
            "trivial": trivial >= 0,
            "free": free >= 0,
            "disjoint": not overlap,
            "bounded": overlap and bound > 0,
            "dominated": free < 0 and len(kept) < len(after),
        }
        seen |= {case for case in met if met[case]}
    assert seen >= {"trivial", "free", "disjoint", "dominated"}
    assert "bounded" in seen or lives == 3


def test_the_postponement_bound_holds_for_every_best_letter(solved):
    ruled_out = 0
    for _, brute in solved:
        after, weight = costs(brute, UNLIMITED), brute.weight(brute.all)
        optimum = min(after.values())
        for letter, parts in brute.splits(brute.all).items():
            hit = sum(brute.weight(part) for miss, part in parts if not miss)
            if postponement_bound.py_func(weight, hit) > optimum:
                assert after[letter] > optimum
                ruled_out += 1
    assert ruled_out > 500


@pytest.mark.parametrize("seed", range(12))
def test_any_goal_is_reached_or_else_the_optimum_is_found(seed):
    """Low goals are what bring trims, gifts and groups into play."""
    words = random_words(seed, count=160, letters=9, length=3)
    brute = Brute(words)
    for lives in LIVES:
        optimum = min(costs(brute, lives).values())
        for goal in (1, optimum // 4, optimum // 2, optimum * 9 // 10, optimum, optimum + 1):
            lower, upper = Searcher(pose(words), GO_ON, 1 << 16).search(lives, goal, FULL_WIDTH)
            assert min(goal, optimum) <= lower <= optimum <= upper
            assert lower >= goal or lower == upper
