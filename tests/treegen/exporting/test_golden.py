"""Format version 1 is frozen: these files must open, and play these games, in every release."""

import json

import pytest

import treegen
from tests.plain import ROOT
from tests.treegen.exporting.players import reference_guesses

GOLDEN = ROOT / "tests" / "golden"
NAMES = ["three-words", "english", "proven", "pruned", "russian", "french-folded", "widest"]


def golden(name):
    record = json.loads((GOLDEN / f"{name}.json").read_text(encoding="utf-8"))
    return (GOLDEN / f"{name}.msgpack").read_bytes(), record["figures"], record["games"]


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name):
    data, figures, games = golden(name)
    assert data[10] == 1
    assert treegen.verify(data).in_tree == figures["in_tree"]
    assert treegen.stats(data)["all"].items() >= figures.items()
    assert reference_guesses(data, games) == list(games.values())


@pytest.mark.parametrize("target", ["c", "js", "micropython"])
@pytest.mark.parametrize("name", NAMES)
def test_every_player_plays_the_recorded_games(name, target, drivers):
    data, _, games = golden(name)
    assert drivers(target).ask(data, "games", games) == list(games.values())
