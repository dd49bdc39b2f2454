import json
import math
from collections import Counter
from functools import partial

import pytest

import player
import treegen
from tests import plain
from treegen.playing.referee import play
from treegen.playing.solvers import EntropySolver, WordAttack

WORDS = plain.random_list(9, 150, lengths=(2, 3, 4))
LEXICON = treegen.read_words(WORDS, alphabet="abcdefg")


def test_the_entropy_solver_is_the_one_that_the_trees_expand():
    solver, live = EntropySolver(LEXICON), partial(plain.live_guess, WORDS)
    for word in WORDS:
        assert play(solver, word).guesses == plain.guesses(live, word)


def test_hints_are_exact():
    hint = treegen.hint("a__ ____", "g", words=LEXICON)
    slots = [plain.fitting(WORDS, slot, "ag") for slot in ("a__", "____")]
    assert [slot["candidates"] for slot in hint["slots"]] == [len(slot) for slot in slots]
    assert slots[1][hint["slots"][1]["words"][0]["word"]] == max(slots[1].values())
    assert sorted(row["letter"] for row in hint["letters"]) == list("bcdef")
    for row in hint["letters"]:
        missing, bits = 1, 0
        for slot in slots:
            parts, total = Counter(), sum(slot.values())
            for word, weight in slot.items():
                parts[plain.board_of(word, row["letter"])] += weight / total
            missing *= sum(share for board, share in parts.items() if row["letter"] not in board)
            bits -= sum(share * math.log2(share) for share in parts.values())
        assert (row["probability"], row["bits"]) == pytest.approx((1 - missing, bits), abs=1e-6)
    assert hint["guess"] == max(hint["letters"], key=lambda row: row["probability"])["letter"]


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("_AB_ c__", "_ab_ c__"),
        ("?ab? c??", "_ab_ c__"),
        (".ab. c..?", "_ab_ c__?"),
        ("_ab_?", "_ab_?"),
        ("_ a b _ / c _ _", "_ab_ c__"),
        (" _ a b _  c _ ' _ ", "_ab_ c_'_"),
        ("_ ___", "_ ___"),
        ("_ _ _, _ _.", "___,__."),
        ("_ ab _ _", "_ab__"),
        ("_ ab", "_ ab"),
    ],
)
def test_boards_as_people_type_them(typed, board):
    assert treegen.hint(typed, "E, f z", words=LEXICON)["board"] == board


@pytest.mark.parametrize(
    ("board", "missed", "cause"),
    [("a__", "a", "on the board"), ("", "", "no letters"), ("a__", "bcdefg", "every letter")],
)
def test_impossible_hints(board, missed, cause):
    with pytest.raises(player.BoardError, match=cause):
        treegen.hint(board, missed, words=LEXICON)


def test_the_table_hints_where_no_word_fits():
    words = treegen.read_words([a + "qu" + b for a in "abcd" for b in "aeio"])
    hint = treegen.hint("abq_a", words=words)
    assert (hint["slots"][0]["candidates"], hint["guess"]) == (0, "u")


def test_word_attack_follows_its_recipe():
    words = {"cat": 5, "cot": 1, "bat": 2, "tribe": 1, "trice": 9, "uu": 1}
    solver = WordAttack(treegen.read_words(words))
    assert [solver.guess("___", "eiou"[:n]) for n in range(5)] == list("eioua")
    assert solver.guess("_at", "at") == "c"
    assert solver.guess("_at t____", "at") == "c"  # the word with the least share of blanks
    assert solver.guess("_a_ t_ibe", "atibe") == "r"
    assert solver.guess("a_a_ t_i__", "ati") == "r"  # no word fits the first
    assert solver.guess("a_a_", "a") == "t"  # no clue, so the commonest letter


def test_the_referee_shows_only_the_board():
    seen = []

    class Spy:
        alphabet = "abc"

        def guess(self, board, guessed):
            seen.append((board, guessed))
            return "cba"[len(guessed)]

    assert play(Spy(), "a'b 2a") == ("cba", 1)
    assert seen == [("_'_ 2_", ""), ("_'_ 2_", "c"), ("_'b 2_", "cb")]


