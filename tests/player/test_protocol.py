import io
import json
import subprocess
import sys

import pytest

import player
from player import protocol
from tests import plain


@pytest.fixture
def ask():
    """Send one line to a real process and wait for its answer, which shows that it flushes."""
    with subprocess.Popen(
        [sys.executable, "-m", "player", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:

        def ask(line=None, **request):
            process.stdin.write((json.dumps(request).encode() if line is None else line) + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield ask
    assert process.returncode == 0


def test_a_word_among_the_guessed_letters_is_refused(ask):
    assert ask(state="_pp__", guessed="p, e") == ask(state="_pp__", guessed="pe")
    assert "'apple' is not one letter" in ask(state="_pp__", guessed="p,apple")["error"]


def test_a_board_that_is_escaped_for_markdown_plays_as_the_plain_one(ask):
    assert ask(state=r"\_pp\_e", guessed="") == ask(state="_pp_e", guessed="")
    assert ask(state=r"\_ p p \_ e", guessed="")["board"] == "_pp_e"


BAD_LINES = [
    b"",
    b"{",
    b"[]",
    b"\xff\xfe\xfd",
    b"[" * 50_000,
    b"x" * 200_000,
    b'{"state": 5}',
    b'{"status": "ONGOING"}',
    b'{"state": "*pp**", "status": "ONGOING"}',
    b'{"state": "__", "status": "SLEEPY"}',
    b'{"state": "__", "remaining_guesses": "3"}',
    b'{"state": "__", "remaining_guesses": -4}',
    b'{"state": "__", "remaining_guesses": -1, "guessed": "e", "status": "ALIVE"}',
    b'{"state": "__", "remaining_guesses": 2.5}',
    b'{"state": "__", "remaining_guesses": true}',
    b'{"state": "\\u0436_", "token": 0}',
]


def test_interleaved_games_survive_repeats_and_bad_lines(ask):
    secrets = ["apple", "don't panic", "zyzzyvas", "jazz"]
    guessed, bad = [""] * len(secrets), list(BAD_LINES)
    for _ in range(26):
        for token, secret in enumerate(secrets):
            request = {
                "state": plain.board_of(secret, guessed[token]),
                "remaining_guesses": 26 - len(set(guessed[token]) - set(secret)),
                "status": "ALIVE",
                "token": token,
                "colour": ["ignored"],
            }
            answer = ask(**request)
            if bad:
                assert list(ask(bad.pop())) == ["error"]
            assert ask(**request) == answer
            guessed[token] += answer["guess"] or ""
    assert guessed == [plain.guesses(player.load().guess, secret) for secret in secrets]


def test_games_end_and_restart(ask):
    first = ask(state="_____", remaining_guesses=6)
    second = ask(state="_____", remaining_guesses=5)
    assert first != second
    assert ask(state="_____", remaining_guesses=6) == first  # lives came back
    assert ask(state="____", remaining_guesses=5)["guess"] == player.load().guess("____")
    for status in ("WIN", "LOSE", "FREE", "dead"):
        assert ask(state="_____", remaining_guesses=6) == first
        assert ask(state="_____", remaining_guesses=0, status=status) == {"guess": None}
    assert [ask(state="_____"), ask(state="_____")] == [first, second]  # no count, so a miss


def test_guessed_makes_a_request_stateless_and_case_follows_the_board(ask):
    first = ask(state="_____", remaining_guesses=6)
    letter = player.load().guess("_pp__", "pe")
    assert ask(state="_PP__", guessed="pe") == {"guess": letter.upper()}
    assert ask(state="_Pp__", guessed="PE") == {"guess": letter}
    assert ask(state="_____", remaining_guesses=5) != first


def test_only_recent_games_are_remembered(monkeypatch):
    monkeypatch.setattr(protocol, "MAX_GAMES", 2)
    lines = [json.dumps({"state": "_____", "token": token}) for token in "abacab"]
    output = io.StringIO()
    protocol.serve(player.load(), io.BytesIO("\n".join(lines).encode()), output)
    a1, b1, a2, _, a3, b2 = output.getvalue().splitlines()
    assert len({a1, a2, a3}) == 3
    assert b2 == b1


def test_a_spaced_out_board_is_one_word_and_the_answer_says_so(ask):
    guess = player.load().guess
    assert ask(state="_ p p _ e", guessed="") == {"guess": guess("_pp_e"), "board": "_pp_e"}
    assert ask(state="_ p p _ e", guessed="", spaced=True) == {"guess": guess("_pp_e")}
    assert ask(state="_ _ _", guessed="", spaced=False) == {"guess": guess("_ _ _")}
    assert "true or false" in ask(state="_ _ _", spaced="yes")["error"]
    played = plain.guesses(lambda board, _: ask(state=" ".join(board))["guess"], "jazz")
    assert played == plain.guesses(guess, "jazz")


@pytest.mark.parametrize("secret", ["i am a", "a b c of", "x y z of a", "c s lewis", "ac/dc"])
def test_phrases_of_short_words_stay_phrases(ask, secret):
    played = plain.guesses(lambda board, _: ask(state=board)["guess"], secret)
    assert played == plain.guesses(player.load().guess, secret)


def test_long_tokens_keep_games_apart_in_little_memory():
    games = {}
    for end in "aba":
        request = {"state": "_____", "token": "x" * 60_000 + end}
        protocol._respond(player.load(), games, request)
    assert [len(turn.guessed) for turn in games.values()] == [0, 1]
    assert max(map(len, games)) < 100


def test_hints_answer_and_advise():
    lines = '{"state": "H O T / _ O G"}\n{"state": "elep_ant", "guessed": "h", "advise": true}\n'
    command = [sys.executable, "-m", "player", "--json", "--hints"]
    first, second = map(
        json.loads, subprocess.check_output(command, input=lines.encode()).splitlines()
    )
    assert first == {"guess": "D", "board": "HOT _OG"}
    assert second["doubt"] == {"letter": "h", "word": "elephant"}
    assert (len(second["letters"]), second["letters"][0]["letter"]) == (3, second["guess"])


def _served(trees, *requests):
    output = io.StringIO()
    protocol.serve(trees, io.BytesIO("\n".join(map(json.dumps, requests)).encode()), output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.mark.parametrize("state", ["h-ngm-n", "h*ngm*n", "h?ngm?n", "h.ngm.n", "-a---a-", "----"])
@pytest.mark.parametrize("more", [{}, {"guessed": "hngme"}, {"remaining_guesses": 3}])
def test_a_board_with_other_blanks_is_not_taken_for_finished(state, more):
    (answer,) = _served(player.load(), {"state": state, **more})
    assert "no blank" in answer["error"] and "_" in answer["error"]


@pytest.mark.parametrize("secret", ["jack-o-lantern", "who me?"])
def test_a_finished_board_may_hold_those_characters(ask, secret):
    expected = plain.guesses(player.load().guess, secret)
    assert plain.guesses(lambda board, _: ask(state=board)["guess"], secret) == expected
    assert ask(state=secret, guessed=expected) == {"guess": None}


def test_a_game_of_a_mix_stays_on_its_tree():
    mix = player.load(plain.ROOT / "tests/golden/mix.msgpack")
    misses = [{"state": "____", "remaining_guesses": left} for left in (6, 6, 5, 4, 4, 3)]

    def played(*requests):
        return "".join(answer["guess"] for answer in _served(mix, *requests))

    def walked(seed):
        return "".join(mix.walk(4, [0] * turn, seed) for turn in (0, 0, 1, 2, 2, 3))

    for seed in range(20):
        assert played(misses[0] | {"seed": seed}, *misses[1:]) == walked(seed)
    unseeded = {played(*misses) for _ in range(100)}
    assert len(unseeded) > 1 and unseeded <= set(map(walked, range(3000)))
    assert "whole number" in _served(mix, {"state": "____", "seed": -1})[0]["error"]
