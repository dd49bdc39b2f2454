"""Slow, plain definitions that the fast code must agree with, and lists to try them on."""

import math
import random
from collections import Counter
from pathlib import Path

import msgpack

import treegen

ROOT = Path(__file__).parent.parent
EXAMPLE_WORDS = ROOT / "data" / "example-words.txt"


def random_list(seed, words=60, letters="abcdefg", lengths=(3, 4), heaviest=50):
    rng = random.Random(seed)
    return {
        "".join(rng.choices(letters, k=rng.choice(lengths))): rng.randint(1, heaviest)
        for _ in range(words)
    }


def built(words, **options):
    return treegen.build(treegen.read_words(words), **options)


def tree_bytes(data):
    return msgpack.unpackb(data)["trees"]


def board_of(secret, guessed):
    return "".join("_" if char.isalpha() and char not in guessed else char for char in secret)


def fitting(words, board, guessed):
    return {word: weight for word, weight in words.items() if board_of(word, guessed) == board}


def live_guess(words, board, guessed, strategy="entropy"):
    candidates = fitting(words, board, guessed)
    if len(candidates) == 1:
        return next(iter(candidates))[board.index("_")]
    total, options = sum(candidates.values()), []
    for letter in sorted(set("".join(candidates))):
        parts = Counter()
        for word, weight in candidates.items():
            parts[board_of(word, guessed + letter)] += weight
        if len(parts) > 1:
            bits = sum(part / total * math.log2(total / part) for part in parts.values())
            options.append((bits if strategy == "entropy" else 0, parts[board], letter))
    most = max(bits for bits, _, _ in options)
    return min(option[1:] for option in options if option[0] > most - 1e-9)[1]


def guesses(guess, secret):
    """The letters that a function of (board, guessed) plays until the secret shows."""
    guessed = ""
    while (board := board_of(secret, guessed)) != secret:
        letter = guess(board, guessed)
        assert letter not in guessed
        guessed += letter
    return guessed


def misses(guess, secret):
    return len(set(guesses(guess, secret)) - set(secret))
