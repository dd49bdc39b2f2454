"""Pruning and planning against plain searches, with the Python player as the fallback."""

import itertools
from collections import defaultdict
from functools import cache

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.building.appraisal import Appraiser, Reach, game_costs
from treegen.building.pruning import Pruner, market_for
from treegen.core.jit import kernel
from treegen.core.tree import LEAF
from treegen.fallback.scores import Fallback, letter_order
from treegen.fallback.train import train
from treegen.format.container import Contents, pack
from treegen.format.prices import ROOT, edge_bits, leaf_bits, question_bits
from treegen.strategies import grow


def guesser(lexicon, trees, fallback):
    return player.load(pack(Contents(lexicon.alphabet, trees, fallback, {}))).guess


@kernel
def _bits(prices, word, letter, asked, pattern):
    return leaf_bits(prices, word, asked), question_bits(prices, letter, asked), edge_bits(pattern)


def least_cost(words, alphabet, fall, toll, market):
    """Of games and bits together, over every tree."""
    price = market.price

    def bits(word, guessed, letter):
        """Of the word's leaf, of the question, and of the word's edge from it."""
        asked = np.uint64(sum(1 << alphabet.index(one) for one in guessed))
        row, pattern = np.array([*map(alphabet.index, word)], "u1"), 2 ** word.count(letter) - 1
        return _bits(market.prices, row, alphabet.index(letter), asked, np.uint64(pattern))

    def played(word, guessed, named=""):
        cost = 0
        while set(word) - guessed:
            board = plain.board_of(word, guessed)
            fits = named and plain.board_of(named, guessed) == board
            letter = named[board.index("_")] if fits else fall(board, guessed)
            cost += toll[len(guessed - set(word))] * (letter not in word)
            guessed |= {letter}
        return cost * words[word]

    @cache
    def best(group, guessed, edge):
        kept = [
            price * bits(named, guessed, named[0])[0]
            + sum(played(w, guessed, named) for w in group)
            for named in group
        ]
        for letter in set("".join(group)) - guessed:
            parts = defaultdict(list)
            for word in group:
                parts[plain.board_of(word, letter)].append(word)
            missed = sum(words[word] for word in group if letter not in word)
            kept.append(
                price * bits(group[0], guessed, letter)[1]
                + missed * toll[len(guessed - set(group[0]))]
                + sum(
                    best(tuple(p), guessed | {letter}, bits(p[0], guessed, letter)[2])
                    for p in parts.values()
                )
            )
        return min(sum(played(word, guessed) for word in group), price * edge + min(kept))

    return best(tuple(words), frozenset(), ROOT)


@pytest.mark.parametrize("lives", [None, 2])
@pytest.mark.parametrize("seed", range(3))
def test_with_no_limit_on_its_reach_it_finds_the_best_small_tree(seed, lives):
    words = plain.random_list(seed, 14, "abcdef", (3,))
    lexicon, toll = treegen.read_words(words, alphabet="abcdef"), np.diff(game_costs(lives))
    letters, price = len(lexicon.alphabet.letters), sum(words.values()) / 2000
    fallback = train(lexicon, 30)
    market, appraiser = (
        market_for(fallback, price),
        Appraiser(lexicon.by_length[3], letters, game_costs(lives)),
    )
    pruner = Pruner({3: [appraiser.plan(market, Reach(letters, letters, len(words)))]})
    guess = guesser(lexicon, pruner.prune(price, lexicon, fallback, True).trees, fallback)
    cost = sum(weight * toll[: plain.misses(guess, word)].sum() for word, weight in words.items())
    cost += price * pruner.bits_at(price)
    fall = guesser(lexicon, {}, fallback)
    assert cost == pytest.approx(
        least_cost(words, lexicon.alphabet.letters, fall, toll, market), rel=2e-3
    )


@pytest.mark.parametrize("seed", range(4))
def test_free_bits_buy_the_best_of_all_prunings(seed):
    words = plain.random_list(seed, 6, "abcde", (3,))
    lexicon = treegen.read_words(words, alphabet="abcde")
    tree, fallback = grow.entropy(lexicon.by_length[3]), Fallback(letter_order(lexicon))

    def cost(trees):
        guess = guesser(lexicon, trees, fallback)
        return sum(weight * plain.misses(guess, word) for word, weight in words.items())

    def prunings(node):
        """Each way to treat a node's subtree, as {kept node: whether it is a leaf}."""
        yield {}
        yield {node: True}
        if tree.letter[node] != LEAF:
            children = np.flatnonzero(tree.parent == node)
            for parts in itertools.product(*map(prunings, children)):
                yield {node: False} | {k: v for part in parts for k, v in part.items()}

    def apply(kept):
        nodes = np.arange(len(tree.letter))
        letter = np.where([kept.get(node, False) for node in nodes], np.int8(LEAF), tree.letter)
        if not kept:
            return {}
        pruned = tree._replace(letter=letter).only(np.isin(nodes, list(kept)))
        return {3: pruned.nodes(lexicon.by_length[3].letters, 0)}

    appraiser = Appraiser(lexicon.by_length[3], 5, game_costs(None))
    best = Pruner({3: [appraiser.appraise(market_for(fallback, 1e-6), tree)]})
    best = best.prune(1e-6, lexicon, fallback, True).trees
    assert cost(best) == min(cost(apply(kept)) for kept in prunings(0))


def test_the_expected_bits_are_near_those_that_the_coder_takes():
    lexicon = treegen.read_words(lengths=[7], top=8000, weights="frequency")
    fallback, coded = Fallback(letter_order(lexicon)), None
    for _ in range(2):  # the second time, at the prices of the first one's model
        market = market_for(fallback, 1.0, coded)
        plan = Appraiser(lexicon.by_length[7], 26, game_costs(6)).plan(market, Reach(0, 1))
        coded = (pruner := Pruner({7: [plan]})).prune(1.0, lexicon, fallback, True).coded()
    assert pruner.bits_at(1.0) == pytest.approx(8 * len(coded.lengths[7].streams), rel=0.15)
