import random
import subprocess
import sys
from string import ascii_lowercase

import pytest

import player
import treegen
from tests import plain

WORDS = plain.random_list(3, 200, lengths=(3, 4, 5))
TREES = player.load(plain.built(WORDS, fallback=600))


def test_a_game_a_board_and_a_walk_give_the_same_letters():
    for secret in [*WORDS, *plain.random_list(4, 60, lengths=(2, 4, 7))]:
        game, patterns = TREES.game(len(secret)), []
        while letter := game.guess():
            assert letter == TREES.guess(game.board, game.guessed[::-1])
            assert letter == TREES.walk(len(secret), patterns)
            patterns.append(int("".join(str(int(char == letter)) for char in secret), 2))
            game.answer(plain.board_of(secret, game.guessed + letter))
        assert (game.board, TREES.walk(len(secret), patterns)) == (secret, None)
        assert game.misses == patterns.count(0)


def test_a_running_phrase_game_and_a_fresh_board_give_the_same_letters():
    rng, words = random.Random(1), [*WORDS, *plain.random_list(5, 200, lengths=(2, 3, 4, 5))]
    for _ in range(300):
        secret = " ".join(rng.sample(words, rng.randint(2, 3)))
        game = TREES.game(plain.board_of(secret, ""))
        while letter := game.guess():
            assert letter == TREES.guess(game.board, game.guessed)
            game.answer(plain.board_of(secret, game.guessed + letter))


def test_a_game_tells_the_word_once_it_is_the_only_candidate():
    for secret in WORDS:
        game = TREES.game(len(secret))
        while letter := game.guess():
            known = len(plain.fitting(WORDS, game.board, game.guessed)) == 1
            assert game.word == (secret if known else None)
            game.answer(plain.board_of(secret, game.guessed + letter))


def test_letters_guessed_out_of_order_only_shorten_the_path():
    rng = random.Random(0)
    for secret in WORDS:
        early = "".join(rng.sample("abcdefg", 3))
        rest = [letter for letter in plain.guesses(TREES.guess, secret) if letter not in early]
        board = plain.board_of(secret, early)
        assert TREES.guess(board, early) == (rest[0] if "_" in board else None)


def test_with_no_tree_and_no_table_letters_go_by_frequency():
    trees = player.load(plain.built({"bbc": 1, "cbd": 1, "bac": 90}, fallback=0))
    assert plain.guesses(trees.guess, "dddddddd") == "bcad"


def test_a_phrase_takes_certain_letters_first_and_then_adds_the_odds():
    words = {"ab": 7, "cd": 3, "xyz": 6, "qrs": 5, "xyzz": 6, "qrst": 5, "mmmmm": 1}
    trees = player.load(plain.built(words, strategy="likeliest", fallback=0))
    assert trees.guess("__, ___!") == "a"
    assert trees.guess("__ ___-____") == "x"
    assert trees.guess("__ ___ ____ 7 _____") == "m"


def test_boards_may_show_capitals_and_folded_or_decomposed_accents():
    trees = player.load(treegen.build(treegen.read_words(["élève", "cœur"], fold_accents=True)))
    assert trees.game("É_e\u0300_E").word == "eleve"
    assert trees.game("Cœ__").word == "coeur"


@pytest.mark.parametrize(
    ("board", "guessed", "cause"),
    [
        ("", "", "no letters and no blanks"),
        ("?-.", "", "no letters and no blanks"),
        ("_é_", "", "not in this file's alphabet"),
        ("a__", ascii_lowercase, "every letter has been guessed"),
        ("_" * 65, "", "at most 64"),
        ("_ " * 600, "", "at most 1024"),
    ],
)
def test_impossible_boards(board, guessed, cause):
    with pytest.raises(player.BoardError, match=cause):
        TREES.guess(board, guessed)


def test_a_missed_letter_outside_the_alphabet_changes_nothing():
    assert TREES.guess("____", "xaz") == TREES.guess("____", "a")


def test_a_wrong_answer_is_refused_and_changes_nothing():
    game = TREES.game(4)
    letter = game.guess()
    other = "a" if letter != "a" else "b"
    for board in ("___", other + "___", "__ _"):
        with pytest.raises(player.BoardError):
            game.answer(board)
    assert (game.board, game.guessed, game.guess()) == ("____", "", letter)


@pytest.mark.parametrize("patterns", [[0b1000], [-1], [0b100, 0b110], [0b111, 0]])
def test_impossible_patterns(patterns):
    with pytest.raises(player.BoardError):
        TREES.walk(3, patterns)


def test_a_pattern_of_64_bits_may_be_signed():
    trees = player.load(plain.built({"a" * 63 + "b": 9, "c" + "a" * 63: 1}, strategy="likeliest"))
    assert trees.walk(64, [-2]) == trees.walk(64, [2**64 - 2]) == "b"


def test_the_shipped_trees_need_only_the_standard_library():
    script = "import player; print(player.load().guess('_pp__', 'pe'))"
    result = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=plain.ROOT, capture_output=True, text=True
    )
    assert result.stdout == player.load().guess("_pp__", "pe") + "\n", result.stderr
