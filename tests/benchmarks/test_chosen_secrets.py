"""The table of games won on people's secrets."""

import pytest
from click.testing import CliRunner

import treegen
from benchmarks.chosen_secrets import Games, main, mean_interval


def test_the_intervals_are_the_textbook_ones():
    assert Games(81, 263).interval()[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert mean_interval([Games(50, 100)] * 4) == pytest.approx((0.5, 0.451, 0.549), abs=1e-3)


def test_words_have_a_mean_and_phrases_three_lives(tmp_path):
    (folder := tmp_path / "secrets").mkdir()
    for name, text in ("a", "cat\n"), ("b", "cat\nact\n"), ("c", "cat act\nact cat\n"):
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    treegen.save(treegen.build(["cat", "act"]), tmp_path / "trees")
    result = CliRunner().invoke(main, [str(folder), "--trees", str(tmp_path / "trees")])
    rows = [line.strip("| ").split(" | ") for line in result.output.splitlines()[2:]]
    assert [(row[0][0], row[2], row[3][:6]) for row in rows] == [
        ("a", "6", "100.0%"),
        ("b", "6", "100.0%"),
        ("M", "6", "100.0%"),
        ("c", "3", "100.0%"),
    ]
