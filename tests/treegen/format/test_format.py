import random
import re
import zlib

import msgpack
import pytest

import player
import treegen
from player.cursor import Cursor
from player.treefile import TreeFile
from tests import plain
from treegen.format.container import pack, unpack

WORDS = plain.random_list(1, 40)


def built(fallback=0):
    return treegen.build(treegen.read_words(WORDS, alphabet="abcdefg"), fallback=fallback)


def resealed(data):
    return bytes(data[:16]) + zlib.crc32(data[20:]).to_bytes(4, "big") + bytes(data[20:])


def test_the_worked_example_is_what_the_encoder_writes():
    text = (plain.ROOT / "docs" / "format.md").read_text("utf-8")
    tree = msgpack.unpackb(
        treegen.build(treegen.read_words({"cat": 4, "cot": 2, "dot": 1}, alphabet="acdot"))
    )["trees"]["3"]
    assert f"`{tree.hex(' ')}`" in text
    listing = text.split("its bits are:")[1].split("```")[1]
    bits = "".join(re.findall(r"(?m)^[01 ]+", listing)).replace(" ", "")
    assert bits == "".join(f"{byte:08b}"[::-1] for byte in tree)


def test_a_msgpack_library_opens_the_file():
    data = built(fallback=300)
    document = msgpack.unpackb(data)
    assert list(document) == ["hangman", "crc", "index", "alphabet", "trees", "table", "meta"]
    assert (document["hangman"], document["crc"]) == (1, zlib.crc32(data[20:]))
    assert (document["alphabet"], list(document["trees"])) == ("abcdefg", ["3", "4"])
    assert 0 < len(document["table"]) <= 300


def test_unpacking_loses_nothing():
    words = treegen.read_words(["élève", "cœur", "Straße"], fold_accents=True)
    data = treegen.build(words, fallback=200)
    assert pack(unpack(data)) == data


def test_odds_are_the_chance_of_a_hit():
    file = TreeFile(built())
    for word in WORDS:
        cursor, guessed = Cursor(file, 0, len(word)), ""
        while cursor.advance(board := plain.board_of(word, guessed), guessed) or cursor.letter:
            fit = plain.fitting(WORDS, board, guessed)
            hit = sum(weight for other, weight in fit.items() if cursor.letter in other)
            assert cursor.odds == 15 * hit // sum(fit.values())
            guessed += cursor.letter
        assert board == word


def test_every_truncation_and_every_flipped_byte_is_refused():
    data = built()
    cut = [data[:size] for size in range(len(data))]
    flipped = [data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(len(data))]
    for damaged in [*cut, *flipped, data + b"\0", msgpack.packb({"trees": {}}), b"apple\n"]:
        with pytest.raises(player.TreeFileError):
            player.load(damaged)


def test_a_newer_version_is_named():
    data = built()
    with pytest.raises(player.TreeFileError, match="version 9.*upgrade"):
        player.load(data[:10] + b"\x09" + data[11:])


def test_damage_under_a_good_checksum_gives_only_clear_errors():
    data, rng, refused = built(fallback=100), random.Random(7), 0
    for _ in range(150):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(20, len(data))] = rng.randrange(256)
        for use in (_play_some, treegen.verify, treegen.stats):
            try:
                use(resealed(damaged))
            except (player.TreeFileError, player.BoardError):
                refused += 1
    assert refused > 75


def _play_some(data):
    trees = player.load(data)
    for word in [*list(WORDS)[:5], "gag bed"]:
        plain.guesses(trees.guess, word)
