"""The forgetful game's bound, against brute force and against its own definition."""

from functools import cache
from itertools import permutations

import numpy as np
import pytest

from tests.treegen.strategies.search.brute import Brute, optimise, random_words, replayed
from treegen.core.lexicon import MAX_TOTAL_WEIGHT, Words
from treegen.strategies.search.relaxation import relaxed_bounds


@pytest.mark.parametrize("lives", [1, 3])
def test_no_round_passes_the_optimum_and_the_best_comes_close(lives):
    shares = []
    for seed in range(45):
        words = random_words(seed, count=3 * seed + 1, letters=9, length=1 + seed % 4)
        if seed % 5 == 0:
            words.letters[:] += 55
            words.weights[:] *= MAX_TOTAL_WEIGHT // words.weights.sum()
        optimum = Brute(words).optimum("most-wins", lives)
        bound = max(relaxed_bounds(words, lives, 100 * words.letters.size << 2))
        assert bound <= optimum, seed
        shares += [bound / optimum] if optimum else []
    assert np.median(shares) > 0.8


def test_a_round_solves_the_forgetful_game_exactly():
    @cache
    def lost(brute, rows, guessed, lives):
        hits = []
        for letter, shown in brute.patterns.items():
            patterns = {shown[row] for row in rows} - {0}
            if patterns and letter not in guessed:
                parts = [tuple(row for row in rows if shown[row] == p) for p in patterns]
                hits.append([(part, guessed | {letter}) for part in parts])
        if len(rows) <= lives or not hits:
            return 0
        gift = max(sum(lost(brute, *part, lives) for part in hit) for hit in hits)
        won = [
            [
                sum(len(part[0]) - lost(brute, *part, left + 1) for part in hit)
                for left in range(lives)
            ]
            for hit in hits
        ]
        orders = permutations(won, lives)
        best = max((sum(row[n] for n, row in enumerate(o)) for o in orders), default=len(rows))
        return max(gift, len(rows) - best)

    for seed in range(6):
        letters = random_words(seed, count=200, letters=9, length=2 + seed % 2).letters
        words, lives = Words(letters, np.ones(len(letters), np.int64)), 1 + seed % 3
        brute = Brute(words)
        assert next(relaxed_bounds(words, lives, 10**7)) == lost(
            brute, brute.all, frozenset(), lives
        )


def test_it_bounds_a_list_that_the_search_cannot():
    words = random_words(1, count=4000, letters=26, length=3)
    found = optimise({3: words}, "most-wins", effort=0.4)
    assert 0.9 < found.lower_bounds[3] / replayed(found.trees[3], words, "most-wins") < 1
