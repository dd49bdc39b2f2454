"""The planner against a plain search of every letter, with the Python player as its fallback."""

from collections import defaultdict
from functools import cache

import numpy as np
import pytest

import player
import treegen
from tests import plain
from treegen.building.contents import assemble
from treegen.building.options import Options
from treegen.building.pruning.fitting import sample
from treegen.building.pruning.lookahead import Lookahead, Reach
from treegen.building.pruning.prune import Pruner
from treegen.building.pruning.worth import game_costs
from treegen.core.tree import LEAF
from treegen.fallback.play import new_model
from treegen.fallback.train import train
from treegen.format.container import pack
from treegen.format.encode import sizes


def guesser(lexicon, trees, fallback):
    return player.load(pack(assemble(lexicon, trees, fallback, Options(jobs=1)))).guess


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
@pytest.mark.parametrize("seed", range(6))
def test_with_no_limit_on_its_reach_it_finds_the_best_small_tree(seed, lives):
    words = plain.random_list(seed, 14, "abcdef", (3,))
    lexicon, toll = treegen.read_words(words), np.diff(game_costs(lives))
    letters, price = len(lexicon.alphabet.letters), sum(words.values()) / 2000
    fallback = train(lexicon, 30)
    plan = Lookahead(lexicon.by_length[3], letters, game_costs(lives)).plan(
        new_model(fallback), price, Reach(level=letters, width=len(words))
    )
    trees = Pruner({3: plan}, letters).prune(price)
    guess = guesser(lexicon, trees, fallback)
    cost = sum(weight * toll[: plain.misses(guess, word)].sum() for word, weight in words.items())
    cost += sum(price * bits_of(tree, letters, 3) for tree in trees.values())
    fall = guesser(lexicon, {}, fallback)
    assert cost == pytest.approx(
        least_cost(words, lexicon.alphabet.letters, fall, toll, price), rel=2e-3
    )


def test_a_sample_keeps_the_heavy_words_and_the_weight_of_each_length():
    lexicon = treegen.read_words(lengths=[4, 6], top=5000)
    drawn = sample(lexicon, 1000)
    assert 950 < len(drawn) < 1050
    assert drawn.weights()["that"] == lexicon.weights()["that"]
    for length, words in lexicon.by_length.items():
        assert np.isclose(drawn.by_length[length].weights.sum(), words.weights.sum(), rtol=1e-3)
