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
from treegen.building.pruning import Pruner
from treegen.core.tree import LEAF
from treegen.fallback.play import new_model
from treegen.fallback.scores import Fallback, letter_order
from treegen.fallback.train import train
from treegen.format.container import Contents, pack
from treegen.format.encode import encode_all, sizes
from treegen.strategies import grow


def guesser(lexicon, trees, fallback):
    contents = Contents(lexicon.alphabet, encode_all(trees, lexicon, 1), fallback, {})
    return player.load(pack(contents)).guess


def least_cost(words, alphabet, fall, toll, price):
    """Of games and bits together, over every tree."""
    bits = sizes(len(alphabet))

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
        blanks = plain.board_of(group[0], guessed).count("_")
        leaf = min(sum(played(word, guessed, named) for word in group) for named in group)
        kept = [price * bits.leaf[blanks] + leaf]
        for letter in set("".join(group)) - guessed:
            parts = defaultdict(list)
            for word in group:
                parts[plain.board_of(word, letter)].append(word)
            missed = sum(words[word] for word in group if letter not in word)
            kept.append(
                price * (bits.question + bits.size_field)
                + missed * toll[len(guessed - set(group[0]))]
                + sum(best(tuple(p), guessed | {letter}, bits.edge[blanks]) for p in parts.values())
            )
        return min(sum(played(word, guessed) for word in group), price * edge + min(kept))

    return best(tuple(words), frozenset(), bits.root)


def bits_of(tree, letters, length):
    bits, blanks, total = sizes(letters), {-1: length}, 0
    for node, parent in enumerate(tree.parent.tolist()):
        blanks[node] = blanks[parent] - int(tree.pattern[node]).bit_count()
        total += bits.edge[blanks[parent]] if node else bits.root
        asks = tree.letter[node] != LEAF
        total += bits.question + bits.size_field if asks else bits.leaf[blanks[node]]
    return total


@pytest.mark.parametrize("lives", [None, 2])
@pytest.mark.parametrize("seed", range(3))
def test_with_no_limit_on_its_reach_it_finds_the_best_small_tree(seed, lives):
    words = plain.random_list(seed, 14, "abcdef", (3,))
    lexicon, toll = treegen.read_words(words, alphabet="abcdef"), np.diff(game_costs(lives))
    letters, price = len(lexicon.alphabet.letters), sum(words.values()) / 2000
    fallback = train(lexicon, 30)
    plan = Appraiser(lexicon.by_length[3], letters, game_costs(lives)).plan(
        new_model(fallback), price, Reach(level=letters, width=len(words))
    )
    trees = {} if (tree := Pruner(plan, 3, letters).prune(price)) is None else {3: tree}
    guess = guesser(lexicon, trees, fallback)
    cost = sum(weight * toll[: plain.misses(guess, word)].sum() for word, weight in words.items())
    cost += sum(price * bits_of(tree, letters, 3) for tree in trees.values())
    fall = guesser(lexicon, {}, fallback)
    assert cost == pytest.approx(
        least_cost(words, lexicon.alphabet.letters, fall, toll, price), rel=2e-3
    )


@pytest.mark.parametrize("seed", range(4))
def test_free_bits_buy_the_best_of_all_prunings(seed):
    words = plain.random_list(seed, 6, "abcde", (3,))
    lexicon = treegen.read_words(words, alphabet="abcde")
    tree, fallback = grow.entropy(lexicon.by_length[3]), Fallback(letter_order(lexicon))

    def cost(pruned):
        trees = {} if pruned is None else {3: pruned}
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
        return tree._replace(letter=letter).only(np.isin(nodes, list(kept))) if kept else None

    appraiser = Appraiser(lexicon.by_length[3], 5, game_costs(None))
    best = Pruner(appraiser.appraise(new_model(fallback), 1e-6, tree), 3, 5).prune(1e-6)
    assert cost(best) == min(cost(apply(kept)) for kept in prunings(0))
