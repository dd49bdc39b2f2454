"""The shipped hint file."""

import random
import subprocess
import sys

import pytest

from player.hints import load
from tests import plain
from treegen.hinting.packing import unpack_hints
from treegen.wordlist.languages import blocked_words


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
def test_it_reads_the_board(board, letter):
    assert load().guess(board) == letter


def test_the_short_cut_for_one_word_changes_no_guess():
    hints, rng = load(), random.Random(1)
    for secret in ["jazz", "kangaroo", "quixotic", "blorpish", "ox", "syzygy"] * 25:
        guessed = "".join(rng.sample("etaoinsrhldcumzyq", rng.randint(2, 14)))
        board = plain.board_of(secret, guessed)
        assert hints.guess(board, guessed) == next(iter(hints.chances(board, guessed)), None)


def test_it_is_small_credited_and_family_safe():
    hints = load()
    assert len(hints.data) <= 6_000_000
    for source in "wordfreq", "Carnegie Mellon", "WordNet", "GeoNames", "Wiktionary", "Faker":
        assert source in hints.credit
    stems = {word.partition("'")[0] for word in unpack_hints(hints.data).words}
    assert stems.isdisjoint(blocked_words("en"))


@pytest.mark.parametrize(("options", "loaded"), [([], False), (["--solver", "hint"], True)])
@pytest.mark.parametrize("mode", [[], ["--json"], ["--word", "a cat"]])
def test_only_asking_for_hints_imports_them_and_they_need_no_package(mode, options, loaded):
    program = f"""import sys, player.cli
assert player.cli.main({mode + options}) == 0
assert ("player.hints" in sys.modules) == {loaded}"""
    command = [sys.executable, "-S", "-c", program]
    subprocess.run(command, cwd=plain.ROOT, input=b"a __\n\n\n", capture_output=True, check=True)
