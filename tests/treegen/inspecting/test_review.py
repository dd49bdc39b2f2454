"""The review of a person's game, against counting the words that fit."""

import json
import random

import pytest

import treegen
from player.hints import Hints
from tests.plain import board_of, built, fitting
from treegen.format.container import unpack

PETS = {"cat": 6, "cot": 3, "dot": 1}


def check_chances(review, secret, weights, within=0.005):
    """The solver keeps a little weight for a word that is not listed."""
    guessed = ""
    for move in review["guesses"]:
        fits = fitting(weights, board_of(secret, guessed), guessed)
        chances = {
            letter: sum(n for word, n in fits.items() if letter in word) / sum(fits.values())
            for letter in {*"".join(fits), move["guess"]} - set(guessed)
        }
        assert move["chance"] == pytest.approx(chances[move["guess"]], abs=within)
        assert move["best_chance"] == pytest.approx(chances[move["best"]], abs=within)
        assert move["best_chance"] == pytest.approx(max(chances.values()), abs=within)
        guessed += move["guess"]
        assert (move["board"], move["hit"]) == (board_of(secret, guessed), guessed[-1] in secret)
        assert move["misses"] == len(set(guessed) - set(secret))


@pytest.mark.parametrize("seed", range(2))
def test_a_users_file_is_judged_on_its_own_words_or_the_given_list(trees, words, seed):
    rng = random.Random(seed)
    secret = rng.choice(sorted(word for word in words if len(set(word)) > 3))
    guesses = "".join(rng.sample([c for c in "abcdefghijkl" if c != secret[0]], 5))
    alone = treegen.explain(trees.entropy, secret, guesses=guesses)["review"]
    check_chances(alone, secret, words, within=0.05)  # stored weights are coarse
    listed = treegen.explain(trees.pruned, secret, guesses=guesses, words=trees.list)["review"]
    check_chances(listed, secret, words, within=0.02)
    assert "the file's own list" in alone["assumes"] and "the given list" in listed["assumes"]


def test_a_file_that_does_not_know_its_weights_says_that_it_assumes_equal_ones(trees, with_meta):
    data = trees.entropy.read_bytes()
    data = with_meta(data, {"stats": unpack(data).meta["stats"]})
    review = treegen.explain(data, "face", guesses="a")["review"]
    assert review["assumes"] == "the file's own list, each as likely as another"


def test_a_pruned_file_of_a_built_in_list_is_judged_on_all_of_it():
    words = treegen.read_words(language="is", lengths=[3])
    data = treegen.build(words, strategy="entropy", max_bytes=1200)
    review = treegen.explain(data, "Hús.", guesses="AÐÚ")["review"]
    moves = [move | {"board": move["board"].rstrip(".")} for move in review["guesses"]]
    check_chances({"guesses": moves}, "hús", words.weights(), within=0.03)
    assert review["assumes"] == "the built-in list, weighted as people pick them"


def test_english_files_are_judged_by_the_shipped_hints():
    data = treegen.build(treegen.read_words(lengths=[2]), fallback=0)
    review = treegen.explain(data, "hot dog", guesses="hotgd")["review"]
    assert review["won"] and review["guesses"][-1]["best"] == "d"
    assert "as people pick them" in review["assumes"]


def test_a_hint_file_can_judge(treegen_cli, tmp_path):
    (tmp_path / "t").write_bytes(built(list(PETS)))
    (tmp_path / "h").write_bytes(hints := treegen.build_hints(PETS))
    text = treegen_cli("explain", "t", "dot", "--guesses", "a", "--hints", "h", "--json").stdout
    (move,) = json.loads(text)["review"]["guesses"]
    assert move["chance"] == round(Hints(hints).chances("___")["a"], 6) > 0.5


@pytest.mark.parametrize(
    ("arguments", "sentences"),
    [
        (["tco"], ["Won, with 0 misses", "2 c hit 66.7% the best", "Every guess was the best"]),
        (["A, a Z t"], ["2 z miss 2 0.0%", "3 t hit", "Unfinished, with 2 misses", "100.0 points"]),
        (["adcot", "--lives", 2], ["1 a miss 1 33.3% t 100.0%", "Lost at guess 2"]),
    ],
)
def test_the_text(treegen_cli, tmp_path, arguments, sentences):
    (tmp_path / "t").write_bytes(built(list(PETS)))
    text = " ".join(treegen_cli("explain", "t", "cot", "--guesses", *arguments).stdout.split())
    assert [part for part in [*sentences, "The chances assume"] if part not in text] == []


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("entropy", ["--guesses", "1,"], "the letters in the order"),
        ("entropy", ["--guesses", "faceb"], "spelt out before b"),
        ("entropy", ["--hints", "h"], "give its --guesses"),
        ("pruned", ["--guesses", "a"], "treegen build-hints"),
    ],
)
def test_refusals(trees, treegen_cli, name, options, message):
    assert message in treegen_cli("explain", getattr(trees, name), "face", *options, code=1).stderr


def test_a_word_among_the_guesses_is_not_taken_for_letters(trees, treegen_cli):
    result = treegen_cli("explain", trees.entropy, "face", "--guesses", "e,fig", code=1)
    assert "'fig' is not one letter" in result.stderr
