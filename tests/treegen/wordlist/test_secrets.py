"""Secrets for `eval`, which may be phrases."""

from string import ascii_lowercase, ascii_uppercase

import pytest

from player.game import MAX_BOARD
from treegen.core.errors import TreegenError
from treegen.core.lexicon import Alphabet
from treegen.wordlist import read_secrets

ALPHABET = Alphabet(ascii_lowercase, ascii_uppercase, {"É": "e"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("IT’S A  CAFÉ\nYO-YO\nR2D2!\nyo-yo\n", {"it's a cafe": 1, "yo-yo": 1, "r2d2!": 1}),
        ("ONE SMALL STEP", {"one small step": 1}),
        ("APOLLO 13\n", {"apollo 13": 1}),
        ("IN 1969, WE WENT\n", {"in 1969, we went": 1}),
        ("APOLLO 13\nROUTE 66\nTHE END\n", {"apollo 13": 1, "route 66": 1, "the end": 1}),
        ("NO, SIR\nYES, SIR\n", {"no, sir": 1, "yes, sir": 1}),
        ("NO,SIR\nA,B,C\nMAYBE\n", {"no,sir": 1, "a,b,c": 1, "maybe": 1}),
        ('"NO," SAID I\n"A" OR "B"\n', {'"no," said i': 1, '"a" or "b"': 1}),
        ("NO, SIR\t5\nAPOLLO 13\t2\n", {"no, sir": 5, "apollo 13": 2}),
        ("NO, SIR 5\nAPOLLO 13 2\nGO ON 9\n", {"no, sir": 5, "apollo 13": 2, "go on": 9}),
        ("NO, SIR,5\nGO ON,2\nGO ON,1\n", {"no, sir": 5, "go on": 3}),
        ('phrase,count\n"NO,SIR",5\nGO ON,0\n', {"no,sir": 5, "go on": 1}),
        ("phrase,category\nGO ON,saying\n", {"go on": 1}),
        ("otter 5\nheron 2\n", {"otter": 5, "heron": 2}),
        ('["Go on", "No, sir"]', {"go on": 1, "no, sir": 1}),
    ],
)
def test_phrases_stay_whole(save, text, expected):
    assert read_secrets(save(text), ALPHABET).weights == expected


def test_what_cannot_be_played_is_counted():
    secrets = read_secrets(["go on", "niño", "a_b", "a\x1bb", "1984", "a " + "b" * 65], ALPHABET)
    assert secrets.weights == {"go on": 1}
    assert [note.split()[1] for note in secrets.notes] == ["3", "1", "1"]
    with pytest.raises(TreegenError, match="no secrets"):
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
