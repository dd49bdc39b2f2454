import io
from functools import partial
from importlib.metadata import version

import pytest

import player
import treegen
from player.cli import main
from tests import plain
from treegen.hinting import build_hints

WORDS = {"cat": 4, "cot": 2, "dot": 1}  # the tree asks a, and after a miss, c


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    path = tmp_path / "trees"
    path.write_bytes(treegen.build(treegen.read_words(WORDS, alphabet="acdot"), fallback=0))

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
    assert f"version {version('hangman-treegen')}" in run("--version")
    for arguments in ("--wrd x", "--word", "--lives 0", "--lives x", "--json=1", "--json --word a"):
        assert "see hangman-player --help" in run(*arguments.split(), code=2)


def test_the_walk_says_once_where_hints_play_better(run):
    for arguments, typed in ([], "3 3\n\n\n"), ([], "c__\n\n\n"), (["--word", "cat dot"], ""):
        assert run(*arguments, typed=typed).count("--hints") == 1
    assert "--hints" not in run(typed="3\n\n") + run("--word", "cat")


def test_the_advice_on_hints_can_be_followed(run, hinted):
    assert "better: add --hints." in run("--trees", "en-24k", "--word", "a cat")
    assert "Won" in run("--trees", "en-24k", "--word", "a cat", "--hints")
    assert "`treegen build-hints`, and pass it as --hints FILE." in run("--word", "cat dot")
    assert "Note" not in hinted("--word", "cat dot", "--lives", "3")


def test_it_says_when_the_file_has_no_tree_for_a_length(run):
    assert "no tree for length 4, so" in run("--word", "toad")
    assert "no tree for length 2, 4, so" in run(typed="4 3 2\n")
    assert "Note" not in run("--word", "cat")


def test_it_says_when_a_game_has_fewer_lives_than_the_trees_were_built_for(run):
    assert "built for 6 lives, and this game has 2" in run("--word", "cat", "--lives", "2")
    assert "Note" not in run("--word", "cat", "--lives", "7")


def test_a_word_is_not_taken_for_missed_letters(hinted):
    shown = hinted(typed="c_t\na, dog\nc_t\na\ny\n")
    assert "'dog' is not one letter" in shown and "It is cot. Misses: 1." in shown


def test_a_spaced_out_board_is_read_back(run):
    assert "read as c_t, since" in run(typed="c _ t\n")
    assert "It is cat." in run(typed="? ? ?\n.a.\ny\n")


@pytest.fixture
def hinted(run, tmp_path):
    (tmp_path / "hints").write_bytes(build_hints({"cat": 9, "cot": 4, "dog": 1}, ["hot dog"]))
    return partial(run, "--hints", str(tmp_path / "hints"))


def test_hints_show_their_thinking(hinted):
    shown = hinted("--word", "hot dog")
    for line in "letters: ", "___: hot ", "phrases: hot dog ", "hot dog?", "Won.":
        assert line in shown
    assert "--hints" not in shown


def test_hints_join_a_game_with_its_misses(hinted):
    assert "It is cot. Misses: 2." in hinted(typed="c_t\na, g\ny\n")


def test_none_is_no_list_of_missed_letters(hinted):
    assert "It is cot. Misses: 0." in hinted(typed="co_\nNone\ny\n")


def test_a_question_of_yes_or_no_says_what_it_takes(hinted):
    shown = hinted(typed="co_\ng\n\n3\nYes\n")
    assert shown.count("answer y or n") == 2
    assert "It is cot." in shown


def test_a_small_chance_is_not_shown_as_none(hinted):
    shown = hinted("--word", "cat")
    assert " <1%" in shown
    assert " 0%" not in shown


def test_a_wrong_answer_is_asked_about_and_mended(hinted):
    shown = hinted("--lives", "2", typed="c_t\no\nn\n\nn\n2\n")  # a false no to a
    assert "but cat nearly does. Was your answer about 'a' right?" in shown
    assert "It is cat. Misses: 1." in shown


def test_confirmed_answers_stand_and_undo_outlives_a_mend(hinted):
    shown = hinted(typed="c_t\nao\ny\ny\n2\n")
    assert shown.count("nearly does") == 2
    assert "It is c" in shown
    shown = hinted(typed="c_t\no\nn\n\nn\nundo\n")
    assert "nothing to undo" in shown


def test_hint_options(run):
    assert "treegen build-hints" in run("--hints", "--json", code=2)  # with one's own trees
    assert "no such option" in run("--solver", "hint", code=2)
    assert "not a hangman hint file" in run("--hints", __file__, code=1)


def test_a_seed_repeats_a_game_of_a_mix(run):
    command = "--trees", str(plain.ROOT / "tests/golden/mix.msgpack"), "--word", "bear"
    games = [[run(*command, "--seed", str(seed)) for seed in range(8)] for _ in range(2)]
    assert games[0] == games[1] and len(set(games[0])) > 1
    assert "0 to 4294967295" in run(*command, "--seed", "4294967296", code=2)


@pytest.mark.parametrize(("language", "word"), [("el", "οδος"), ("he", "שלום")])
def test_words_are_shown_with_their_final_letters(run, tmp_path, language, word):
    words = treegen.read_words([word], language=language)
    (tmp_path / "trees").write_bytes(treegen.build(words, fallback=0))
    (tmp_path / "hints").write_bytes(build_hints(words))
    for options in [], ["--hints", str(tmp_path / "hints")]:
        assert f"Is it {word}? (y/n) It is {word}." in run(*options, typed="4\ny\n")
        assert f"hit   {word}\nWon" in run(*options, "--word", word)
