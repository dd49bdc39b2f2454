"""The fast path, the limits, and fuzzing."""

import gzip
import random
import time

import numpy as np
import pytest

from treegen.core.errors import TreegenError
from treegen.core.lexicon import MAX_TOTAL_WEIGHT, Alphabet
from treegen.weighing import read_secrets, read_words
from treegen.wordlist.entries import LIMITS, Reading
from treegen.wordlist.forms import lines

PIECES = [
    *'\n\n\n\n\t\t  ,,;|:""\'#/[]{}-.%\r\0\x1b\xa0\u0301\ufeffİßœς²٣',
    *["otter", "Heron", "word", "count", "total", "rank", "é", "null", "1", "2", "3", "0"],
    *["1,200", "0.5", "1e400", "-4", "9" * 30, '{"a":', '["a",', "\\ud800"],
]
SAMPLES = [
    "word,count\notter,5\nheron,2\nstoat,9\n",
    "A title here\n\n1 4.5 otter\n2 3.5 heron\n3 1 stoat\n",
    "otter\nheron\n",
    '{"a": ["otter"], "b": [["heron"], {"word": "x"}]}',
    '[{"word": "otter", "n": 2}, {"word": "heron", "n": 7}]',
    '{"otter": {"count": 1}, "heron": {"count": 5}}',
    "2\notter/S\nheron/M\n",
]
OPTIONS = [
    {},
    {},
    {"split_phrases": True},
    {"ranked": True},
    {"weights": "uniform"},
    {"word_column": "word", "top": 2},
    {"word_column": 1},
    {"weight_column": 2},
]


def mangled(rng):
    text = list(rng.choice(SAMPLES))
    for _ in range(rng.choice([1, 2, 4, 20])):
        at = rng.randrange(len(text) + 1)
        text[at : at + rng.choice([0, 0, 1, 6])] = rng.choices(PIECES, k=rng.randrange(3))
    return "".join(text)


def test_fuzzed_files_are_read_or_refused(save):
    rng = random.Random(3)
    read = 0
    for _ in range(400):
        path, options = save(mangled(rng)), rng.choice(OPTIONS)
        try:
            if rng.random() < 0.3:
                weights, notes, _ = read_secrets(path, Alphabet("ehnort", "EHNORT"), **options)
            else:
                lexicon = read_words(path, fold_accents=rng.random() < 0.3, **options)
                weights, notes = lexicon.weights(), lexicon.notes
        except TreegenError as error:
            assert str(error).replace("\n", "").isprintable()
        else:
            read += 1
            assert min(weights.values()) >= 1
            assert sum(weights.values()) <= MAX_TOTAL_WEIGHT
            assert "".join([*notes, *weights]).isprintable()
    assert read > 80


def nearly_clean(rng):
    mark = rng.choice(["", "", "", "\t", " ", ",", ";"])
    words = ["otter", "Heron", "käfer", "stoat", "vole", "eel"] * 4 + ["it's", "word", "7"]
    lines = [
        rng.choice(words) + (mark and f"{mark}{rng.randrange(10 ** rng.randint(1, 9))}")
        for _ in range(rng.randint(1500, 2500))
    ]
    if rng.random() < 0.3:
        lines.insert(rng.choice([0, 0, 1, len(lines)]), rng.choice(["", f"word{mark}count", "x"]))
    for odd in [
        "sea otter",
        "- eel",
        "2. eel",
        " eel",
        "eel ",
        "\nWeek 2",
        "% a",
        "Copy this list as you see fit.",
        "\nFish\n---",
    ] * (not mark):
        if rng.random() < 0.15:
            lines.insert(rng.randrange(len(lines)), odd)
    return "\n".join(lines) + "\n"


def test_long_lists_are_read_in_bulk_as_they_would_be_line_by_line():
    rng = random.Random(4)
    taken = 0
    for _ in range(60):
        text = nearly_clean(rng)
        if fast := lines._read_in_bulk(text, Reading()):
            taken += 1
            general = lines._read_each(text, Reading())
            assert (fast.text, fast.notes) == (general.text, general.notes)
            assert np.array_equal(fast.counts, general.counts)
    assert taken > 20


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("bytes", b"ab\n" * 40, "100 bytes"),
        ("bytes", gzip.compress(b"ab\n" * 999), "100 bytes once unzipped"),
        ("entries", "ab\n" * 101, "100 lines"),
        ("entries", "ab " * 101, "100 entries"),
        ("characters", "ab\n" + "c" * 101, "100 characters in line 2"),
        ("characters", "ab 5\n" * 40 + "c" * 101 + " 1", "100 characters in line 41"),
        ("cells", "a,5,b\n" * 40, "100 cells"),
        ("cells", "[" + '"a",' * 101, "100 JSON values"),
    ],
)
def test_limits(read, monkeypatch, limit, content, cause):
    monkeypatch.setitem(LIMITS, limit, 100)
    with pytest.raises(TreegenError, match=cause):
        read(content)


@pytest.mark.parametrize("depth", [LIMITS["levels of nesting"] + 1, 100_000])
def test_deep_json(read, depth):
    assert (
        len(read("[" * LIMITS["levels of nesting"] + '"a"' + "]" * LIMITS["levels of nesting"]))
        == 1
    )
    with pytest.raises(TreegenError, match="nesting"):
        read("[" * depth + '"a"' + "]" * depth)


@pytest.mark.parametrize("unit", ["\u0301\u0323", "1", " ", '" ', "1.", " # ", '""'])
def test_long_runs_take_linear_time(read, unit):
    started = time.process_time()
    assert len(read("ab,5\ncd,2\nef,9\n-" + unit * 100_000 + "-,1\n", weights="uniform")) == 3
    assert time.process_time() - started < 5
