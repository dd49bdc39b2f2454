"""Secrets for `eval`, which may be phrases."""

from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import pytest

from player.game import MAX_BOARD
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.weighing import read_secrets, read_words

ALPHABET = Alphabet(ascii_lowercase, ascii_uppercase, {"É": "e"})


def test_phrases_stay_whole():
    secrets = read_secrets(["IT’S A  CAFÉ", "YO-YO", "R2D2!", "yo-yo"], ALPHABET)
    assert secrets.weights == {"it's a cafe": 1, "r2d2!": 1, "yo-yo": 1}
    assert read_secrets({"Go on": 2, "GO ON": 3, "no": 0}, ALPHABET).weights == {
        "go on": 5,
        "no": 1,
    }


def test_a_lexicon_is_spelt_as_the_file_spells():
    secrets = read_secrets(read_words({"Été": 2, "niño": 1}), replace(ALPHABET, folds={"é": "e"}))
    assert (secrets.weights, secrets.skipped) == ({"ete": 2}, 1)


def test_what_cannot_be_played_is_counted():
    secrets = read_secrets(["go on", "niño", "a_b", "a\x1bb", "1984", "a " + "b" * 65], ALPHABET)
    assert secrets.weights == {"go on": 1}
    assert [note.split()[1] for note in secrets.notes] == ["3", "1", "1"]
    with pytest.raises(TreegenError, match="no words found.*no letters"):
        read_secrets(["1984"], ALPHABET)


def test_reading_options():
    counts = {"go on": 16, "go up": 9, "be": 4, "at": 4}
    secrets = read_secrets(counts, ALPHABET, top=2, weights="sqrt", exclude=["GO ON"])
    assert secrets.weights == {"at": 2000, "go up": 3000}
    assert read_secrets(counts, ALPHABET, split_phrases=True, top=1).weights == {"go": 25}


def test_a_phrase_too_long_for_a_board_is_skipped():
    longest = "a " * (MAX_BOARD // 2 - 1) + "ab"
    secrets = read_secrets([longest, longest + "c"], ALPHABET)
    assert (list(secrets.weights), secrets.skipped) == ([longest], 1)
