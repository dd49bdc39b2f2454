"""Mixes against a linear programme over every tree there is."""

from functools import cache
from itertools import product

import highspy
import numpy as np
import pytest

from player.mix import DRAWS
from tests.treegen.strategies.search.brute import Brute, as_words, play, random_words
from treegen.core.lexicon import Alphabet, Lexicon, Words
from treegen.core.progress import no_progress
from treegen.strategies import grow
from treegen.strategies.mix import solve_mix
from treegen.strategies.options import Options
from treegen.strategies.repertoire import Repertoire, extended

ROUNDING = 5e-4  # chances are whole 65536ths
LARGER = random_words(2, count=400, letters=14, length=3)


def forest(lists, progress=no_progress, **settings):
    settings = {"mix": 16, "lives": 2, "effort": 0.05, "jobs": 1} | settings
    return solve_mix(Lexicon(Alphabet("", ""), lists), Options(**settings), progress)


def solved(words, **settings):
    return forest({3: words}, **settings).mixes[3]


def won(tree, words, lives):
    return np.array(play(tree, words)) < lives


def chances(mix, words, lives):
    assert sum(chance for chance, _ in mix.trees) == DRAWS
    return sum(chance * won(tree, words, lives) for chance, tree in mix.trees) / DRAWS


def every_outcome(words, lives):
    """What each tree wins, but for trees that win only part of what another does."""
    brute = Brute(words)

    @cache
    def outcomes(rows, lives):
        if lives == 0 or len(rows) == 1:
            return [frozenset(rows if lives else ())]
        found = {
            frozenset().union(*choice)
            for parts in brute.splits(rows).values()
            for choice in product(*(outcomes(part, lives - miss) for miss, part in parts))
        }
        return [one for one in found if not any(one < other for other in found)]

    return np.array([[row in one for row in brute.all] for one in outcomes(brute.all, lives)], int)


def optimum(outcomes, known, floor=None, gains=None):
    """The highest floor, or the most wins at a given one."""
    model = highspy.Highs()
    model.silent()
    shares, least = [model.addVariable() for _ in outcomes], model.addVariable(floor or 0)
    model.addConstr(sum(shares) == 1)
    for wins in outcomes.T[known].tolist():
        model.addConstr(sum(win * share for win, share in zip(wins, shares, strict=True)) >= least)
    if floor is None:
        model.maximize(least)
    else:
        model.maximize(sum(g * s for g, s in zip((outcomes @ gains).tolist(), shares, strict=True)))
    return model.getObjectiveValue()


@pytest.mark.smoke
@pytest.mark.parametrize("lives", [1, 2, 3])
def test_the_value_is_that_of_all_trees_and_is_proven(lives):
    mixed = 0
    for seed in range(6):
        words = random_words(seed, count=18, letters=9, length=2 + seed % 2)
        mix = solved(words, lives=lives, mix=18)
        outcomes = every_outcome(words, lives)
        value = optimum(outcomes, mix.known)
        assert mix.known.all()
        assert chances(mix, words, lives).min() == mix.floor / DRAWS
        assert mix.floor / DRAWS == pytest.approx(value, abs=ROUNDING), seed
        assert mix.upper_bound / DRAWS == pytest.approx(value, abs=ROUNDING), seed
        assert mix.proven and mix.upper_bound == (outcomes @ mix.host).max()
        mixed += 0 < value < 1
    assert mixed >= 2


@pytest.mark.parametrize("seed", (1, 2, 4))
def test_a_lower_floor_buys_the_most_wins_there_are(seed):
    words = random_words(seed, count=22, letters=9, length=2)
    outcomes, gains = every_outcome(words, 2), words.weights / words.weights.sum()
    known = words.weights >= np.sort(words.weights)[-10]
    floor = optimum(outcomes, known) / 2
    mix = solved(words, floor=floor, known=10)
    wins = chances(mix, words, 2)
    assert mix.known.tolist() == known.tolist() and wins[known].min() >= floor
    assert gains @ wins == pytest.approx(optimum(outcomes, known, floor, gains), abs=2 * ROUNDING)
    floors, rates = np.array(mix.curve).T
    assert floors[0] == 0 and floors[-1] == pytest.approx(2 * floor)
    assert rates[0] == pytest.approx((outcomes @ gains).max())
    assert all(rate <= optimum(outcomes, known, at, gains) + 1e-6 for at, rate in mix.curve)


