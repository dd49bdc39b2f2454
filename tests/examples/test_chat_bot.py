"""The chat bot, whose only memory is its database."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import player
import treegen
from examples import chat_bot
from tests import plain


@pytest.fixture
def games():
    with closing(sqlite3.connect(":memory:")) as games:
        games.execute("CREATE TABLE games (user TEXT PRIMARY KEY, state TEXT)")
        yield games


@pytest.fixture
def say(games):
    return lambda *messages, user="a": [chat_bot.reply(games, user, each) for each in messages]


def _game(secret):
    """Each message of a game with its reply."""
    guesses = plain.guesses(player.load().guess, secret)
    for turn in range(len(guesses) + 1):
        board = plain.board_of(secret, guesses[:turn])
        message = f"new {board}" if not turn else board if guesses[turn - 1] in secret else "No"
        yield message, "I win!" if board == secret else f"`{board}`: is there any {guesses[turn]}?"


@pytest.mark.smoke
def test_two_games_go_on_across_a_restart_with_only_the_player(tmp_path):
    first, second = list(_game("elephant")), list(_game("good-morning"))
    command = [sys.executable, "-S", plain.ROOT / "examples/chat_bot.py", tmp_path / "db"]
    env = os.environ | {"PYTHONPATH": str(plain.ROOT)}
    for turns in (slice(2), slice(2, None)):
        lines = [("a", *turn) for turn in first[turns]] + [("b", *turn) for turn in second[turns]]
        text = "".join(f"{user}: {message}\n" for user, message, _ in lines)
        output = subprocess.check_output(command, input=text, env=env, encoding="utf-8")
        assert output.splitlines() == [reply for *_, reply in lines]


def test_lengths_start_a_game(say):
    assert say("new 5", "New  3’1 2-4") == say("new _____", "new `___'_ __-____`")
    assert all("Sorry" in reply for reply in say("new 0", "new 65", "new 999999999", "new ?"))


@pytest.mark.parametrize("text", ["@everyone", "<@&12>", "x.io/y", "**hi**", "\x1b[2J", "жук"])
@pytest.mark.parametrize("start", ["new 5", "swap", "hello"])
def test_no_reply_quotes_a_message(text, start, say, monkeypatch):
    monkeypatch.setattr(treegen, "draw", lambda *_, **__: ["otter"])
    say(start)
    for reply in say(text, f"_____ {text}", f"new {text}", f"new _ {text}", f"swap {text}"):
        assert reply.endswith(chat_bot.HELP) and text.lower() not in reply


def test_a_lost_game_takes_no_answer_but_can_be_taken_back(say):
    replies = say("new 5", *["no"] * 7)
    assert all("You win" in reply for reply in replies[6:]) and "?" in replies[5]
    assert say("undo") == [replies[5]]


def test_damage_loses_no_other_game(say, games):
    first = say("new 4") + say("new 4", user="b")
    games.execute("UPDATE games SET state = state || '0' WHERE user = 'b'")
    assert "Sorry" in say("no", user="b")[0] and say("no", "undo")[1] == first[0]


def test_with_the_roles_swapped_it_referees_its_word(say, monkeypatch):
    monkeypatch.setattr(treegen, "draw", lambda difficulty: [{"easy": "cafe"}[difficulty]])
    replies = say("swap easy", "É", "z", "z", "c", "a", "f", "x")
    assert replies[:4] == [
        f"`{board}`: pick a letter. Lives: {lives}."
        for board, lives in [("____", 6), ("___e", 6), ("___e", 5), ("___e", 5)]
    ]
    assert replies[6] == replies[7] and replies[6].startswith("You win: `cafe`")
    assert say("swap easy", *"qwrtyu", "c")[-2:] == ["I win: `cafe`!"] * 2


@pytest.mark.slow
def test_it_draws_a_real_word(say):
    assert say("swap")[0].startswith("`___")
