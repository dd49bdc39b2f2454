"""Each bound, and the engine's bounds for any goal, against brute force."""

import numpy as np
import pytest

from tests.treegen.strategies.search.brute import Brute, random_words
from treegen.core.jit import kernel
from treegen.strategies.search.bounds import (
    all_miss_bound,
    bound_last_misses,
    postponement_bound,
    settle_trivial,
)
from treegen.strategies.search.memo import new_memo, remember
from treegen.strategies.search.moves import GIFT, GROUP, TRIM
from treegen.strategies.search.parts import list_letters, reset
from treegen.strategies.search.reference import least_cost
from treegen.strategies.search.searcher import Searcher
from treegen.strategies.search.state import FULL_WIDTH, UNKNOWN, UNLIMITED, problem_of, workspace

LIVES = (UNLIMITED, 1, 2, 3)
GO_ON = np.zeros(1, np.bool_)


@kernel
def survey(space, lives):
    """What the root's letters show with no search."""
    moves, part = space.moves[0], space.parts[0]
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
    lists = (random_words(seed, count=2 + seed % 17) for seed in range(1000, 1400))
    return [(words, Brute(words)) for words in lists if len(words.weights) > 1]


@pytest.mark.parametrize("lives", LIVES)
def test_closed_forms_free_letters_dominance_and_the_all_miss_bound(solved, lives):
    seen = set()
    for words, brute in solved:
        space, count = workspace(problem_of(words), new_memo(0), GO_ON), len(words.weights)
        space.rows[:count], space.parts[0]["size"] = np.arange(count), count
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
            lower, upper = Searcher(problem_of(words), GO_ON, 1 << 16).search(
                lives, goal, FULL_WIDTH
            )
            assert min(goal, optimum) <= lower <= optimum <= upper
            assert lower >= goal or lower == upper


@pytest.mark.parametrize("lives", LIVES)
def test_the_engine_the_plain_search_and_brute_force_agree(solved, lives):
    for words, brute in solved[:150]:
        spelt = ["".join(chr(97 + letter) for letter in row) for row in words.letters.tolist()]
        weights = dict(zip(spelt, words.weights.tolist(), strict=True))
        plain = least_cost(weights) if lives == UNLIMITED else least_cost(weights, lives)
        assert plain == min(costs(brute, lives).values())
        searcher = Searcher(problem_of(words), GO_ON, 1 << 16)
        assert searcher.search(lives, UNKNOWN, FULL_WIDTH) == (plain, plain)


def test_each_cheaper_game_cuts_a_search_off():
    cutoffs = 0
    for seed, length, lives in [(2, 3, 3), (0, 5, 2), (1, 5, 2)]:
        words = random_words(seed, count=250, letters=9, length=length)
        optimum = Brute(words).optimum("most-wins", lives)
        searcher = Searcher(problem_of(words), GO_ON, 1 << 16)
        for goal in (optimum // 100, optimum // 4, optimum // 2, optimum):
            assert goal <= searcher.search(lives, goal, FULL_WIDTH)[0] <= optimum
        cutoffs += searcher.spaces[0].status[0]["cutoffs"]
    assert cutoffs[TRIM] and cutoffs[GIFT] and cutoffs[GROUP]


@kernel
def misremember(space, lower, width):
    space.parts[0]["lower"] = lower
    remember(space.memo, space.parts[0], width)


def test_a_lower_bound_above_a_tree_raises_unless_it_is_for_a_narrow_search():
    searcher = Searcher(problem_of(random_words(1, count=60, letters=9, length=3)), GO_ON, 1 << 16)
    cost = searcher.search(2, UNKNOWN, FULL_WIDTH)[1]
    misremember(searcher.spaces[0], cost + 1, 2)
    assert searcher.search(2, UNKNOWN, 2) == (cost, cost)
    misremember(searcher.spaces[0], cost + 1, FULL_WIDTH)
    with pytest.raises(AssertionError, match="lower bound is above"):
        searcher.search(2, UNKNOWN, FULL_WIDTH)