@pytest.mark.parametrize(("trees", "floor"), [(1, 0), (2, 0), (3, 1 / 3), (4, 2 / 5)])
def test_few_trees_reach_what_so_few_can(trees, floor):
    """Each tree wins two of these five words."""
    words = as_words({(0, 1, letter): 1 for letter in range(2, 7)})
    mix = solved(words, mix=trees)
    assert len(mix.trees) <= trees
    assert chances(mix, words, 2).min() == pytest.approx(floor, abs=ROUNDING)


def test_a_floor_out_of_reach_gives_the_highest_and_a_floor_of_nothing_one_tree():
    words = as_words({(0, 1, letter): letter for letter in range(2, 7)})
    assert solved(words, floor=0.9).floor / DRAWS == pytest.approx(2 / 5, abs=ROUNDING)
    assert chances(solved(words, floor=0), words, 2).tolist() == [0, 0, 0, 1, 1]


def test_a_larger_list_is_bracketed_and_the_same_on_any_threads():
    lists = {3: LARGER, 4: random_words(3, count=200, letters=12, length=4)}
    one, other = (forest(lists, lives=4, mix=8, jobs=jobs).mixes for jobs in (1, 3))
    for length, words in lists.items():
        mix, again = one[length], other[length]
        assert 1 < len(mix.trees) <= 8
        assert chances(mix, words, 4)[mix.known].min() * DRAWS == mix.floor
        assert 0 < mix.floor <= mix.best_reply <= mix.upper_bound
        assert mix.best_reply / DRAWS < mix.curve[0][1]  # harder than the list's own weights
        assert mix.host.sum() == DRAWS and not mix.host[~mix.known].any()
        assert [(c, t.letter.tolist()) for c, t in mix.trees] == [
            (c, t.letter.tolist()) for c, t in again.trees
        ]


def test_a_length_with_no_known_word_gets_one_tree():
    light = Words(LARGER.letters, np.ones_like(LARGER.weights))
    mixes = forest({1: as_words({(n,): 9 for n in range(4)}), 3: light}, known=4).mixes
    assert (len(mixes[3].trees), mixes[3].known.any(), mixes[1].floor) == (1, False, DRAWS // 2)


def test_ctrl_c_and_the_time_limit_leave_a_true_mix():
    stages = []

    def interrupt(stage, *_):
        stages.append(stage)
        if stage == "mixing" and stages.count(stage) == 2:
            raise KeyboardInterrupt

    stopped = forest({3: LARGER}, interrupt, lives=4, effort=5)
    late = forest({3: LARGER}, lives=4, effort=5, time_limit=0)
    assert stopped.interrupted and not late.interrupted
    for mix in (stopped.mixes[3], late.mixes[3]):
        assert chances(mix, LARGER, 4)[mix.known].min() * DRAWS == mix.floor <= mix.upper_bound


def test_with_no_time_to_search_there_is_still_a_floor():
    mix = solved(LARGER, lives=4, time_limit=0)
    assert chances(mix, LARGER, 4)[mix.known].min() > 0


def test_a_quick_reply_is_a_real_tree_and_beats_the_trees_that_it_came_from():
    rng = np.random.default_rng(0)
    trees = [
        grow.likeliest(Words(LARGER.letters, rng.integers(1, 99, len(LARGER.weights)) ** 3))
        for _ in range(12)
    ]
    repertoire = Repertoire(LARGER, 3, trees[0])
    for tree in trees:
        repertoire.add(tree)
    weights = rng.random(len(LARGER.weights))
    reply = repertoire.reply(weights)
    assert won(repertoire.tree(reply, LARGER), LARGER, 3).tolist() == reply.won.tolist()
    assert weights @ reply.won > max(weights @ won(tree, LARGER, 3) for tree in trees)


def test_a_tree_for_some_words_keeps_its_wins_among_all():
    rows = np.arange(0, len(LARGER.weights), 5)
    few = grow.entropy(LARGER.take(rows))
    whole = extended(few, rows, LARGER, 3)
    assert won(whole, LARGER, 3)[rows].tolist() == won(few, LARGER.take(rows), 3).tolist()
