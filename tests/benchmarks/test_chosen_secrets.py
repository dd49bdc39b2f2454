"""The table of games won on people's secrets."""

import pytest
from click.testing import CliRunner

import treegen
from benchmarks.chosen_secrets import Games, main, mean_interval


def test_the_intervals_are_the_textbook_ones():
    assert Games(81, 263).interval()[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert mean_interval([Games(50, 100)] * 4) == pytest.approx((0.5, 0.451, 0.549), abs=1e-3)


def test_a_lists_words_and_phrases_are_sets_of_their_own_if_they_are_enough(tmp_path):
    (folder := tmp_path / "secrets").mkdir()
    lists = {"a": "cat\ntact\ncat cat", "b": "cat\nact\ncat act\nact cat", "c": "cat"}
    for name, text in lists.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    treegen.save(treegen.build(["cat", "act", "tact"]), tmp_path / "trees")
    options = ["--trees", str(tmp_path / "trees"), "--least", "2"]
    result = CliRunner().invoke(main, [str(folder), *options])
    rows = [line.strip("| ").split(" | ") for line in result.output.splitlines()[2:]]
    assert [(row[0][0], row[1], row[2], row[3][:6]) for row in rows] == [
        ("a", "2", "6", "100.0%"),
        ("b", "2", "6", "100.0%"),
        ("M", "", "6", "100.0%"),
        ("b", "2", "3", "100.0%"),
    ]
