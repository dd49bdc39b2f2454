"""The search as its callers meet it: repeatable, stoppable, and at the limits of its input."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.treegen.strategies.search.brute import (
    OBJECTIVES,
    Brute,
    as_words,
    assert_same,
    optimise,
    random_words,
    replayed,
)
from treegen.core.lexicon import MAX_TOTAL_WEIGHT
from treegen.strategies import grow
from treegen.strategies.catalogue import Proof

HARD = random_words(0, count=4000, letters=40, length=3)  # far beyond any proof


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_fixed_effort_does_not_depend_on_threads_memory_or_other_lengths(objective):
    lists = {3: HARD, 4: random_words(2, count=2000, letters=20, length=4)}
    alone = optimise(lists, objective, effort=0.004, jobs=1)
    assert alone.lower_bounds[3] < replayed(alone.trees[3], HARD, objective)
    assert_same(alone, optimise(lists, objective, effort=0.004, jobs=5, memory=400 << 20))
    one = optimise({4: lists[4]}, objective, effort=0.004)
    assert_same(one, alone._replace(lower_bounds={4: alone.lower_bounds[4]}))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_ctrl_c_returns_the_best_trees_so_far(objective):
    reports = []

    def interrupt(proofs, _done):
        progress = proofs[3]
        assert threading.current_thread() is threading.main_thread()
        reports.append(progress)
        if progress.lower_bound and not any(report.lower_bound for report in reports[:-1]):
            signal.raise_signal(signal.SIGINT)

    outcome = optimise({3: HARD}, objective, prove=True, effort=0.001, progress=interrupt)
    assert outcome.interrupted
    cost = replayed(outcome.trees[3], HARD, objective)
    assert 0 < reports[-1].lower_bound <= outcome.lower_bounds[3] < cost <= reports[-1].value
    assert cost <= replayed(grow.likeliest(HARD), HARD, objective)


@pytest.mark.parametrize("seconds", [0, 0.5])
def test_the_time_limit_ends_a_proof(seconds):
    outcome = optimise({3: HARD}, "fewest-misses", prove=True, effort=0.001, time_limit=seconds)
    assert not outcome.interrupted
    assert outcome.lower_bounds[3] < replayed(outcome.trees[3], HARD, "fewest-misses")


def test_an_error_in_the_progress_callback_stops_the_search():
    with pytest.raises(ZeroDivisionError):
        optimise({3: HARD}, "fewest-misses", prove=True, progress=lambda *_: 1 / 0)


def test_progress_ends_at_the_outcome():
    lists, reports = {1: random_words(1), 3: HARD}, []
    outcome = optimise(lists, "fewest-misses", effort=0.02, progress=lambda *r: reports.append(r))
    costs = {n: replayed(outcome.trees[n], words, "fewest-misses") for n, words in lists.items()}
    assert reports[-1][0] == {n: Proof(costs[n], outcome.lower_bounds[n]) for n in lists}
    fractions = [done for _, done in reports]
    assert fractions == sorted(fractions) and fractions[-1] == 1


@pytest.mark.parametrize("prove", [False, True])
def test_64_letters_64_positions_and_the_greatest_weight(prove):
    """The words differ only in their last letter, so the nth heaviest takes n - 1 misses."""
    unit = MAX_TOTAL_WEIGHT // (64 * 65 // 2)
    options = {"prove": prove, "effort": 1e-12 if prove else 1}
    for stem, first in [((), 0), ((0,) * 63, 1)]:
        words = as_words({(*stem, letter): (letter + 1) * unit for letter in range(first, 64)})
        weights = sorted(words.weights.tolist(), reverse=True)
        optima = {
            "fewest-misses": sum(rank * weight for rank, weight in enumerate(weights)),
            "most-wins": sum(weights[6:]),
            "safest": len(weights) - 1,
        }
        for objective, optimum in optima.items():
            outcome = optimise({64: words}, objective, **options)
            assert replayed(outcome.trees[64], words, objective) == optimum
            assert outcome.lower_bounds[64] == optimum


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_highest_letters_and_huge_weights_equal_brute_force(objective):
    for seed in range(6):
        words = random_words(seed, count=50, letters=8, length=3)
        words.letters[:] += 56
        words.weights[:] *= MAX_TOTAL_WEIGHT // words.weights.sum()
        outcome = optimise({3: words}, objective, lives=2, prove=True, effort=1e-12)
        optimum = Brute(words).optimum(objective, 2)
        assert replayed(outcome.trees[3], words, objective, 2) == optimum
        assert outcome.lower_bounds[3] == optimum


def test_another_process_runs_from_the_warm_cache():
    expected = optimise({3: HARD}, "most-wins", effort=0.002)
    program = (
        "from tests.treegen.strategies.search.test_optimise import HARD, optimise\n"
        "from treegen.strategies.search.searcher import _enter as enter\n"
        "outcome = optimise({3: HARD}, 'most-wins', effort=0.002)\n"
        "print(outcome.lower_bounds, outcome.trees[3].letter.tolist())\n"
        "import sys; assert 'numba' not in sys.modules\n"
    )
    root = Path(__file__).parents[4]
    run = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout == f"{expected.lower_bounds} {expected.trees[3].letter.tolist()}\n"
