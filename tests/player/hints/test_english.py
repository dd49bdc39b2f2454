"""The shipped hint file."""

import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import pytest

from player.hints import load
from tests import plain
from treegen.core.provenance import Provenance
from treegen.hinting.packing import unpack_hints
from treegen.wordlist.languages import blocked_words

SAYINGS = Path(__file__).with_name("sayings.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def hints():
    return load()


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("board", "letter"),
    [
        ("_angaroo", "k"),
        ("_ylophone", "x"),
        ("umbre__a", "l"),
        ("_eanut butter", "p"),
        ("star _ars", "w"),
        ("hot _og", "d"),
        ("_OKÉMON", "p"),
        ("don’_ panic", "t"),
    ],
)
def test_it_reads_the_board(hints, board, letter):
    assert hints.guess(board) == letter


def test_the_short_cut_for_one_word_changes_no_guess(hints):
    rng = random.Random(1)
    for secret in ["jazz", "kangaroo", "quixotic", "blorpish", "ox", "syzygy"] * 25:
        guessed = "".join(rng.sample("etaoinsrhldcumzyq", rng.randint(2, 14)))
        board = plain.board_of(secret, guessed)
        assert hints.guess(board, guessed) == next(iter(hints.chances(board, guessed)), None)


def test_stated_chances_come_true_as_often(hints):
    rng, bins = random.Random(2), defaultdict(list)
    for secret in SAYINGS:
        guessed = "".join(rng.sample("etaoinsrhl", rng.randint(3, 5)))
        for letter, chance in hints.chances(plain.board_of(secret, guessed), guessed).items():
            bins[min(4, int(5 * chance))].append((chance, letter in secret))
    assert len(bins) == 5
    for rows in bins.values():
        stated, true = map(fmean, zip(*rows, strict=True))
        assert stated == pytest.approx(true, abs=0.1)


@pytest.mark.parametrize(("length", "count"), [(4, 6), (5, 5), (7, 10)])
def test_blank_words_of_one_length_hold_letters_as_real_words_do(hints, length, count):
    words = [word for saying in SAYINGS for word in saying.split() if len(word) == length]
    advice = hints.advise(" ".join(["_" * length] * count))
    errors = [
        abs(1 - fmean(row["letter"] not in word for word in words) ** count - row["probability"])
        for row in advice["letters"]
    ]
    assert fmean(errors) < 0.13  # the sample is small
    assert advice["phrases"][0]["probability"] < 0.02
    assert all(slot["words"][0]["probability"] < 0.2 for slot in advice["slots"])


def test_it_is_small_credited_and_family_safe(hints):
    assert len(hints.data) <= 6_000_000
    for source in "wordfreq", "Carnegie Mellon", "WordNet", "GeoNames", "Wiktionary", "Faker":
        assert source in hints.credit
    model = unpack_hints(hints.data)
    assert model.provenance == Provenance("en") and model.english_pairs
    stems = {word.partition("'")[0] for word in model.words}
    assert stems.isdisjoint(blocked_words("en"))
    phrases = [row["phrase"] for row in hints.advise("bl_w j_b")["phrases"]]
    assert phrases and "blow job" not in phrases


@pytest.mark.parametrize(("options", "loaded"), [([], False), (["--hints"], True)])
@pytest.mark.parametrize("mode", [[], ["--json"], ["--word", "a cat"]])
def test_only_asking_for_hints_imports_them_and_they_need_no_package(mode, options, loaded):
    program = f"""import sys, player.cli
assert player.cli.main({mode + options}) == 0
assert ("player.hints" in sys.modules) == {loaded}"""
    command = [sys.executable, "-S", "-c", program]
    subprocess.run(command, cwd=plain.ROOT, input=b"a __\n\n\n", capture_output=True, check=True)


@pytest.mark.parametrize(("board", "word"), [("w_-f_", "wi-fi"), ("y_-y_", "yo-yo")])
def test_it_knows_hyphenated_words(hints, board, word):
    assert hints.advise(board)["phrases"][0]["phrase"] == word
