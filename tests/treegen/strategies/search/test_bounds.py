"""Each bound, and the engine's bounds for any goal, against brute force."""

import numpy as np
import pytest

from tests.treegen.strategies.search.brute import Brute, random_words
from treegen.core.jit import kernel
from treegen.strategies.search.engine import (
    all_miss_bound,
    bound_last_misses,
    postponement_bound,
    settle_trivial,
)
from treegen.strategies.search.memo import new_memo
from treegen.strategies.search.nodes import (
    FULL_WIDTH,
    UNLIMITED,
    list_letters,
    reset,
    workspaces,
)
from treegen.strategies.search.searcher import Searcher

LIVES = (UNLIMITED, 1, 2, 3)
GO_ON = np.zeros(1, np.bool_)


@kernel
def survey(space, lives):
    """What the root's letters show with no search."""
    moves, part = space.moves[0], space.nodes[0]
    reset(space, 0, lives)
    trivial = part.upper if settle_trivial(space, part) else -1
    overlap = list_letters(space, moves, part)
    free = moves.hit[moves.letters[0]] == part.weight
    if lives in (1, 2) and not free:
        bound_last_misses(space, moves, part)
    return trivial, free, all_miss_bound(moves, part), overlap


def costs(brute, lives):
    """The least cost of the whole list after each first guess."""
    return {
        letter: brute.misses_after(parts) if lives == UNLIMITED else brute.lost_after(parts, lives)
        for letter, parts in brute.splits(brute.all).items()
    }


@pytest.fixture(scope="module")
def solved():
    lists = (random_words(seed, count=2 + seed % 17) for seed in range(1000, 1250))
    return [(words, Brute(words)) for words in lists if len(words.weights) > 1]


@pytest.mark.parametrize("lives", LIVES)
def test_closed_forms_free_letters_dominance_and_the_all_miss_bound(solved, lives):
    seen = set()
    for words, brute in solved:
        heaviest_first = words.take(np.argsort(-words.weights, kind="stable"))
        (space,), count = workspaces(heaviest_first, new_memo(0), GO_ON, 1), len(words.weights)
        space.rows[:count], space.nodes[0]["size"] = np.arange(count), count
        trivial, free, bound, overlap = survey(space, lives)
        after = costs(brute, lives)
        optimum = min(after.values())
        assert trivial in (-1, optimum)
        assert bound <= optimum if overlap else bound == optimum
        kept = space.moves[0]["letters"][: space.moves[0]["count"]]
        assert min(after[letter] for letter in kept) == optimum
        for letter in kept if lives in (1, 2) and not free else ():
            miss = next(rows for missed, rows in brute.splits(brute.all)[letter] if missed)
            seconds = brute.patterns.values() if lives == 2 else [[0] * count]
            both = min(brute.weight(row for row in miss if not shown[row]) for shown in seconds)
            assert space.moves[0]["missed"][letter] == both <= brute.lost(miss, lives - 1)
        met = {
            "trivial": trivial >= 0,
            "free": free,
            "disjoint": not overlap,
            "bounded": overlap and bound > 0,
            "dominated": not free and len(kept) < len(after),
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
            if postponement_bound.function(weight, hit) > optimum:
                assert after[letter] > optimum
                ruled_out += 1
    assert ruled_out > 300


@pytest.mark.parametrize("seed", range(3))
def test_any_goal_is_reached_or_else_the_optimum_is_found(seed):
    """Low goals are what bring trims, gifts and groups into play."""
    words = random_words(seed, count=110, letters=9, length=3)
    brute = Brute(words)
    for lives in LIVES:
        optimum = min(costs(brute, lives).values())
        for goal in (1, optimum // 4, optimum // 2, optimum * 9 // 10, optimum, optimum + 1):
            lower, upper = Searcher(words, GO_ON, 1 << 16).search(lives, goal, FULL_WIDTH)
            assert min(goal, optimum) <= lower <= optimum <= upper
            assert lower >= goal or lower == upper
