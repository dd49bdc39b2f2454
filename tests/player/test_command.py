import io

import pytest

import player
from player.cli import main
from tests import plain

WORDS = {"cat": 4, "cot": 2, "dot": 1}  # the tree asks a, and after a miss, c


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    path = tmp_path / "trees"
    path.write_bytes(plain.built(WORDS))

    def run(*arguments, typed="", code=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["--trees", str(path), *arguments]) == code
        return "".join(capsys.readouterr())

    return run


def test_a_game_is_shown_move_by_move(run):
    lines = run("--word", "DOT").splitlines()
    assert "".join(line[0] for line in lines[1:-1]) == "acdot"
    assert lines[-1] == "Won. Guesses: 5, misses: 2, lives: 6."
    assert "Lost" in run("--word", "dot", "--lives", "2")
    assert "lacks z; see --alphabet in treegen build.\nLost" in run("--word", "caz")


def test_the_shipped_trees_are_the_default(capsys):
    assert main(["--word", "apple"]) == 0
    assert f"misses: {plain.misses(player.load().guess, 'apple')}," in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("3\n2\ny\n", "cat"),
        ("___\n_ A _\ny\n", "cat"),
        ("3\n\nc__\nyes\n", "cot"),
        ("3\n2\nundo\nno\n0\ny\n", "dot"),
        ("x\n99\n3\nundo\n7\n_t_\n__\n2\ny\n", "cat"),
        ("3\n2\nn\n\n\n\n1,3\n", "dad"),  # unlisted: it tries c, o and t before d
    ],
)
def test_it_guesses_the_word_you_think_of(run, typed, word):
    assert f"It is {word}." in run(typed=typed)


def test_losing_can_be_undone_and_input_may_end_early(run):
    assert "It is cat." in run("--lives", "1", typed="3\n\nundo\n2\ny\n")
    assert "It is" not in run(typed="3\n")


def test_errors_are_one_line(run, tmp_path):
    assert "whole word" in run("--word", "c_t", code=1)
    assert "No such file" in run("--trees", str(tmp_path / "missing"), code=1)
    assert "not a hangman tree file" in run("--trees", __file__, code=1)
    assert "\x1b" not in run("--word", "cat\x1b[2")


def test_options(run):
    assert run("--word=dot", "--lives=2") == run("--lives", "2", "--word", "dot")
    assert "Examples:" in run("-h")
    assert "version 1." in run("--version")
    for arguments in ("--wrd x", "--word", "--lives 0", "--lives x", "--json=1", "--json --word a"):
        assert "see hangman-player --help" in run(*arguments.split(), code=2)