def test_eval_agrees_with_a_plain_replay():
    data = plain.built(WORDS, fallback=500)
    secrets = {"abc defg": 3, "gag": 1} | dict(list(WORDS.items())[:20])
    misses = {secret: plain.misses(player.load(data).guess, secret) for secret in secrets}
    found, total = treegen.evaluate(data, secrets, lives=2), sum(secrets.values())
    assert found["games"] == len(secrets)
    assert found["win_rate"] == round(sum(secrets[s] for s in secrets if misses[s] < 2) / total, 6)
    assert found["mean_misses"] == round(sum(secrets[s] * misses[s] for s in secrets) / total, 6)


@pytest.mark.parametrize("solver", ["tree", "entropy", "hint", "word-attack"])
def test_every_solver_plays_phrases_and_unlisted_words(treegen_cli, solver):
    treegen_cli("build", "--words", plain.EXAMPLE_WORDS, "--fallback", "2K", "--out", "t")
    secrets = "THE CAT'S WATER\nglyph\nan apple, 2 stones\n"
    result = treegen_cli(
        "eval", "t", "-", "--solver", solver, "--lives", 26, "--json", stdin=secrets
    )
    assert json.loads(result.stdout).items() >= {"games": 3, "win_rate": 1.0}.items()


def test_hint_from_the_default_list(treegen_cli):
    output = treegen_cli("hint", "D O N ' _  _ P P L E", "--missed", "s").stdout
    assert "Board: don'_ _pple" in output
    assert "apple" in output


def test_eval_counts_what_it_cannot_play(treegen_cli):
    treegen.save(treegen.build(["cat", "dog", "toad"]), "t")
    for options, games in (([], 3), (["--length", 3], 2), (["--language", "en"], 3)):
        result = treegen_cli("eval", "t", "-", "--json", *options, stdin="cat\ndog\nкот\ntoad\n")
        assert json.loads(result.stdout).items() >= {"games": games, "skipped": 1}.items()


def test_a_live_solver_needs_the_list_of_a_pruned_file():
    data = plain.built(WORDS, strategy="entropy", max_bytes=400)
    with pytest.raises(treegen.TreegenError, match="build-hints"):
        treegen.evaluate(data, WORDS, solver="hint")
    assert treegen.evaluate(data, WORDS, solver="hint", words=WORDS)["games"] == len(WORDS)


def test_an_over_long_phrase_is_skipped_and_counted(treegen_cli):
    treegen.save(plain.built(["hot", "dog"]), "t")
    secrets = "hot dog\n" + "very long " * 120 + "\n"
    result = treegen_cli("eval", "t", "-", "--solver", "hint", "--json", stdin=secrets)
    assert json.loads(result.stdout).items() >= {"games": 1, "skipped": 1, "win_rate": 1}.items()


def test_hint_shows_how_it_read_the_board_and_whole_phrases(treegen_cli):
    result = treegen_cli("hint", "S T A R / _ A R S")
    assert "read as STAR _ARS" in result.stderr
    assert result.stdout.endswith(">99.9%  star wars\n")


@pytest.mark.parametrize(
    ("arguments", "board"),
    [
        (["-a---a-"], "_a___a_"),
        (["--missed", "e", "--p-"], "__p_"),
        (["-h---", "--missed=e"], "_h___"),
        (["h-ngm-n"], "h_ngm_n"),
        (["jack-in-the-bo?"], "jack-in-the-bo_"),
        (["y_-y_"], "y_-y_"),
        (["wh--?"], "wh__?"),
    ],
)
def test_dashes_are_blanks_unless_they_are_hyphens(treegen_cli, arguments, board):
    assert json.loads(treegen_cli("hint", "--json", *arguments).stdout)["board"] == board


def test_a_letter_given_free_may_hide_elsewhere(treegen_cli):
    arguments = ["hint", "-a----", "--words", "-"]
    assert "--free" in treegen_cli(*arguments, stdin="banana\n").stdout
    assert "banana 100.0%" in treegen_cli(*arguments, "--free", "a", stdin="banana\n").stdout
