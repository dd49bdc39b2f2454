"""Independent truth: optima by trying every letter everywhere, and games played on a tree."""

import random
from functools import cache

import numpy as np

from treegen.core.lexicon import Words
from treegen.core.tree import LEAF
from treegen.strategies import search
from treegen.strategies.forest import Forest
from treegen.strategies.options import Options

OBJECTIVES = ("fewest-misses", "most-wins", "safest")


def as_words(weights):
    """Words from a dictionary of letter tuples and their weights."""
    ordered = sorted(weights)
    return Words(np.array(ordered, np.uint8), np.array([weights[w] for w in ordered], np.int64))


def random_words(seed, count=None, letters=None, length=None):
    """Uniform, mildly weighted or steeply weighted words, some of them near copies of others."""
    rng = random.Random(seed)
    letters, length = letters or rng.randint(3, 9), length or rng.randint(1, 5)
    odds = [1 / (1 + rng.random() * letter) for letter in range(letters)]
    found = []
    for _ in range(count or rng.randint(1, 40)):
        word = rng.choices(range(letters), odds, k=length)
        if found and rng.random() < 0.4:
            word = list(rng.choice(found))
            word[rng.randrange(length)] = rng.randrange(letters)
        found.append(tuple(word))
    weigh = (lambda: 1, lambda: rng.randint(1, 9), lambda: int(2 ** rng.uniform(0, 20)))[seed % 3]
    return as_words({word: weigh() for word in found})


def pattern(word, letter):
    return sum(1 << place for place, held in enumerate(reversed(word)) if held == letter)


class Brute:
    def __init__(self, words):
        self.weights = words.weights.tolist()
        rows = words.letters.tolist()
        self.patterns = {
            letter: [pattern(word, letter) for word in rows]
            for letter in np.unique(words.letters).tolist()
        }
        self.all = tuple(range(len(rows)))
        for name in ("splits", "misses", "lost", "worst"):
            setattr(self, name, cache(getattr(self, name)))

    def weight(self, rows):
        return sum(self.weights[row] for row in rows)

    def splits(self, rows):
        """For each letter that splits the rows, its parts and whether each is the miss."""
        found = {}
        for letter, shown in self.patterns.items():
            parts = {}
            for row in rows:
                parts.setdefault(shown[row], []).append(row)
            if len(parts) > 1:
                found[letter] = [(key == 0, tuple(part)) for key, part in parts.items()]
        return found

    def misses_after(self, parts):
        return sum(miss * self.weight(part) + self.misses(part) for miss, part in parts)

    def lost_after(self, parts, lives):
        return sum(self.lost(part, lives - miss) for miss, part in parts)

    def misses(self, rows):
        return min(map(self.misses_after, self.splits(rows).values()), default=0)

    def lost(self, rows, lives):
        if lives == 0:
            return self.weight(rows)
        return min((self.lost_after(p, lives) for p in self.splits(rows).values()), default=0)

    def worst(self, rows):
        splits = self.splits(rows).values()
        return min((max(miss + self.worst(p) for miss, p in parts) for parts in splits), default=0)

    def optimum(self, objective, lives):
        if objective == "most-wins":
            return self.lost(self.all, lives)
        return self.worst(self.all) if objective == "safest" else self.misses(self.all)


def play(tree, words):
    """The misses against each word, following only letters, parents and patterns."""
    edges = zip(tree.parent.tolist(), tree.pattern.tolist(), strict=True)
    child = {edge: node for node, edge in enumerate(edges)}
    letters, found = tree.letter.tolist(), []
    for row, word in enumerate(words.letters.tolist()):
        node = misses = 0
        while letters[node] != LEAF:
            shown = pattern(word, letters[node])
            node, misses = child[node, shown], misses + (shown == 0)
        assert tree.word[node] == row
        found.append(misses)
    return found


def replayed(tree, words, objective, lives=6):
    games = list(zip(play(tree, words), words.weights.tolist(), strict=True))
    if objective == "most-wins":
        return sum(weight for misses, weight in games if misses >= lives)
    if objective == "safest":
        return max(misses for misses, _ in games)
    return sum(misses * weight for misses, weight in games)


def assert_same(one, other):
    """Two outcomes have the same bounds and the same trees."""
    assert one.lower_bounds == other.lower_bounds
    for length, tree in one.trees.items():
        assert all(map(np.array_equal, tree, other.trees[length])), length


def optimise(lists, objective, progress=None, **settings):
    return Forest(*search.optimise(lists, Options(strategy=objective, **settings), progress))
