"""The chat bot, restarted between messages."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import player
from tests import plain


@pytest.fixture
def say(tmp_path):
    def say(*lines):
        command = [sys.executable, "-S", plain.ROOT / "examples/chat_bot.py", tmp_path / "db"]
        env = os.environ | {"PYTHONPATH": str(plain.ROOT)}
        text = "".join(line + "\n" for line in lines)
        return subprocess.check_output(command, input=text, env=env, encoding="utf-8").splitlines()

    return say


def _game(user, secret):
    """Each message of a game with its reply."""
    guesses = plain.guesses(player.load().guess, secret)
    for turn in range(len(guesses) + 1):
        board = plain.board_of(secret, guesses[:turn])
        message = f"new {board}" if not turn else board if guesses[turn - 1] in secret else "No"
        won = board == secret
        reply = f"I win: {secret}!" if won else f"{board}: is there any {guesses[turn]}?"
        yield f"{user}: {message}", f"@{user} {reply}"


def test_two_games_go_on_across_restarts(say):
    games = [list(_game("a", "elephant")), list(_game("b", "good-morning"))]
    for turn in range(max(map(len, games))):
        messages, replies = zip(*(game[turn] for game in games if game[turn:]), strict=True)
        assert say(*messages) == list(replies)


def test_a_lost_game_takes_no_answer_but_can_be_taken_back(say):
    replies = say("a: new _____", *["a: no"] * 7)
    assert all("You win" in reply for reply in replies[6:]) and "?" in replies[5]
    assert say("a: undo") == [replies[5]]


def test_nonsense_and_damage_lose_no_other_game(say, tmp_path):
    replies = say("a: hello", "a: new ____", "b: new ____", "a: undo", "a: 123", "a: new ?", "")
    assert ["Say `new" in reply for reply in replies] == [True, False, False] + [True] * 4
    with closing(sqlite3.connect(tmp_path / "db")) as games, games:
        games.execute("UPDATE games SET state = state || '0' WHERE user = 'b'")
    damaged, _, undone = say("b: no", "a: no", "a: undo")
    assert "damaged" in damaged and undone == replies[1]
