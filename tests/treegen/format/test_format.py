import random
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
    return (
        bytes(data[:16]) + zlib.crc32(data[:16] + data[20:]).to_bytes(4, "big") + bytes(data[20:])
    )


def words_by_the_specification(data, length):
    """Each leaf's word, read as docs/format.md words it and with none of our code."""
    letters, longest, runs = data[35], data[36], int.from_bytes(data[37:39], "little")
    order, model = data[48 : 48 + letters], data[49 + letters + 4 * longest + 5 * runs :]
    w, found = [byte >> shift & 15 for byte in model for shift in (0, 4)], []

    def pair(a, b):
        return w[252 + 2 * letters + a * (letters + 2) + b] if data[47] & 32 else 8

    def stream(at, cells, asked, is_root=False):
        span, code, back = 1, 0, at

        def decide(score):
            nonlocal span, code, at
            if span < 256:
                span, code, at = span * 256, code * 256 + data[at], at + 1
            gap = abs(score - 24)
            rare = (6144 if gap % 2 else 8192) >> gap // 2
            no = span * (16384 - rare if score < 24 else max(rare, 64)) >> 14
            span, code, yes = (no, code, 0) if code < no else (span - no, code - no, 1)
            return yes

        def flag(row, i, j):
            return decide(w[row + i] + w[row + 16 + j] + 8)

        def placed(n, left, x, right):
            return decide(w[n] + pair(left, x) + pair(x, right))

        def letter(n, left, right, asked):
            return next(x for x in order if x not in asked and placed(n + x, left, x, right))

        def leaf(cells, asked):
            for i in range(1, length + 1):
                if cells[i] == letters:
                    cells[i] = letter(252 + letters, cells[i - 1], cells[i + 1], asked)
            found.append("".join(chr(97 + cell) for cell in cells[1:-1]))

        def question(cells, asked, far):
            x, n, count = letter(252, letters, letters, asked), 1, 0
            while data[47] & 16 and n < 16:
                n = 2 * n + flag(160, n, far)
            blanks = [i for i, cell in enumerate(cells) if cell == letters]
            shape = 8 * far + min(len(blanks), 7)

            def edge(kind, cells):
                nonlocal back, count
                if not flag(40 + 20 * kind, shape, count):
                    leaf(cells, asked | {x})
                elif not flag(100, shape, kind):
                    question(cells, asked | {x}, 0)
                else:
                    link, digits, distance = flag(120, shape, kind), 0, 1
                    while flag(140, min(digits, 15), link):
                        digits += 1
                    for _ in range(digits):
                        distance = 2 * distance + decide(24)
                    stream(back - distance, cells, asked | {x})
                    back -= 0 if link else distance
                count = 3 if kind == 2 else min(count + 1, 2)

            if flag(0, shape, n == 31):
                edge(0, cells[:])
            for i in blanks:
                if placed(180 + 16 * count + shape, cells[i - 1], x, cells[i + 1]):
                    edge(1, [*cells[:i], x, *cells[i + 1 :]])
            while flag(20, shape, count):
                shown = cells[:]
                for done, i in enumerate(blanks):
                    n = 228 + 8 * min(shown.count(x), 2) + min(len(blanks) - done, 7)
                    shown[i] = x if placed(n, shown[i - 1], x, shown[i + 1]) else letters
                edge(2, shown)

        leaf(cells, asked) if is_root and not flag(40, 0, 0) else question(cells, asked, 1)

    root = int.from_bytes(data[44 + letters + 4 * length :][:4], "little")
    stream(root, [letters + 1, *[letters] * length, letters + 1], frozenset(), True)
    return found


@pytest.mark.parametrize("count", [1, 30, 2000])
def test_a_reader_written_from_the_specification_finds_every_word(count):
    words = plain.random_list(count, count, lengths=(9,))
    data = treegen.build(treegen.read_words(words, alphabet="abcdefg"))
    assert sorted(words_by_the_specification(data, 9)) == sorted(words)


def test_a_msgpack_library_opens_the_file():
    data = built(fallback=300)
    document = msgpack.unpackb(data)
    assert list(document) == ["hangman", "crc", "index", "alphabet", "trees", "table", "meta"]
    assert (document["hangman"], document["crc"]) == (3, zlib.crc32(data[:16] + data[20:]))
    assert (document["alphabet"], list(document["trees"])) == ("abcdefg", ["3", "4"])
    assert 0 < len(document["table"]) <= 300


def test_unpacking_loses_nothing():
    words = treegen.read_words(["élève", "cœur", "Straße"], fold_accents=True)
    data = treegen.build(words, fallback=200)
    assert pack(unpack(data)) == data


def test_odds_are_the_chance_of_a_hit_rounded_down_to_even():
    file = TreeFile(built())
    for word in WORDS:
        cursor, guessed = Cursor(file, 0, len(word)), ""
        while cursor.advance(board := plain.board_of(word, guessed), guessed) or cursor.letter:
            fit = plain.fitting(WORDS, board, guessed)
            hit = sum(weight for other, weight in fit.items() if cursor.letter in other)
            odds = 15 * hit // sum(fit.values())
            assert cursor.odds == (odds if odds == 15 else odds & 14)
            guessed += cursor.letter
        assert board == word


def test_every_truncation_and_every_flipped_byte_is_refused():
    data = built()
    cut = [data[:size] for size in range(len(data))]
    flipped = [data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in range(len(data))]
    for damaged in [*cut, *flipped, data + b"\0", msgpack.packb({"trees": {}}), b"apple\n"]:
        with pytest.raises(player.TreeFileError):
            player.load(damaged)


def test_the_checksum_covers_the_version():
    data = built()
    for version in 1, 2:
        with pytest.raises(player.TreeFileError):
            player.load(data[:10] + bytes([version]) + data[11:])


def test_the_index_has_the_lives():
    assert player.load(plain.built(WORDS, lives=3))._file.lives == 3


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
