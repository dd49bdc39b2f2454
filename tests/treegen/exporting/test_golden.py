"""Each format version is frozen: these files must open, and play these games, in every release."""

import json

import pytest

import treegen
from tests.treegen.exporting.players import GOLDEN, converted, reference_guesses

NAMES = ["three-words", "english", "proven", "pruned", "russian", "french-folded", "widest"]
NAMES += ["three-words-3", "english-3", "pruned-3", "films-3"]


def golden(name):
    record = json.loads((GOLDEN / f"{name}.json").read_text(encoding="utf-8"))
    return (GOLDEN / f"{name}.msgpack").read_bytes(), record["figures"], record["games"]


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole(name):
    data, figures, games = golden(name)
    assert data[10] == (3 if name.endswith("-3") else 1)
    assert treegen.verify(data).in_tree == figures["in_tree"]
    assert treegen.stats(data)["all"].items() >= figures.items()
    assert reference_guesses(data, games) == list(games.values())


@pytest.mark.parametrize("target", ["c", "js", "python", "micropython"])
@pytest.mark.parametrize("name", NAMES)
def test_every_player_plays_the_recorded_games(name, target, drivers):
    data, games = converted(GOLDEN / f"{name}.msgpack"), golden(name)[2]
    assert drivers(target).ask(data, "games", games) == list(games.values())


@pytest.mark.parametrize("target", ["c", "js", "python", "micropython"])
def test_every_player_plays_the_recorded_games_of_a_version_3_mix(target, drivers):
    data = (GOLDEN / "mix-3.msgpack").read_bytes()
    assert treegen.verify(data).in_tree == 600
    for seed, games in json.loads((GOLDEN / "mix-3.json").read_bytes())["games"].items():
        played = drivers(target, file=data).ask(data, "games", games, seed=int(seed), step=0)
        assert played == list(games.values())


def test_a_files_own_secrets_are_still_set_as_they_were_typed():
    drawn = treegen.draw(golden("films-3")[0], difficulty="any", count=6)
    assert {"Toy Story 2", "Amélie", "Monsters, Inc."} <= set(drawn)
