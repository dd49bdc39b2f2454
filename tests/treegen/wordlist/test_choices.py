"""Lengths, --top, --exclude and weights."""

import json
import random

import numpy as np
import pytest

import player
from treegen import build, hint, read_words
from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_TOTAL_WEIGHT, Alphabet
from treegen.weighing import as_lexicon


def random_counts(seed):
    rng = random.Random(seed)
    words = ("".join(rng.choices("abé", k=rng.choice([1, 2, 3, 8, 9, 17]))) for _ in range(400))
    return {word: rng.randint(1, 6) for word in words}


@pytest.mark.parametrize("top", [1, 7, 60, 10_000])
def test_top_counts_among_the_chosen_lengths_with_ties_alphabetical(top):
    counts = random_counts(top)
    fitting = [word for word in counts if len(word) in (2, 3, 9)]
    expected = sorted(fitting, key=lambda word: (-counts[word], word))[:top]
    found = read_words(counts, lengths=[9, 2, 3], top=top).weights()
    assert found == {word: counts[word] for word in expected}


def test_arrays_are_sorted_whatever_the_row_order():
    pairs = [(word, count / 7) for word, count in random_counts(1).items()]
    first, second = read_words(dict(pairs)), read_words(dict(reversed(pairs)))
    assert first.alphabet == second.alphabet
    assert list(first.weights().items()) == list(second.weights().items())
    assert list(first.weights()) == sorted(dict(pairs), key=lambda word: (len(word), word))
    for words in first.by_length.values():
        assert words.letters.flags.c_contiguous
        assert (words.letters.dtype, words.weights.dtype) == ("uint8", "int64")


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 10**17, 10**30, 1e290])
def test_weights_keep_their_shares_within_the_limit(scale):
    found = read_words({"a": 6 * scale, "b": 2 * scale, "c": 0}).weights()
    assert found["a"] == pytest.approx(3 * found["b"])
    assert found["c"] == 1
    assert sum(found.values()) <= MAX_TOTAL_WEIGHT


def test_repeats_of_huge_counts_do_not_overflow(read):
    found = read(f"a {10**18 - 1}\n" * 20 + f"b {10**18 - 1}\n").weights()
    assert found["a"] == pytest.approx(20 * found["b"])
    assert sum(found.values()) <= MAX_TOTAL_WEIGHT


def test_schemes():
    counts = {"a": 900, "b": 4, "c": 1}
    assert read_words(counts, weights="sqrt").weights() == {"a": 30_000, "b": 2000, "c": 1000}
    assert read_words(counts, weights="uniform", top=2).weights() == {"a": 1, "b": 1}


@pytest.mark.parametrize("text", ["c\na\nb\nc\n", "word,rank\na,2\nb,3\nc,1\n", "1 c\n2 a\n3 b"])
def test_ranked_gives_zipf_weights(read, text):
    found = read(text, ranked=True).weights()
    assert found["c"] == 2 * found["a"] == 3 * found["b"]


def test_top_warns_of_the_alphabet_only_where_it_leaves_words_out():
    assert "--ranked" in read_words(["ab", "cd"], top=1).notes[-1]
    assert not read_words(["ab", "cd"], top=2).notes


def test_exclude_is_spelt_like_the_list_and_comes_before_top(save):
    exclude = save("ÉTÉ\nblue moon\nred sky\nzzz\nlast word\nany more\n")
    counts = {"ete": 9, "moon": 5, "sky": 3, "a": 1}
    lexicon = read_words(counts, exclude=exclude, fold_accents=True, top=2)
    assert lexicon.weights() == {"moon": 5, "sky": 3}
    assert "excluded 1 word" in lexicon.notes
    assert len(read_words(counts, exclude=save(""))) == 4


def test_numpy_integers_are_integers():
    lexicon = read_words({"ab": 2, "ba": 1, "abc": 9}, lengths=np.int64(2), top=np.uint8(1))
    assert lexicon.weights() == {"ab": 2}
    assert json.dumps(lexicon.provenance.to_record())


