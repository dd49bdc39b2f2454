"""The commands among other people's files, shells and code pages."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

import player
import treegen
from tests.plain import EXAMPLE_WORDS, ROOT, built
from tests.toolchains import posix_only
from treegen.building import driver
from treegen.cli import main


def python(folder, *arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    result = subprocess.run(command, cwd=folder, env=env, input=b"", capture_output=True)
    assert result.returncode == 0, result.stderr.decode(errors="replace")
    return result


@pytest.mark.parametrize("own", ["player.py", "player/__init__.py"])
def test_a_module_that_hides_the_player_is_named(tmp_path, own):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("NAME = 'theirs'", "utf-8")
    script = "try: import treegen\nexcept ImportError as error: print(error)"
    assert f"{tmp_path / own} hides" in python(tmp_path, "-c", script).stdout.decode()


def test_windows_expands_wildcards_in_files_but_not_in_boards(tmp_path, monkeypatch, capsys):
    (tmp_path / "cats").write_text("cats\ndogs\n", "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))

    def typed(*arguments):
        monkeypatch.setattr(sys, "argv", ["treegen", *arguments])
        main(standalone_mode=False)
        return capsys.readouterr().out

    assert json.loads(typed("hint", "?a??", "--json"))["board"] == "_a__"
    assert "dogs" in typed("words", "?a??")


def test_treegen_raises_the_players_own_errors():
    with pytest.raises(player.TreeFileError):
        treegen.stats(b"not a tree")


def test_ctrl_c_outside_a_search_exits_130(treegen_cli, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(driver, "build_with", interrupted)
    treegen_cli("build", "--words", EXAMPLE_WORDS, code=130)
    assert os.listdir() == []


@posix_only
def test_a_tree_on_standard_output_is_only_the_tree(tmp_path):
    result = python(
        tmp_path, "-m", "treegen", "build", "--words", EXAMPLE_WORDS, "--out", "/dev/stdout"
    )
    assert result.stdout == built(EXAMPLE_WORDS)
    assert b"Wrote" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "treegen build --language ru --length 5 --top 50",
        "treegen hint _____ --language ru --top 500",
        "player --trees ru --word время",
        "player --trees ru --word другое",
    ],
)
def test_a_code_page_that_lacks_the_letters(tmp_path, command):
    (tmp_path / "ru").write_bytes(built(["время", "слово"]))
    assert rb"\u04" in python(tmp_path, "-m", *command.split(), PYTHONIOENCODING="cp1252").stdout


def test_a_printed_command_is_quoted_for_windows(treegen_cli, monkeypatch):
    from treegen.cli import shell

    monkeypatch.setattr(shell.sys, "platform", "win32")
    assert shell.quoted(r"my trees\en.msgpack") == r'"my trees\en.msgpack"'
    assert shell.quoted(r"trees\en.msgpack") == r"trees\en.msgpack"


@posix_only
def test_the_play_it_line_runs_after_uv_run(treegen_cli, monkeypatch):
    monkeypatch.setenv("UV", "uv")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    line = treegen_cli("build", "--words", EXAMPLE_WORDS).stdout.split("Play it: ")[1]
    assert b"Won" in subprocess.check_output(shlex.split(line), env={"PATH": os.defpath})


@pytest.mark.parametrize("line", ["build --words", "build --exclude", "words", "rate t"])
def test_completion_offers_file_names(tmp_path, line):
    variables = {"COMP_WORDS": f"treegen {line} ", "COMP_CWORD": str(len(line.split()) + 1)}
    result = python(tmp_path, "-m", "treegen", _TREEGEN_COMPLETE="bash_complete", **variables)
    assert result.stdout.startswith(b"file,")


def test_one_of_a_thing_is_singular(treegen_cli):
    Path("one").write_text("cat\n", "utf-8")
    commands = ["build --words one --out t", "verify t", "eval t one", "stats t", "show t"]
    for command in commands:
        output = treegen_cli(*command.split()).output
        assert not [noun for noun in ("words", "secrets", "lengths") if f" 1 {noun}" in output]
