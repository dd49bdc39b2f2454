"""Programs rely on all of public_surface.txt. A line that goes needs an upgrade step."""

import inspect
import json
import re
import subprocess
import sys

import click
import pytest

import player
import player.hints
import treegen
from tests.plain import EXAMPLE_WORDS, ROOT
from treegen.cli import main
from treegen.strategies.options import KEYWORDS

COMMANDS = {name: main.get_command(None, name) for name in main.list_commands(None)}
JSON_COMMANDS = [
    "stats t",
    "eval t list",
    "hint _a__ --words list",
    "explain t water",
    "explain t water --guesses et",
    "show t --length 5 --depth 1",
    "rate t list",
    "compare t u",
]


def parameters(name, function):
    """A line for each parameter, with its position unless it must be given by keyword."""
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind >= parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name} {where} {parameter.name}{default}"


def python_names():
    for module in (player, player.hints, treegen):
        for name in module.__all__:
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            yield from parameters(full, value) if inspect.isfunction(value) else [full]
    yield from (f"treegen.build keyword {name}" for name in KEYWORDS)
    trees = player.load()
    for value in (trees, trees.game(5), player.hints.load()):
        for name in (name for name in dir(value) if not name.startswith("_")):
            member, full = getattr(value, name), f"player.{type(value).__name__}.{name}"
            yield from parameters(full, member) if callable(member) else [full]


def flags():
    for name, command in COMMANDS.items():
        for parameter in command.params:
            for flag in [*parameter.opts, *parameter.secondary_opts]:
                yield f"treegen {name} {flag if flag.startswith('-') else flag.upper()}"
            if isinstance(parameter.type, click.Choice):
                yield from (
                    f"treegen {name} {parameter.opts[0]} {c}" for c in parameter.type.choices
                )
    usage = subprocess.check_output([sys.executable, "-m", "player", "--help"], text=True)
    yield from (f"hangman-player {flag}" for flag in re.findall(r"--\w+", usage))


def fields(value, path):
    """The paths in a JSON value. Word lengths, which vary, are all N."""
    if isinstance(value, dict):
        for key, item in value.items():
            below = f"{path}.{'N' if key.isdigit() and path.endswith('lengths') else key}"
            yield below
            yield from fields(item, below)
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, path)


def embedded_names():
    header = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "player/c/hangman.h").read_text("utf-8"))
    yield from (f"C {line}" for line in re.findall(r"(?m)^int.*;|HANGMAN_\w+ = -?\d", header))
    types = "".join(path.read_text("utf-8") for path in ROOT.glob("player/js/*.d.ts"))
    yield from (f"JS {line}" for line in re.findall(r"(?m)^export \w+ \w+|(?<=^  )\w.*;", types))


def test_nothing_public_has_changed(treegen_cli, tmp_path):
    (tmp_path / "list").write_bytes(EXAMPLE_WORDS.read_bytes())
    treegen_cli("build", "--words", "list", "--out", "t")
    treegen_cli("build", "--words", "list", "--out", "u", "--strategy", "likeliest")
    found = {*python_names(), *flags(), *embedded_names()}
    for command in JSON_COMMANDS:
        output = json.loads(treegen_cli(*command.split(), "--json").stdout)
        found.update(fields(output, f"JSON {command.split()[0]}"))
    pinned = set((ROOT / "tests" / "public_surface.txt").read_text("utf-8").splitlines())
    assert sorted(pinned - found) == [], "these would break programs that use them"
    assert sorted(found - pinned) == [], "add these to public_surface.txt, or make them private"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(treegen_cli, name):
    assert re.search(rf"Examples?:\n +.*treegen {name}", treegen_cli(name, "--help").stdout)


def test_version_and_completion(treegen_cli, monkeypatch):
    assert re.fullmatch(r"treegen, version [\d.]+\n", treegen_cli("--version").stdout)
    monkeypatch.setenv("_TREEGEN_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "treegen build --strategy mo")
    monkeypatch.setenv("COMP_CWORD", "3")
    assert subprocess.check_output([sys.executable, "-m", "treegen"]) == b"plain,most-wins\n"