def test_the_words_of_an_entry_with_spaces_or_punctuation_are_played():
    entries = ["polar bear", "brown bear", "St. John's wort", "apollo 13", "yo-yo", "mp3", "ox"]
    words = "polar brown bear st john s wort apollo yo ox"
    lexicon = read_words(entries)
    assert lexicon.weights() == dict.fromkeys(words.split(), 1)
    assert "took the words of 5 phrases" in lexicon.notes[0]
    split = read_words(entries, split_phrases=True).weights()
    assert split == lexicon.weights() | {"bear": 2, "yo": 2}
    assert read_words({"polar bear": 5, "bear": 2}).weights() == {"bear": 7, "polar": 5}


@pytest.mark.parametrize("secret", ["м'яч", "м’яч", "yo-yo"])
def test_an_entry_with_punctuation_is_won_without_a_miss(secret):
    game = player.load(build([secret, "кіт"], fallback=0))
    guessed = ""
    while "_" in (board := game.board(secret, guessed)):
        guessed += game.guess(board, guessed)
    assert set(guessed) <= set(secret)


def test_markup_gives_no_words():
    counts = {"<unk>": 90, "</s>": 80, "[PAD]": 70, "go [on]": 2}
    assert read_words(counts).weights() == {"go": 2, "on": 2}


def test_hints_know_an_entry_with_punctuation():
    assert hint("_o-_o", words=["yo-yo", "cat"])["phrases"][0]["phrase"] == "yo-yo"


def test_an_excluded_phrase_leaves_its_words_to_other_entries():
    lexicon = read_words({"Polar bear": 5, "brown bear": 2}, exclude=["polar Bear"])
    assert lexicon.weights() == {"bear": 2, "brown": 2}


def test_respelling_is_as_reading_the_words_in_that_alphabet():
    counts = {word.replace("b", "œ"): n for word, n in random_counts(2).items()} | {"ñ": 1, "oe": 3}
    alphabet = Alphabet("aeo", "AEO", {"é": "e", "œ": "oe"})
    moved, read = as_lexicon(read_words(counts), alphabet), read_words(counts, alphabet=alphabet)
    assert moved.fingerprint() == read.fingerprint()
    assert moved.unplayable == read.unplayable == ("ñ",)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (["ab", "abc", "abcde"], {"lengths": [7, 8]}, "no word has 7-8 letters.*2-3, 5"),
        (["ab"], {"lengths": [65]}, "1 to 64"),
        (["ab"], {"lengths": 2.0}, "a length must be a whole number, not 2.0"),
        (["ab"], {"lengths": "2"}, "a length must be a whole number"),
        (["ab"], {"top": 3.0}, "--top must be a whole number, not 3.0"),
        (["ab"], {"top": True}, "--top must be a whole number"),
        (["ab"], {"alphabet": ["a", "b"]}, "a string of letters"),
        (["ab"], {"weights": "uniform", "prior": "p.json"}, "which no list has"),
        (["ab"], {"lengths": []}, "no word length"),
        (["ab"], {"family_safe": "no"}, "--family-safe must be True or False"),
        (["ab"], {"fold_accents": "no"}, "--fold-accents must be True or False"),
        (["ab"], {"prior": 3}, "--prior must be a path"),
        (["ab"], {"top": 0}, "--top"),
        (["ab"], {"weights": "log"}, "--weights"),
        (["ab"], {"exclude": ["AB"]}, "leaves no words"),
        (["ab"], {"ranked": True, "weight_column": 2}, "one of them"),
        (["ab", 3], {}, "must be a string"),
        ({"ab": -1}, {}, '"ab": a weight cannot be negative'),
        ({"ab": float("nan")}, {}, "must be a number"),
        ({"ab": "many"}, {}, "must be a number"),
        (None, {"ranked": True}, "a list of your own"),
        ("-", {"exclude": "-"}, "both be standard input"),
    ],
)
def test_refusals(source, options, cause):
    with pytest.raises(TreegenError, match=cause):
        read_words(source, **options)
