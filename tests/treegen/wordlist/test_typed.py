"""A list's entries as their author typed them, for a game that sets them."""

import json

import pytest

import treegen

FILMS = ["Kung Fu Panda 2", "Monsters, Inc.", "WALL-E", "Amélie", "Ocean's 11", "Up", "The Thing"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\n".join([*FILMS, "1917"])),
        ("a.txt", "".join(f"{n}. {film}\n" for n, film in enumerate(FILMS, 1))),
        ("a.csv", "Answer,Year\n" + "".join(f'"{film}",2001\n' for film in FILMS)),
        ("a.json", json.dumps({"films": FILMS})),
        ("a.py", f"words = {FILMS}"),
    ],
)
def test_entries_stay_as_typed(save, name, text):
    assert set(treegen.draw(save(text, name), difficulty="any", count=len(FILMS))) == set(FILMS)
